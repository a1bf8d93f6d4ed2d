#include "config.h"

#include "ui/page/sg-trail.h"

#include "ui/common/sg-widgets.h"
#include "ui/page/sg-page-private.h"
#include "ui/page/sg-scene-provider.h"

#define MAX_PLACES 200

typedef struct
{
  SgDocument *document; /* the place goes before it does */
  const SgEntry *entry;
  guint subgraph; /* the id space of a pushed graph with ids of its own, or 0 */
  GArray *focus;  /* NULL for the whole graph */
  GArray *selected_keys;
} Place;

struct _SgTrail
{
  SgTool parent_instance;

  GArray *places;
  guint n_behind; /* the current place included */
  gboolean is_travelling;
};

G_DEFINE_FINAL_TYPE (SgTrail, sg_trail, SG_TYPE_TOOL)

static void
clear_place (gpointer data)
{
  Place *place = data;

  g_clear_pointer (&place->focus, g_array_unref);
  g_array_unref (place->selected_keys);
}

/* Borrows all from the page. */
static Place
read_place (SgTrail *self)
{
  SgPage *page = sg_tool_get_page (self);

  return (Place){ page->document, page->entry, sg_page_has_foreign_ids (page) ? page->id_space : 0,
                  sg_scene_provider_get_focus (sg_page_get_scene_provider (page)),
                  page->selected_keys };
}

static gboolean
places_equal (const Place *a, const Place *b)
{
  return a->entry == b->entry && a->subgraph == b->subgraph && a->focus == b->focus;
}

/* NULL if the page is at none of the places. */
static Place *
find_current (SgTrail *self)
{
  Place here = read_place (self);
  Place *last =
      self->n_behind > 0 ? &g_array_index (self->places, Place, self->n_behind - 1) : NULL;

  return last != NULL && places_equal (last, &here) ? last : NULL;
}

/* There is no way back to a closed document or to a subgraph that was left. */
static void
prune (SgTrail *self, SgDocument *closed)
{
  guint subgraph = read_place (self).subgraph;

  for (guint i = 0; i < self->places->len;)
    {
      const Place *place = &g_array_index (self->places, Place, i);

      if (place->document == closed || (place->subgraph != 0 && place->subgraph != subgraph) ||
          (i > 0 && places_equal (place, place - 1)))
        {
          g_array_remove_index (self->places, i);
          self->n_behind -= i < self->n_behind;
        }
      else
        i++;
    }
}

static void
note_place (SgTrail *self)
{
  Place here = read_place (self);

  if (self->is_travelling)
    return;

  prune (self, NULL);
  if (here.entry == NULL || find_current (self) != NULL)
    return;

  here.focus = here.focus != NULL ? g_array_ref (here.focus) : NULL;
  here.selected_keys = g_array_copy (here.selected_keys);
  g_array_set_size (self->places, self->n_behind);
  g_array_append_val (self->places, here);
  if (self->places->len > MAX_PLACES)
    g_array_remove_index (self->places, 0);
  self->n_behind = self->places->len;
}

static void
selection_changed_cb (SgTrail *self, SgPage *page)
{
  Place *place = self->is_travelling ? NULL : find_current (self);

  if (place != NULL)
    g_array_append_vals (g_array_set_size (place->selected_keys, 0), page->selected_keys->data,
                         page->selected_keys->len);
}

/* From nowhere, as after closing a file, back leads to the last place itself. */
static guint
find_target (SgTrail *self, int direction)
{
  return direction > 0 ? self->n_behind : self->n_behind - 1 - (find_current (self) != NULL);
}

gboolean
sg_trail_can_travel (SgTrail *self, int direction)
{
  g_return_val_if_fail (SG_IS_TRAIL (self), FALSE);

  return find_target (self, direction) < self->places->len;
}

void
sg_trail_travel (SgTrail *self, int direction)
{
  SgPage *page = sg_tool_get_page (self);
  const Place *place;

  g_return_if_fail (sg_trail_can_travel (self, direction));

  self->n_behind = find_target (self, direction) + 1;
  place = &g_array_index (self->places, Place, self->n_behind - 1);

  self->is_travelling = TRUE;
  if (place->entry != page->entry || place->subgraph != read_place (self).subgraph)
    sg_page_show_keys (page, place->document, place->entry, place->selected_keys);
  self->is_travelling = FALSE;

  sg_scene_provider_restore_focus (sg_page_get_scene_provider (page), place->focus);
}

static void
sg_trail_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_trail_parent_class)->constructed (self);

  sg_connect (sg_page_get_scene_provider (page), "state-changed", note_place, self);
  sg_connect (page, "selection-changed", selection_changed_cb, self);
  sg_connect (page->workspace, "closing-document", prune, self);
}

static void
sg_trail_finalize (GObject *object)
{
  g_array_unref (SG_TRAIL (object)->places);

  G_OBJECT_CLASS (sg_trail_parent_class)->finalize (object);
}

static void
sg_trail_class_init (SgTrailClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_trail_constructed;
  G_OBJECT_CLASS (klass)->finalize = sg_trail_finalize;
}

static void
sg_trail_init (SgTrail *self)
{
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_array_set_clear_func (self->places, clear_place);
}
