#include "config.h"

#include "ui/diff/sg-change-section.h"

#include <glib/gi18n.h>

#include "model/diff/sg-changes.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "ui/diff/sg-link.h"
#include "ui/diff/sg-status-look.h"
#include "ui/inspector/sg-section.h"
#include "util/sg-text.h"

#define MAX_KEY_LENGTH 200
#define MAX_TOOLTIP_LENGTH 1000

struct _SgChangeSection
{
  SgPageWidget parent_instance;

  SgSection *section;
};

typedef struct
{
  SgDiffUnion *both;
  GArray *changes;
} Table;

G_DEFINE_FINAL_TYPE (SgChangeSection, sg_change_section, SG_TYPE_PAGE_WIDGET)

static GtkWidget *
make_columns (GtkWidget *old, GtkWidget *new)
{
  GtkWidget *columns = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, NULL);

  gtk_box_append (GTK_BOX (columns), old);
  gtk_box_append (GTK_BOX (columns), new);
  return columns;
}

static GtkWidget *
make_value (const char *abridged, const char *whole, const char *css_class)
{
  GtkWidget *label = sg_label_new_wrapping (abridged, css_class);
  g_autofree char *tooltip =
      whole != NULL
          ? g_utf8_substring (whole, 0, MIN (g_utf8_strlen (whole, -1), MAX_TOOLTIP_LENGTH))
          : NULL;

  g_object_set (label, "selectable", TRUE, "focusable", FALSE, "yalign", 0.0f, "tooltip-text",
                tooltip, NULL);
  return label;
}

static void
free_table (gpointer data)
{
  Table *table = data;

  g_array_unref (table->changes);
  sg_diff_union_unref (table->both);
  g_free (table);
}

static GtkWidget *
make_heading (const char *name, const char *otherwise)
{
  g_autofree char *line = sg_text_to_line (name != NULL ? name : otherwise, MAX_KEY_LENGTH);

  return sg_label_new_ellipsized (line, "caption-heading");
}

/* The first row heads the columns. */
static GtkWidget *
make_row (guint index, gpointer data)
{
  const Table *table = data;
  const SgChange *change = index > 0 ? &g_array_index (table->changes, SgChange, index - 1) : NULL;
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  g_autofree char *key = change != NULL ? sg_text_to_line (change->key, MAX_KEY_LENGTH) : NULL;
  char *values[SG_N_SIDES];

  gtk_widget_add_css_class (row, "change-row");
  if (change == NULL)
    {
      gtk_box_append (GTK_BOX (row),
                      make_columns (make_heading (table->both->names[SG_OLD], _ ("Before")),
                                    make_heading (table->both->names[SG_NEW], _ ("After"))));
      return row;
    }

  sg_change_abridge (change, values);
  gtk_box_append (GTK_BOX (row), sg_label_new_ellipsized (key, "dim-label"));
  gtk_box_append (GTK_BOX (row),
                  make_columns (make_value (values[SG_OLD], change->values[SG_OLD], "old-value"),
                                make_value (values[SG_NEW], change->values[SG_NEW], "new-value")));
  g_free (values[SG_OLD]);
  g_free (values[SG_NEW]);
  return row;
}

/* @id is the one under which the node is on show. */
static void
show_difference (SgChangeSection *self, SgDiffUnion *both, guint node, int id)
{
  const SgGraph *old = both->diff->graphs[SG_OLD];
  SgDiffStatus status = both->node_statuses[node];
  guint old_node = both->old_nodes[node];
  SgStatusLook look = sg_status_get_look (status);
  g_autofree char *title = g_strjoin (" ", look.sign, look.word, NULL);

  sg_section_set_title (self->section, title);
  if (status == SG_DIFF_CHANGED)
    {
      Table table = { sg_diff_union_ref (both), sg_changes_in_diff (both->diff, node) };

      sg_section_set_rows (self->section, table.changes->len + 1, make_row,
                           g_memdup2 (&table, sizeof table), free_table);
    }
  else if (status != SG_DIFF_SAME)
    {
      SgSide side = status == SG_DIFF_ADDED ? SG_NEW : SG_OLD;
      const char *place =
          both->names[side] != NULL ? both->names[side] : both->diff->graphs[side]->title;

      sg_section_append (self->section, sg_value_row_new (_ ("Only in"), place));
    }

  if (old_node != SG_NONE && old->nodes[old_node].id != id)
    {
      g_autofree char *before = g_strdup_printf ("%d", old->nodes[old_node].id);

      sg_section_append (self->section, sg_value_row_new (_ ("Id before"), before));
    }
}

static guint
find_in_union (const SgDiffUnion *both, SgSide side, guint node)
{
  for (guint i = 0; side == SG_OLD && i < both->graph->n_nodes; i++)
    if (both->old_nodes[i] == node)
      return i;

  return node;
}

static void
update (SgChangeSection *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  SgComparison *comparison = sg_page_get_tool (page, SG_TYPE_COMPARISON);
  SgSide side = sg_link_get_side (sg_page_get_link (page));
  const SgLinkMatch *match = sg_link_get_match (sg_page_get_link (page));
  guint node = sg_page_get_selected_node (page);
  int id;

  sg_section_clear (self->section);
  if (node == SG_NONE)
    return;

  id = sg_page_get_graph (page)->nodes[node].id;
  if (sg_comparison_is_shown (comparison))
    show_difference (self, sg_comparison_get_union (comparison), node, id);
  else if (match != NULL && match->both != NULL &&
           match->sides[side].graph == sg_page_get_graph (page))
    show_difference (self, match->both, find_in_union (match->both, side, node), id);
}

static void
sg_change_section_page_changed (SgPageWidget *widget)
{
  update (SG_CHANGE_SECTION (widget));
}

static void
sg_change_section_class_init (SgChangeSectionClass *klass)
{
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_change_section_page_changed;
}

static void
sg_change_section_init (SgChangeSection *self)
{
  self->section = sg_section_new (NULL);
  gtk_box_set_homogeneous (GTK_BOX (self), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->section));

  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update, self);
  sg_connect_page (self, SG_TYPE_LINK, "changed", update, self);
}
