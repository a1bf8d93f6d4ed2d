#include "config.h"

#include "ui/phases/sg-phase-strip.h"

#include <glib/gi18n.h>

#include "model/diff/sg-phases.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/phases/sg-phase-chart.h"
#include "ui/search/sg-search.h"
#include "util/sg-text.h"

#define MAX_TITLE_LENGTH 120

typedef struct
{
  SgDocument *document;
  GPtrArray *phases;
  guint first;
  gboolean *unchanged;
} Scan;

struct _SgPhaseStrip
{
  SgPageWidget parent_instance;

  SgPhaseChart *chart;

  SgDocument *document;
  GPtrArray *phases;
  guint current;
  gboolean has_phases; /* as far as the last graph loaded tells */
  GArray *unchanged;   /* of gboolean, for the phases that have been looked at */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (SgPhaseStrip, sg_phase_strip, SG_TYPE_PAGE_WIDGET)

static SgSearch *
get_search (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SEARCH);
}

static gboolean
is_unchanged (SgPhaseStrip *self, guint index)
{
  return index < self->unchanged->len && g_array_index (self->unchanged, gboolean, index);
}

/* Says whether a graph is in another group than the one on show, as a call tree is. */
static gboolean
is_aside (SgPhaseStrip *self, guint index)
{
  const SgEntry *const *entries = (const SgEntry *const *) self->phases->pdata;

  return entries[index]->parent != entries[self->current]->parent;
}

static void
add_line (GPtrArray *lines, const char *text)
{
  g_ptr_array_add (lines, sg_text_to_line (text, MAX_TITLE_LENGTH));
}

static char *
describe_phase (SgPhaseStrip *self, guint index)
{
  const SgEntry *entry = self->phases->pdata[index];
  const SgPhaseMark *mark = sg_page_get_phase_mark (sg_page_widget_get_page (self), entry);
  guint n_hits = sg_search_get_n_hits_in (get_search (self), entry);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  add_line (lines, entry->title);
  if (entry->parent != sg_entry_get_compilation (entry))
    add_line (lines, entry->parent->title);
  g_ptr_array_add (lines, sg_describe_node_count (entry->n_nodes));
  if (is_unchanged (self, index))
    add_line (lines, _ ("Changed nothing"));
  if (n_hits > 0)
    g_ptr_array_add (lines, g_strdup_printf (ngettext ("%u hit", "%u hits", n_hits), n_hits));
  if (mark != NULL)
    add_line (lines, mark->text);

  return g_strjoinv ("\n", (GStrv) lines->pdata);
}

static void
update_chart (SgPhaseStrip *self)
{
  GArray *bars = g_array_sized_new (FALSE, FALSE, sizeof (SgPhaseBar), self->phases->len);
  g_autofree char *text = self->phases->len > 0 ? describe_phase (self, self->current) : NULL;

  for (guint i = 0; i < self->phases->len; i++)
    {
      const SgEntry *entry = self->phases->pdata[i];
      const SgPhaseMark *mark = sg_page_get_phase_mark (sg_page_widget_get_page (self), entry);
      SgPhaseBar bar = {
        .n_nodes = entry->n_nodes,
        .is_current = i == self->current,
        .is_unchanged = is_unchanged (self, i),
        .is_aside = is_aside (self, i),
        .has_hits = sg_search_get_n_hits_in (get_search (self), entry) > 0,
        .has_mark = mark != NULL,
        .mark = mark != NULL ? mark->kind : 0,
      };

      g_array_append_val (bars, bar);
    }

  sg_phase_chart_set_bars (self->chart, bars);
  gtk_widget_set_visible (GTK_WIDGET (self), self->has_phases && self->phases->len > 1);
  if (text != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->chart), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                    0.0, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, self->phases->len - 1.0,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) self->current,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
}

static void
free_scan (gpointer data)
{
  Scan *scan = data;

  g_object_unref (scan->document);
  g_ptr_array_unref (scan->phases);
  g_free (scan->unchanged);
  g_free (scan);
}

static void
scan_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Scan *scan = data;

  scan->unchanged =
      sg_phases_find_unchanged (scan->document, scan->phases, scan->first, cancellable, error);
}

static void start_scan (SgPhaseStrip *self);

/* Phases that cannot be read stay undimmed. Showing one tells the user why. */
static void
finish_scan (gpointer owner, gpointer data, const GError *error)
{
  SgPhaseStrip *self = owner;
  Scan *scan = data;

  if (error == NULL)
    g_array_append_vals (self->unchanged, scan->unchanged + scan->first,
                         scan->phases->len - scan->first);
  else
    g_array_set_size (self->unchanged, scan->phases->len);

  start_scan (self);
  update_chart (self);
}

static void
start_scan (SgPhaseStrip *self)
{
  static const SgJobType type = { scan_worker, finish_scan, free_scan };
  Scan *scan;

  if (self->job != NULL || self->unchanged->len == self->phases->len)
    return;

  scan = g_new0 (Scan, 1);
  *scan =
      (Scan){ g_object_ref (self->document), g_ptr_array_ref (self->phases), self->unchanged->len };
  sg_job_start (&self->job, &type, self, scan);
}

static void list_phases (SgPhaseStrip *self);

static void
watch_document (SgPhaseStrip *self, SgDocument *document)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_func (self->document, list_phases, self);

  g_set_object (&self->document, document);
  if (document != NULL)
    sg_connect (document, "changed", list_phases, self);
}

static void
list_phases (SgPhaseStrip *self)
{
  SgDocument *document = sg_page_get_document (sg_page_widget_get_page (self));
  const SgEntry *entry = sg_page_get_entry (sg_page_widget_get_page (self));
  g_autoptr (GPtrArray) previous = self->phases;

  self->phases = entry != NULL ? sg_document_list_phases (document, entry) : g_ptr_array_new ();
  g_ptr_array_find (self->phases, entry, &self->current);

  if (entry == NULL || previous->len == 0 || previous->pdata[0] != self->phases->pdata[0])
    {
      sg_job_cancel (&self->job);
      g_array_set_size (self->unchanged, 0);
      watch_document (self, document);
    }

  start_scan (self);
  update_chart (self);
}

static void
graph_changed_cb (SgPhaseStrip *self)
{
  const SgGraph *graph = sg_page_get_entry_graph (sg_page_widget_get_page (self));

  /* The way on from a phase that cannot be read stays open. */
  if (graph != NULL || sg_page_get_load_error (sg_page_widget_get_page (self)) != NULL)
    self->has_phases = graph == NULL || graph->dialect->has_phases;

  update_chart (self);
}

static void
chosen_cb (SgPhaseStrip *self, guint index)
{
  if (index != self->current)
    sg_page_show (sg_page_widget_get_page (self), self->document, self->phases->pdata[index]);
}

static gboolean
query_tooltip_cb (SgPhaseStrip *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint index = by_keyboard ? self->current : sg_phase_chart_pick (self->chart, x);
  g_autofree char *text = index < self->phases->len ? describe_phase (self, index) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
step_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgPhaseStrip *self = user_data;
  int direction = g_variant_get_int32 (parameter);
  gboolean skips_unchanged = g_settings_get_boolean (sg_settings_get (), "skip-unchanged");
  guint next = SG_NONE;

  /* Graphs of other groups are reached only once this group's phases have run out. */
  for (guint i = self->current + direction; i < self->phases->len; i += direction)
    if (!skips_unchanged || !is_unchanged (self, i))
      {
        if (next == SG_NONE || !is_aside (self, i))
          next = i;
        if (!is_aside (self, i))
          break;
      }

  if (next != SG_NONE)
    chosen_cb (self, next);
}

void
sg_phase_strip_install (SgWindow *window)
{
  static const GActionEntry entries[] = { { "step", step_cb, "i" } };
  static const SgShortcut shortcuts[] = {
    { "win.step(1)", "<Control>Page_Down bracketright", N_ ("Next phase") },
    { "win.step(-1)", "<Control>Page_Up bracketleft", N_ ("Previous phase") },
  };
  g_autoptr (GAction) skip = g_settings_create_action (sg_settings_get (), "skip-unchanged");
  GtkWidget *self = g_object_new (SG_TYPE_PHASE_STRIP, NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (window), skip);
  sg_window_bind_enabled (window, "step", SG_TYPE_PAGE, "has-entry");
  sg_window_add_shortcuts (window, _ ("Search and Compare"), shortcuts, G_N_ELEMENTS (shortcuts));
  g_menu_append (sg_window_get_menu (window, SG_MENU_VIEW), _ ("Skip Phases That C_hanged Nothing"),
                 "win.skip-unchanged");
  sg_window_add (window, SG_SLOT_ABOVE_CANVAS, self);
}

gboolean
sg_phase_strip_is_busy (SgPhaseStrip *self)
{
  g_return_val_if_fail (SG_IS_PHASE_STRIP (self), FALSE);

  return self->job != NULL;
}

static void
sg_phase_strip_dispose (GObject *object)
{
  SgPhaseStrip *self = SG_PHASE_STRIP (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_PHASE_STRIP);
  sg_job_cancel (&self->job);
  g_clear_pointer (&self->phases, g_ptr_array_unref);
  g_clear_pointer (&self->unchanged, g_array_unref);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (sg_phase_strip_parent_class)->dispose (object);
}

static void
sg_phase_strip_page_changed (SgPageWidget *widget)
{
  SgPhaseStrip *self = SG_PHASE_STRIP (widget);

  list_phases (self);
  graph_changed_cb (self);
}

static void
sg_phase_strip_class_init (SgPhaseStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_phase_strip_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_phase_strip_page_changed;

  g_type_ensure (SG_TYPE_PHASE_CHART);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("phases/sg-phase-strip.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPhaseStrip, chart);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, query_tooltip_cb);
}

static void
sg_phase_strip_init (SgPhaseStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->phases = g_ptr_array_new ();
  self->unchanged = g_array_new (FALSE, TRUE, sizeof (gboolean));

  sg_connect_page (self, SG_TYPE_SEARCH, "changed", update_chart, self);
  sg_connect_page (self, SG_TYPE_PAGE, "entry-changed", list_phases, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", graph_changed_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "phase-marks-changed", update_chart, self);
}
