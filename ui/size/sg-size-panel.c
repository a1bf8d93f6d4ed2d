#include "config.h"

#include "ui/size/sg-size-panel.h"

#include <glib/gi18n.h>

#include "model/diff/sg-phases.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-widgets.h"
#include "ui/size/sg-flame-graph.h"
#include "ui/size/sg-size-source.h"
#include "ui/size/sg-size-table.h"
#include "ui/size/sg-sizer.h"
#include "ui/source/sg-source-loader.h"
#include "ui/source/sg-source-section.h"
#include "util/sg-text.h"

#define MAX_NAME_LENGTH 60
#define MAX_LANGUAGE_LENGTH 16
#define MAX_LISTED_PHASES 200

/* A smaller graph raises no question of size, unless it has source positions to look up. */
#define MIN_OFFERED_NODES 100

struct _SgSizePanel
{
  SgPageWidget parent_instance;

  GtkMenuButton *by_button;
  GtkWidget *languages;
  GtkButton *host_button;
  GtkButton *guest_button;
  GtkLabel *summary;
  GtkWidget *folder_button;
  GtkEditable *filter;
  SgSizeTable *table;

  SgSizer *watched; /* weak */
};

G_DEFINE_FINAL_TYPE (SgSizePanel, sg_size_panel, SG_TYPE_PAGE_WIDGET)

static SgSizer *
get_sizer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SIZER);
}

static const char *
name_grouping (SgSizeGrouping by, const SgSizes *sizes)
{
  static const char *const names[SG_N_SIZE_GROUPINGS] = {
    [SG_SIZE_BY_METHOD] = N_ ("By Method"), [SG_SIZE_BY_HOLDER] = N_ ("By Declaring Class"),
    [SG_SIZE_BY_LINE] = N_ ("By Line"),     [SG_SIZE_BY_LOOP] = N_ ("By Loop"),
    [SG_SIZE_BY_SCOPE] = N_ ("By Scope"),   [SG_SIZE_BY_CLASS] = N_ ("By Node Class"),
  };

  return by == SG_SIZE_BY_METHOD && sizes->options.is_guest ? _ ("By Function") : _ (names[by]);
}

static void
append_baseline (GMenu *menu, const char *label, int baseline)
{
  g_autofree char *action = g_strdup_printf ("win.size-baseline(%d)", baseline);

  g_menu_append (menu, label, action);
}

static void
append_growth (GMenu *menu, SgPage *page)
{
  const SgEntry *entry = sg_page_get_entry (page);
  g_autoptr (GPtrArray) phases = sg_phases_list_id_space (sg_page_get_document (page), entry);
  g_autoptr (GMenu) section = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();

  if (phases->len < 2)
    return;

  for (guint i = 0; i < MIN (phases->len, MAX_LISTED_PHASES); i++)
    {
      const SgEntry *phase = phases->pdata[i];
      g_autofree char *label = sg_menu_label_from_text (phase->title, MAX_NAME_LENGTH);

      append_baseline (others, label, (int) phase->graph_index);
    }

  append_baseline (section, _ ("_Size"), SG_BASELINE_NONE);
  append_baseline (section, _ ("_Growth in This Phase"), SG_BASELINE_PREVIOUS);
  g_menu_append_submenu (section, _ ("Growth Si_nce"), G_MENU_MODEL (others));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

/* Made as it opens, so that walking through the phases costs nothing here. */
static void
make_menu_cb (GtkMenuButton *button, gpointer self)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgSizes *sizes = sg_sizer_get_sizes (get_sizer (self));
  const SgSizeOffer *offer = sg_sizer_get_offer (get_sizer (self));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) weights = g_menu_new ();

  for (SgSizeGrouping by = 0; by < SG_N_SIZE_GROUPINGS; by++)
    if (offer->groupings[by])
      {
        g_autofree char *action =
            g_strconcat ("win.size-by::", sg_size_grouping_to_string (by), NULL);

        g_menu_append (menu, name_grouping (by, sizes), action);
      }

  if (sizes != NULL && sizes->graph->dialect->has_phases && sg_page_get_entry (page) != NULL &&
      sg_page_get_graph_owner (page) == NULL)
    append_growth (menu, page);

  if (offer->has_bits)
    g_menu_append (weights, _ ("Weigh by _Bits"), "win.size-by-bits");
  if (offer->has_frequencies)
    g_menu_append (weights, _ ("Weigh by _Frequency"), "win.size-by-frequency");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (weights));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static char *
summarize (const SgSizes *sizes, const SgSizeOffer *offer)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *total = sg_size_to_text (sizes->totals[0], FALSE);
  g_autofree char *size = NULL;
  g_auto (GStrv) parts = NULL;

  if (sizes->options.by_bits)
    /* Translators: %s is a number. */
    size = g_strdup_printf (
        ngettext ("%s bit in MARK-V", "%s bits in MARK-V", (gulong) sizes->totals[0]), total);
  else if (sizes->options.by_frequency)
    /* Translators: %s is a number. */
    size = g_strdup_printf (_ ("%s nodes run in a call"), total);
  else
    size = sg_describe_node_count (sizes->graph->n_nodes);
  g_strv_builder_add (builder, size);

  if (sizes->baseline != NULL)
    {
      g_autofree char *growth = sg_size_to_text (sizes->growths[0], TRUE);
      g_autofree char *title = sg_text_to_line (offer->baseline->title, MAX_NAME_LENGTH);
      /* Translators: a growth such as “+120”, and a phase. */
      g_autofree char *text = g_strdup_printf (_ ("%s since “%s”"), growth, title);

      g_strv_builder_add (builder, text);
    }

  if (sizes->tree->is_estimate && sizes->options.by != SG_SIZE_BY_CLASS)
    g_strv_builder_add (builder, _ ("estimated from frame states"));
  if (sizes->options.by_frequency && offer->guesses_frequencies)
    g_strv_builder_add (builder, _ ("some frequencies are guesses"));

  parts = g_strv_builder_end (builder);
  return g_strjoinv (" · ", parts);
}

static void
name_language (GtkButton *button, const char *language, const char *fallback)
{
  g_autofree char *label =
      sg_text_to_line (language != NULL ? language : fallback, MAX_LANGUAGE_LENGTH);

  label[0] = g_ascii_toupper (label[0]);
  gtk_button_set_label (button, label);
}

static void
update_bar (SgSizePanel *self)
{
  const SgSizes *sizes = sg_sizer_get_sizes (get_sizer (self));
  const SgSizeOffer *offer = sg_sizer_get_offer (get_sizer (self));
  g_autofree char *summary = sizes != NULL ? summarize (sizes, offer) : g_strdup ("");
  const char *hint =
      sizes != NULL && sizes->tree->is_estimate ? sizes->graph->dialect->source_hint : NULL;

  gtk_label_set_text (self->summary, summary);
  sg_widget_set_tooltip (GTK_WIDGET (self->summary), hint != NULL ? _ (hint) : summary);
  gtk_widget_set_sensitive (GTK_WIDGET (self->by_button), sizes != NULL);
  gtk_widget_set_visible (self->languages, offer->has_guest);
  gtk_widget_set_visible (self->folder_button,
                          sizes != NULL && sizes->options.by == SG_SIZE_BY_LINE);
  name_language (self->host_button, offer->languages[0], _ ("Host"));
  name_language (self->guest_button, offer->languages[1], _ ("Guest"));
  if (sizes != NULL)
    gtk_menu_button_set_label (self->by_button, name_grouping (sizes->options.by, sizes));
}

/* The tab stays while a graph loads, and while the user looks at the panel. */
static void
offer_panel (SgSizePanel *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgGraph *graph = sg_page_get_graph (page);
  const SgScopes *sites =
      sg_source_loader_get_sites (sg_page_widget_get_tool (self, SG_TYPE_SOURCE_LOADER));

  if (sites != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self), sites->n_scopes > 1 ||
                                                   graph->n_nodes >= MIN_OFFERED_NODES ||
                                                   gtk_widget_get_mapped (GTK_WIDGET (self)));
  else if (sg_page_get_entry (page) == NULL)
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Nothing is measured while the panel is out of sight. */
static void
watch_sizer (SgSizePanel *self)
{
  SgSizer *sizer = gtk_widget_get_mapped (GTK_WIDGET (self)) ? get_sizer (self) : NULL;

  if (self->watched != NULL)
    sg_sizer_set_active (self->watched, FALSE);
  g_set_weak_pointer (&self->watched, sizer);
  if (sizer != NULL)
    sg_sizer_set_active (sizer, TRUE);
}

static void
filter_changed_cb (SgSizePanel *self)
{
  sg_size_table_set_filter (self->table, gtk_editable_get_text (self->filter));
}

static void
show_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_window_show_panel (SG_WINDOW (gtk_widget_get_root (self)), self);
}

static void
folder_chosen_cb (gpointer self, const char *const *paths)
{
  if (g_utf8_validate (paths[0], -1, NULL))
    sg_source_loader_choose_folder (sg_page_widget_get_tool (self, SG_TYPE_SOURCE_LOADER),
                                    paths[0]);
  else
    sg_page_tell (sg_page_widget_get_page (self), "%s",
                  _ ("The source folder’s name must be valid UTF-8."));
}

static void
choose_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_file_chooser_run (
      sg_file_chooser_new (self, _ ("Choose Source Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
      folder_chosen_cb, self);
}

void
sg_size_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-sizes", show_cb },
    { "choose-source-folder", choose_folder_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.show-sizes", "<Control>u", N_ ("Show where the size comes from") },
  };
  GtkWidget *self = g_object_new (SG_TYPE_SIZE_PANEL, NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  sg_window_add_page_property (window, "size-by", SG_TYPE_SIZER, "by");
  sg_window_add_page_property (window, "size-by-frequency", SG_TYPE_SIZER, "frequency");
  sg_window_add_page_property (window, "size-by-bits", SG_TYPE_SIZER, "bits");
  sg_window_add_page_property (window, "size-baseline", SG_TYPE_SIZER, "baseline");
  sg_window_bind_enabled (window, "show-sizes", SG_TYPE_PAGE, "has-entry");
  sg_window_add_shortcuts (window, _ ("Search and Compare"), shortcuts, G_N_ELEMENTS (shortcuts));
  g_menu_append (sg_window_get_menu (window, SG_MENU_OPEN), _ ("_Choose Source Folder…"),
                 "win.choose-source-folder");
  sg_window_add_panel (window, self, _ ("Size"));
  sg_window_add (window, SG_SLOT_INSPECTOR_END, g_object_new (SG_TYPE_SOURCE_SECTION, NULL));
}

static void
sg_size_panel_dispose (GObject *object)
{
  g_clear_weak_pointer (&SG_SIZE_PANEL (object)->watched);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_SIZE_PANEL);

  G_OBJECT_CLASS (sg_size_panel_parent_class)->dispose (object);
}

static void
sg_size_panel_page_changed (SgPageWidget *widget)
{
  SgSizePanel *self = SG_SIZE_PANEL (widget);

  offer_panel (self);
  watch_sizer (self);
  update_bar (self);
}

static void
sg_size_panel_class_init (SgSizePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_size_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_size_panel_page_changed;

  g_type_ensure (SG_TYPE_FLAME_GRAPH);
  g_type_ensure (SG_TYPE_SIZE_SOURCE);
  g_type_ensure (SG_TYPE_SIZE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("size/sg-size-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, by_button);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, languages);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, host_button);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, guest_button);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, folder_button);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, filter);
  gtk_widget_class_bind_template_child (widget_class, SgSizePanel, table);
  gtk_widget_class_bind_template_callback (widget_class, watch_sizer);
  gtk_widget_class_bind_template_callback (widget_class, filter_changed_cb);
}

static void
sg_size_panel_init (SgSizePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->by_button, make_menu_cb, self, NULL);

  sg_bind_page (self, SG_TYPE_SIZER, "guest", self->guest_button, "active",
                G_BINDING_BIDIRECTIONAL);
  sg_bind_page (self, SG_TYPE_SIZER, "guest", self->host_button, "active",
                G_BINDING_INVERT_BOOLEAN);
  sg_connect_page (self, SG_TYPE_SIZER, "changed", update_bar, self);
  sg_connect_page (self, SG_TYPE_SOURCE_LOADER, "changed", offer_panel, self);
}
