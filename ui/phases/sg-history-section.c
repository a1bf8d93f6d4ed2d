#include "config.h"

#include "ui/phases/sg-history-section.h"

#include <glib/gi18n.h>

#include "model/diff/sg-history.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "ui/inspector/sg-section.h"

#define MAX_LINES_PER_EVENT 4
#define MAX_REPLACEMENTS 12

/* Counted by reference, since the job and the section share it. */
typedef struct
{
  SgEntryRef phase;
  SgNode node; /* its text belongs to the phase's graph */
  GArray *events;
} Trace;

struct _SgHistorySection
{
  SgPageWidget parent_instance;

  SgSection *section;
  GCancellable *job;
  Trace *trace; /* running or done */
};

G_DEFINE_FINAL_TYPE (SgHistorySection, sg_history_section, SG_TYPE_PAGE_WIDGET)

static SgComparison *
get_comparison (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_COMPARISON);
}

static void
clear_trace (gpointer data)
{
  Trace *trace = data;

  sg_entry_ref_clear (&trace->phase);
  g_clear_pointer (&trace->events, g_array_unref);
}

static void
release_trace (gpointer trace)
{
  g_atomic_rc_box_release_full (trace, clear_trace);
}

/* The phase that removed the node is shown as a diff, in which the node can still be seen. */
static void
link_clicked_cb (SgHistorySection *self, GtkWidget *link)
{
  const SgEvent *event = g_object_get_data (G_OBJECT (link), "event");
  g_autoptr (SgDocument) document = g_object_ref (self->trace->phase.document);
  SgDiffStatus status = event->status;

  sg_page_show_node (sg_page_widget_get_page (self), document, event->entry, event->id);
  if (status == SG_DIFF_REMOVED)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-with-previous", NULL);
}

static void
add_change_lines (GtkBox *row, GArray *changes)
{
  for (guint i = 0; i < MIN (changes->len, MAX_LINES_PER_EVENT); i++)
    {
      guint n_left = changes->len - i;
      g_autofree char *line =
          i + 1 < MAX_LINES_PER_EVENT || n_left == 1
              ? sg_change_to_line (&g_array_index (changes, SgChange, i))
              : g_strdup_printf (ngettext ("%u more change", "%u more changes", n_left), n_left);
      GtkWidget *label = sg_label_new_wrapping (line, "caption");

      gtk_widget_add_css_class (label, "history-change");
      gtk_box_append (row, label);
    }
}

static void
replacement_clicked_cb (SgHistorySection *self, GtkWidget *link)
{
  const SgEvent *event = g_object_get_data (G_OBJECT (link), "event");
  g_autoptr (SgDocument) document = g_object_ref (self->trace->phase.document);

  sg_page_show_node (sg_page_widget_get_page (self), document, event->entry,
                     GPOINTER_TO_INT (g_object_get_data (G_OBJECT (link), "id")));
}

static void
add_word (GtkBox *row, const char *text)
{
  GtkWidget *word = sg_label_new_ellipsized (text, "dim-label");

  gtk_widget_add_css_class (word, "change-row");
  gtk_box_append (row, word);
}

static void
add_replacement (SgHistorySection *self, GtkBox *row, SgEvent *event)
{
  const SgReplacement *replacement = event->replacement;

  add_word (row, sg_replacement_get_heading (replacement));
  for (guint i = 0; i < MIN (replacement->ids->len, MAX_REPLACEMENTS); i++)
    {
      GtkWidget *link = sg_link_row_new (NULL, replacement->labels->pdata[i]);

      g_object_set_data (G_OBJECT (link), "event", event);
      g_object_set_data (G_OBJECT (link), "id",
                         GINT_TO_POINTER (g_array_index (replacement->ids, int, i)));
      sg_connect (link, "clicked", replacement_clicked_cb, self);
      gtk_box_append (row, link);
    }

  if (replacement->ids->len > MAX_REPLACEMENTS)
    add_word (row, "…");
}

static GtkWidget *
make_row (guint index, gpointer user_data)
{
  static const char *const words[] = {
    /* Translators: said of a node; the title of a phase follows. */
    [SG_DIFF_ADDED] = N_ ("Appeared in"),
    /* Translators: said of a node; the title of a phase follows. */
    [SG_DIFF_CHANGED] = N_ ("Changed in"),
    /* Translators: said of a node; the title of a phase follows. */
    [SG_DIFF_REMOVED] = N_ ("Vanished in"),
  };
  SgHistorySection *self = user_data;
  SgEvent *event = &g_array_index (self->trace->events, SgEvent, index);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *link = sg_link_row_new (NULL, event->entry->title);

  g_object_set_data (G_OBJECT (link), "event", event);
  sg_connect (link, "clicked", link_clicked_cb, self);
  add_word (GTK_BOX (row), _ (words[event->status]));
  gtk_box_append (GTK_BOX (row), link);
  if (event->changes != NULL)
    add_change_lines (GTK_BOX (row), event->changes);
  if (event->replacement != NULL)
    add_replacement (self, GTK_BOX (row), event);

  return row;
}

static void
trace_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Trace *trace = data;

  trace->events = sg_history_trace (trace->phase, &trace->node, NULL, cancellable, error);
}

static void
finish_trace (gpointer owner, gpointer data, const GError *error)
{
  SgHistorySection *self = owner;

  sg_section_clear (self->section);
  if (error != NULL)
    sg_section_append (self->section, sg_value_row_new (NULL, error->message));
  else
    sg_section_set_rows (self->section, self->trace->events->len, make_row, self, NULL);
}

/* Says whether the history on show is that of this node, as it is after stepping to another phase.
 */
static gboolean
is_traced (SgHistorySection *self, SgEntryRef phase, const SgNode *node)
{
  const Trace *trace = self->trace;
  const SgEvent *first, *last;

  if (trace == NULL || trace->phase.document != phase.document ||
      trace->phase.entry->parent != phase.entry->parent || trace->node.identity != node->identity)
    return FALSE;

  if (node->identity == 0 &&
      (trace->node.id != node->id || !g_str_equal (trace->node.class_name, node->class_name)))
    return FALSE;

  if (self->job != NULL || trace->events == NULL)
    return trace->phase.entry == phase.entry;

  first = &g_array_index (trace->events, SgEvent, 0);
  last = &g_array_index (trace->events, SgEvent, trace->events->len - 1);
  return phase.entry->index >= first->entry->index &&
         (last->status != SG_DIFF_REMOVED || phase.entry->index < last->entry->index);
}

static void
start_trace (SgHistorySection *self, SgEntryRef phase, const SgNode *node)
{
  static const SgJobType type = { trace_worker, finish_trace, release_trace };

  self->trace = g_atomic_rc_box_new0 (Trace);
  self->trace->phase = sg_entry_ref_copy (&phase);
  self->trace->node = *node;
  sg_section_append (self->section,
                     sg_value_row_new (NULL, _ ("Following the node through the phases…")));
  sg_job_start (&self->job, &type, self, g_atomic_rc_box_acquire (self->trace));
}

static gboolean
has_phases (SgEntryRef phase, const SgGraph *graph)
{
  g_autoptr (GPtrArray) id_space = sg_phases_list_id_space (phase.document, phase.entry);

  return id_space->len > 1 && graph->dialect->has_phases;
}

static void
selection_changed_cb (SgHistorySection *self, SgPage *page)
{
  guint selected = sg_page_get_selected_node (page);
  SgEntryRef phase = { NULL };
  const SgNode *node = selected != SG_NONE
                           ? sg_comparison_find_origin (get_comparison (self), selected, &phase)
                           : NULL;

  /* A finished history is kept while the next phase loads. */
  gtk_widget_set_visible (GTK_WIDGET (self->section), node != NULL);
  if (node != NULL ? is_traced (self, phase, node)
                   : self->job == NULL && sg_page_get_entry (page) != NULL)
    return;

  sg_job_cancel (&self->job);
  sg_section_clear (self->section);
  g_clear_pointer (&self->trace, release_trace);
  if (node != NULL && has_phases (phase, sg_page_get_graph (page)))
    start_trace (self, phase, node);
}

void
sg_history_section_install (SgWindow *window)
{
  sg_window_add (window, SG_SLOT_INSPECTOR_END, g_object_new (SG_TYPE_HISTORY_SECTION, NULL));
}

static void
sg_history_section_dispose (GObject *object)
{
  SgHistorySection *self = SG_HISTORY_SECTION (object);

  sg_job_cancel (&self->job);
  g_clear_pointer (&self->trace, release_trace);

  G_OBJECT_CLASS (sg_history_section_parent_class)->dispose (object);
}

static void
sg_history_section_page_changed (SgPageWidget *widget)
{
  selection_changed_cb (SG_HISTORY_SECTION (widget), sg_page_widget_get_page (widget));
}

static void
sg_history_section_class_init (SgHistorySectionClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_history_section_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_history_section_page_changed;
}

static void
sg_history_section_init (SgHistorySection *self)
{
  self->section = sg_section_new (_ ("History"));
  gtk_box_set_homogeneous (GTK_BOX (self), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->section));

  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", selection_changed_cb, self);
}
