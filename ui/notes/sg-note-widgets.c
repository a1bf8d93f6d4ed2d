#include "config.h"

#include "ui/notes/sg-note-widgets.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/notes/sg-annotator.h"
#include "ui/notes/sg-note-actions.h"
#include "ui/workspace/sg-opener.h"
#include "util/sg-text.h"

#define MAX_TITLE_CHARS 120
#define CARD_WIDTH_CHARS 36
#define CARD_LINES 8

typedef struct
{
  SgEntryRef graph; /* references its document */
  int id;
  char *text;
} Row;

struct _SgNotePanel
{
  SgPageWidget parent_instance;

  SgWalkList *list;
  GArray *rows;
};

struct _SgNoteCard
{
  SgPageWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (SgNotePanel, sg_note_panel, SG_TYPE_PAGE_WIDGET)
G_DEFINE_FINAL_TYPE (SgNoteCard, sg_note_card, SG_TYPE_PAGE_WIDGET)

static SgWorkspace *
get_workspace (gpointer widget)
{
  return sg_page_get_workspace (sg_page_widget_get_page (widget));
}

static const char *
choose_text (const char *text)
{
  return *text != '\0' ? text : _ ("Bookmark");
}

static void
clear_row (gpointer data)
{
  Row *row = data;

  sg_entry_ref_clear (&row->graph);
  g_free (row->text);
}

static SgWalkRow
describe_row (gpointer owner, guint position)
{
  const Row *row = &g_array_index (SG_NOTE_PANEL (owner)->rows, Row, position);
  g_autofree char *source = sg_describe_compilation (row->graph.document, row->graph.entry);
  g_autofree char *phase = sg_text_to_line (row->graph.entry->title, MAX_TITLE_CHARS);

  return (SgWalkRow){
    .text = g_strdup (choose_text (row->text)),
    .detail = row->id == SG_WHOLE_GRAPH
                  ? g_strjoin (" · ", phase, source, NULL)
                  /* Translators: a node's id, its phase, and its file and compilation. */
                  : g_strdup_printf (_ ("Node %d · %s · %s"), row->id, phase, source),
  };
}

static void
chosen_cb (SgNotePanel *self, guint position)
{
  const Row *row = &g_array_index (self->rows, Row, position);
  SgPage *page = sg_page_widget_get_page (self);

  if (row->id != SG_WHOLE_GRAPH)
    {
      sg_page_show_node (page, row->graph.document, row->graph.entry, row->id);
      return;
    }

  sg_page_show (page, row->graph.document, row->graph.entry);
  sg_page_select_node (page, SG_NONE);
}

static void
activated_cb (SgNotePanel *self, guint position)
{
  const Row *row = &g_array_index (self->rows, Row, position);

  sg_note_edit (SG_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), row->graph, row->id);
}

static void
update_panel (SgNotePanel *self)
{
  const GPtrArray *notes = sg_notes_list (sg_workspace_get_notes (get_workspace (self)));

  sg_walk_list_resize (self->list, 0, 0);
  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < notes->len; i++)
    {
      const SgNote *note = notes->pdata[i];
      SgEntryRef graph =
          sg_address_resolve (note->address, sg_workspace_get_documents (get_workspace (self)));

      if (graph.document != NULL)
        g_array_append_vals (
            self->rows, &((Row){ sg_entry_ref_copy (&graph), note->id, g_strdup (note->text) }), 1);
    }

  sg_walk_list_resize (self->list, 0, self->rows->len);
  gtk_widget_set_visible (GTK_WIDGET (self), self->rows->len > 0);
}

static void
opener_changed_cb (SgNotePanel *self, SgOpener *opener)
{
  if (!sg_opener_is_busy (opener))
    update_panel (self);
}

static void
sg_note_panel_finalize (GObject *object)
{
  g_array_unref (SG_NOTE_PANEL (object)->rows);

  G_OBJECT_CLASS (sg_note_panel_parent_class)->finalize (object);
}

static void
sg_note_panel_class_init (SgNotePanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_note_panel_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = (void (*) (SgPageWidget *)) update_panel;
}

static void
sg_note_panel_init (SgNotePanel *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->rows, clear_row);
  self->list = g_object_new (SG_TYPE_WALK_LIST, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
  sg_walk_list_set_source (self->list, describe_row, self);
  sg_walk_list_set_label (self->list, _ ("Notes"));

  sg_connect (self->list, "chosen", chosen_cb, self);
  sg_connect (self->list, "activated", activated_cb, self);
  sg_connect_page (self, SG_TYPE_WORKSPACE, "notes-changed", update_panel, self);
  sg_connect_page (self, SG_TYPE_WORKSPACE, "documents-closed", update_panel, self);
  sg_connect_page (self, SG_TYPE_OPENER, "changed", opener_changed_cb, self);
}

static void
add_to_card (SgNoteCard *self, SgEntryRef graph, int id)
{
  const SgNote *note = sg_notes_find (sg_workspace_get_notes (get_workspace (self)), graph, id);
  g_autofree char *title = NULL;
  GtkLabel *label;

  if (note == NULL)
    return;

  title = sg_note_describe_subject (id);
  label = GTK_LABEL (sg_label_new_wrapping (choose_text (note->text), NULL));
  gtk_label_set_max_width_chars (label, CARD_WIDTH_CHARS);
  gtk_label_set_ellipsize (label, PANGO_ELLIPSIZE_END);
  gtk_label_set_lines (label, CARD_LINES);
  gtk_box_append (GTK_BOX (self), sg_label_new_ellipsized (title, "caption-heading"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (label));
}

static void
update_card (SgNoteCard *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  SgEntryRef graph = sg_page_get_shown (page);
  int id;

  sg_page_get_tool (page, SG_TYPE_ANNOTATOR);
  sg_box_clear (GTK_BOX (self));
  if (graph.entry != NULL)
    {
      add_to_card (self, graph, SG_WHOLE_GRAPH);
      id = sg_page_get_subject (page, &graph);
      if (id != SG_WHOLE_GRAPH)
        add_to_card (self, graph, id);
    }

  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL);
}

static void
sg_note_card_class_init (SgNoteCardClass *klass)
{
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = (void (*) (SgPageWidget *)) update_card;
}

static void
sg_note_card_init (SgNoteCard *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "halign",
                GTK_ALIGN_END, "can-target", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "floating");
  gtk_widget_add_css_class (GTK_WIDGET (self), "note");

  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update_card, self);
  sg_connect_page (self, SG_TYPE_WORKSPACE, "notes-changed", update_card, self);
}
