#include "config.h"

#include "layout/view/sg-view-private.h"

#include <math.h>

#include "layout/view/sg-fonts.h"

#define MAX_NAME_CHARS 44
#define MAX_LINE_CHARS 64

/* The end of a long name tells more than its start. */
static const char *
make_title (SgView *self, const SgFold *fold)
{
  glong length = g_utf8_strlen (fold->name, -1);
  const char *title = fold->name;

  if (length > MAX_NAME_CHARS && !fold->is_rest)
    title = sg_arena_printf (self->arena, "…%s",
                             g_utf8_offset_to_pointer (title, length - MAX_NAME_CHARS + 1));

  return sg_view_make_label (self, title, MAX_NAME_CHARS);
}

void
sg_view_measure_fold (SgView *self, SgItem *body)
{
  const SgFold *fold = body->fold;
  const char *lines[] = { fold->contents, fold->bulk };

  body->label = make_title (self, fold);
  body->detail = fold->size;
  body->rect.width = MAX (sg_font_measure (SG_FONT_TITLE, body->label),
                          sg_font_measure (SG_FONT_TITLE, fold->size));
  body->rect.height = 2 * SG_TITLE_LINE_HEIGHT + 2 * SG_FOLD_PADDING;

  for (guint i = 0, n_notes = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i][0] != '\0')
      {
        const char *note = sg_view_make_label (self, lines[i], MAX_LINE_CHARS);

        if (n_notes == 0)
          body->notes = sg_arena_new0 (self->arena, const char *, G_N_ELEMENTS (lines) + 1);
        body->notes[n_notes++] = note;
        body->rect.width = MAX (body->rect.width, sg_font_measure (SG_FONT_NAME, note));
        body->rect.height += SG_NOTE_LINE_HEIGHT;
      }

  body->rect.width = ceil (body->rect.width) + 2 * SG_ITEM_PADDING;
}

void
sg_view_add_fold_frames (SgView *self)
{
  const SgFolding *folding = self->folding;
  SgLayoutCluster *clusters = sg_arena_new0 (self->arena, SgLayoutCluster, folding->n_frames);

  for (guint i = 0; i < folding->n_frames; i++)
    {
      const SgFold *fold = &folding->frames[i];
      SgItem frame = {
        .kind = SG_ITEM_FRAME,
        .box = SG_NONE,
        .node = SG_NONE,
        .edge = SG_NONE,
        .fold = fold,
        .label = sg_arena_printf (self->arena, "%s · %s", make_title (self, fold), fold->size),
      };

      clusters[i] =
          (SgLayoutCluster){ fold->frame, ceil (sg_font_measure (SG_FONT_NAME, frame.label)) +
                                              2 * SG_ITEM_PADDING };
      g_array_append_val (self->items, frame);
    }

  self->clusters = clusters;
  self->n_clusters = folding->n_frames;
}
