#include "config.h"

#include "ui/outline/sg-outline-row.h"

#include <glib/gi18n.h>

#include "model/diff/sg-phases.h"
#include "model/notes/sg-notes.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define INDENT 10
#define SUBPHASE_INDENT 14
#define MAX_INDENTS 8
#define MAX_TITLE_CHARS 300

struct _SgOutlineRow
{
  GtkBox parent_instance;

  SgOutlineItem *item;
  GtkWidget *icon;
  GtkWidget *number;
  GtkWidget *title;
  GtkWidget *count;
};

G_DEFINE_FINAL_TYPE (SgOutlineRow, sg_outline_row, GTK_TYPE_BOX)

/* Damage shows on a document's own row or, under a run, on the row of its first entry. */
static const GError *
find_damage (const SgOutlineItem *item)
{
  gboolean is_first = item->entry == NULL || (item->entry->index == 0 && item->depth == 1 &&
                                              sg_document_get_run (item->document) != NULL);

  return item->document != NULL && is_first ? sg_document_get_error (item->document) : NULL;
}

static const char *
choose_style (const SgOutlineItem *item, const SgPhaseName *phase)
{
  if (item->depth == 0)
    return "heading";

  /* The end of a tier is a landmark, though it seldom changes anything itself. */
  return item->is_unchanged && phase->ended_tier == NULL ? "dim-label" : NULL;
}

/* The row of a run or file begins with the name that the user gave the run. */
static char *
make_title (SgOutlineItem *item)
{
  const SgOutlineItem *first = item;
  const char *run = NULL;

  while (first->document == NULL && first->children->len > 0)
    first = first->children->pdata[0];
  if (item->entry == NULL && first->document != NULL)
    run = sg_entry_ref_get_run_name ((SgEntryRef){ first->document, first->entry });

  return run != NULL ? g_strjoin (" · ", run, sg_outline_item_get_title (item), NULL)
                     : g_strdup (sg_outline_item_get_title (item));
}

static void
show_title (SgOutlineRow *self)
{
  const SgEntry *entry = self->item->entry;
  gboolean is_numbered = entry != NULL && entry->number >= 0;
  g_autofree char *number = is_numbered ? g_strdup_printf ("%d", entry->number) : NULL;
  SgPhaseName phase =
      entry != NULL ? sg_phases_read_name (self->item->document, entry) : (SgPhaseName){ NULL };
  gboolean is_brief = is_numbered || (entry != NULL && phase.brief != entry->name);
  g_autofree char *title = make_title (self->item);
  g_autofree char *name = sg_text_to_line (is_brief ? phase.brief : title, MAX_TITLE_CHARS);

  gtk_widget_set_visible (self->number, is_numbered);
  gtk_label_set_text (GTK_LABEL (self->number), number);
  gtk_label_set_text (GTK_LABEL (self->title), name);
  gtk_widget_set_margin_start (self->title, phase.is_subphase ? SUBPHASE_INDENT : 0);
  gtk_widget_set_css_classes (self->title,
                              (const char *[]){ choose_style (self->item, &phase), NULL });
  gtk_label_set_ellipsize (GTK_LABEL (self->title),
                           is_brief ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
}

static void
update (SgOutlineRow *self)
{
  const SgOutlineItem *item = self->item;
  gboolean is_graph = item->children == NULL;
  g_autofree char *count =
      g_strdup_printf ("%'u", is_graph ? item->entry->n_nodes : item->n_graphs);
  gboolean is_damaged = find_damage (item) != NULL;

  show_title (self);
  gtk_widget_set_margin_start (GTK_WIDGET (self), (int) MIN (item->depth, MAX_INDENTS) * INDENT);
  gtk_label_set_text (GTK_LABEL (self->count), is_damaged ? "⚠" : count);
  gtk_widget_set_css_classes (self->count, is_damaged ? (const char *[]){ "warning", NULL }
                                                      : (const char *[]){ "count", NULL });
  gtk_widget_set_visible (self->count, is_graph || is_damaged || !item->is_expanded);
  gtk_widget_set_visible (self->icon, !is_graph);
  if (!is_graph)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                  item->is_expanded ? "pan-down-symbolic" : "pan-end-symbolic");
}

void
sg_outline_row_set_item (SgOutlineRow *self, SgOutlineItem *item)
{
  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (item == NULL)
    return;

  sg_connect (item, "changed", update, self);
  update (self);
}

static gboolean
sg_outline_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  SgOutlineRow *self = SG_OUTLINE_ROW (widget);
  g_autoptr (GString) text = NULL;
  g_autofree char *title = NULL;

  if (self->item == NULL)
    return FALSE;

  title = sg_text_to_line (sg_outline_item_get_title (self->item), MAX_TITLE_CHARS);
  text = g_string_new (title);

  if (self->item->children == NULL)
    {
      g_autofree char *nodes = sg_describe_node_count (self->item->entry->n_nodes);
      g_autofree char *edges = sg_describe_edge_count (self->item->entry->n_edges);

      g_string_append_printf (text, "\n%s · %s", nodes, edges);
    }

  if (self->item->is_unchanged)
    g_string_append_printf (text, "\n%s", _ ("Changed nothing"));
  if (find_damage (self->item) != NULL)
    g_string_append_printf (text, "\n%s", find_damage (self->item)->message);

  gtk_tooltip_set_text (tooltip, text->str);

  return TRUE;
}

static void
sg_outline_row_dispose (GObject *object)
{
  sg_outline_row_set_item (SG_OUTLINE_ROW (object), NULL);
  G_OBJECT_CLASS (sg_outline_row_parent_class)->dispose (object);
}

static void
sg_outline_row_class_init (SgOutlineRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_outline_row_dispose;
  GTK_WIDGET_CLASS (klass)->query_tooltip = sg_outline_row_query_tooltip;
}

static void
sg_outline_row_init (SgOutlineRow *self)
{
  self->icon = gtk_image_new ();
  self->title = sg_label_new_ellipsized (NULL, NULL);
  self->number = gtk_label_new (NULL);
  self->count = gtk_label_new (NULL);

  gtk_widget_add_css_class (self->number, "count");
  gtk_label_set_width_chars (GTK_LABEL (self->number), 2);
  gtk_label_set_xalign (GTK_LABEL (self->number), 1);
  gtk_widget_set_hexpand (self->title, TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);

  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_box_append (GTK_BOX (self), self->icon);
  gtk_box_append (GTK_BOX (self), self->number);
  gtk_box_append (GTK_BOX (self), self->title);
  gtk_box_append (GTK_BOX (self), self->count);
}
