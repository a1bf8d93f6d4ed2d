#include "config.h"

#include "ui/phases/sg-phase-strip.h"

#include <glib/gi18n.h>

#include "model/diff/sg-phases.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/phases/sg-phase-chart.h"
#include "ui/phases/sg-phase-list.h"
#include "ui/search/sg-search.h"
#include "util/sg-text.h"

#define MAX_TITLE_LENGTH 120

struct _SgPhaseStrip
{
  SgPageWidget parent_instance;

  SgPhaseChart *chart;
  gboolean has_phases; /* as far as the last graph loaded tells */
};

G_DEFINE_FINAL_TYPE (SgPhaseStrip, sg_phase_strip, SG_TYPE_PAGE_WIDGET)

static SgSearch *
get_search (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SEARCH);
}

static SgPhaseList *
get_list (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_PHASE_LIST);
}

static GPtrArray *
get_phases (gpointer self)
{
  return sg_phase_list_get_entries (get_list (self));
}

static guint
get_current (gpointer self)
{
  return sg_phase_list_get_current (get_list (self));
}

/* Says whether a graph is in another group than the one on show, as a call tree is. */
static gboolean
is_aside (SgPhaseStrip *self, guint index)
{
  const SgEntry *const *entries = (const SgEntry *const *) get_phases (self)->pdata;

  return entries[index]->parent != entries[get_current (self)]->parent;
}

static void
add_line (GPtrArray *lines, const char *text)
{
  g_ptr_array_add (lines, sg_text_to_line (text, MAX_TITLE_LENGTH));
}

static char *
describe_phase (SgPhaseStrip *self, guint index)
{
  const SgEntry *entry = get_phases (self)->pdata[index];
  const SgPhaseMark *mark = sg_page_get_phase_mark (sg_page_widget_get_page (self), entry);
  guint n_hits = sg_search_get_n_hits_in (get_search (self), entry);
  g_autofree const SgTier **tiers =
      sg_phases_find_tiers (sg_phase_list_get_document (get_list (self)), get_phases (self));
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  add_line (lines, entry->title);
  if (entry->parent != sg_entry_get_compilation (entry))
    add_line (lines, entry->parent->title);
  if (tiers[index] != NULL)
    add_line (lines, _ (tiers[index]->title));
  g_ptr_array_add (lines, sg_describe_node_count (entry->n_nodes));
  if (sg_phase_list_is_unchanged (get_list (self), index))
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
  GPtrArray *phases = get_phases (self);
  g_autofree const SgTier **tiers =
      sg_phases_find_tiers (sg_phase_list_get_document (get_list (self)), phases);
  GArray *bars = g_array_sized_new (FALSE, FALSE, sizeof (SgPhaseBar), phases->len);
  g_autofree char *text = phases->len > 0 ? describe_phase (self, get_current (self)) : NULL;

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = phases->pdata[i];
      const SgPhaseMark *mark = sg_page_get_phase_mark (sg_page_widget_get_page (self), entry);
      SgPhaseBar bar = {
        .n_nodes = entry->n_nodes,
        .tier = tiers[i],
        .is_current = i == get_current (self),
        .is_unchanged = sg_phase_list_is_unchanged (get_list (self), i),
        .is_aside = is_aside (self, i),
        .has_hits = sg_search_get_n_hits_in (get_search (self), entry) > 0,
        .has_mark = mark != NULL,
        .mark = mark != NULL ? mark->kind : 0,
      };

      g_array_append_val (bars, bar);
    }

  sg_phase_chart_set_bars (self->chart, bars);
  gtk_widget_set_visible (GTK_WIDGET (self), self->has_phases && phases->len > 1);
  if (text != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->chart), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                    0.0, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, phases->len - 1.0,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) get_current (self),
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
}

static void
graph_changed_cb (SgPhaseStrip *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgGraph *graph = sg_page_get_entry_graph (page);

  if (graph != NULL)
    {
      self->has_phases = graph->dialect->has_phases;
    }
  else if (sg_page_get_load_error (page) != NULL)
    {
      /* The way on from a phase that cannot be read stays open. */
      const SgDialect *dialect = SG_DOCUMENT_GET_CLASS (sg_page_get_document (page))->title_dialect;

      self->has_phases = dialect == NULL || dialect->has_phases;
    }

  update_chart (self);
}

static void
chosen_cb (SgPhaseStrip *self, guint index)
{
  if (index != get_current (self))
    sg_page_show (sg_page_widget_get_page (self), sg_phase_list_get_document (get_list (self)),
                  get_phases (self)->pdata[index]);
}

static gboolean
query_tooltip_cb (SgPhaseStrip *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint index = by_keyboard ? get_current (self) : sg_phase_chart_pick (self->chart, x);
  g_autofree char *text = index < get_phases (self)->len ? describe_phase (self, index) : NULL;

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
  for (guint i = get_current (self) + direction; i < get_phases (self)->len; i += direction)
    if (!skips_unchanged || !sg_phase_list_is_unchanged (get_list (self), i))
      {
        if (next == SG_NONE || !is_aside (self, i))
          next = i;
        if (!is_aside (self, i))
          break;
      }

  if (next != SG_NONE)
    sg_page_step (sg_page_widget_get_page (self), get_phases (self)->pdata[next]);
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
  sg_window_add (window, SG_SLOT_ABOVE_CANVAS, self);
}

static void
sg_phase_strip_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PHASE_STRIP);

  G_OBJECT_CLASS (sg_phase_strip_parent_class)->dispose (object);
}

static void
sg_phase_strip_page_changed (SgPageWidget *widget)
{
  graph_changed_cb (SG_PHASE_STRIP (widget));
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

  sg_connect_page (self, SG_TYPE_SEARCH, "changed", update_chart, self);
  sg_connect_page (self, SG_TYPE_PHASE_LIST, "changed", update_chart, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", graph_changed_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "phase-marks-changed", update_chart, self);
}
