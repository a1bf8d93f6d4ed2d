#include "config.h"

#include "ui/trace/sg-trace-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-widgets.h"
#include "ui/trace/sg-trace-section.h"
#include "ui/trace/sg-trace-summary.h"
#include "ui/trace/sg-trace-table.h"
#include "ui/trace/sg-tracer.h"
#include "ui/window/sg-saver.h"
#include "util/sg-atomic-file.h"

struct _SgTracePanel
{
  SgPageWidget parent_instance;

  GtkEditable *filter;
  GtkWidget *sides;
  GtkToggleButton *summary_button;
  GtkWidget *save_button;
  GtkStack *pages;
  SgTraceTable *table;
  SgTraceSummary *summary;
  GtkImage *verdict_icon;
  GtkLabel *verdict;
  GtkLabel *sizes;
  GMenuModel *menu;

  SgWindow *window; /* not a reference */
  GSimpleActionGroup *actions;
  GBytes *to_save; /* while the file chooser is open */
};

G_DEFINE_FINAL_TYPE (SgTracePanel, sg_trace_panel, SG_TYPE_PAGE_WIDGET)

static SgTracer *
get_tracer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_TRACER);
}

/* Saving */

static gboolean
save_worker (gpointer contents, const char *path, GCancellable *cancellable, GError **error)
{
  return sg_atomic_file_save (path, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents),
                              error);
}

static void
destination_chosen_cb (gpointer object, const char *const *paths)
{
  static const SgSaveType type = { save_worker, NULL, (GDestroyNotify) g_bytes_unref };
  SgTracePanel *self = object;

  sg_saver_start (self->window, &type, paths[0], g_bytes_ref (self->to_save));
}

static void
save_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgTracePanel *self = user_data;
  const SgMarkvTrace *trace = sg_tracer_get_trace (get_tracer (self));
  const char *extension = g_variant_get_string (parameter, NULL);
  gboolean is_markv = g_str_equal (extension, "markv");
  g_autofree char *stem =
      g_strdup (sg_document_get_name (sg_tracer_get_document (get_tracer (self))));
  g_autofree char *name = NULL;
  GtkFileChooser *chooser = sg_file_chooser_new (
      GTK_WIDGET (self), is_markv ? _ ("Save as MARK-V") : _ ("Save as SPIR-V"),
      GTK_FILE_CHOOSER_ACTION_SAVE);

  if (g_str_has_suffix (stem, ".spv") || g_str_has_suffix (stem, ".markv"))
    *strrchr (stem, '.') = '\0';
  name = sg_file_name_from_title (stem, extension);

  g_clear_pointer (&self->to_save, g_bytes_unref);
  self->to_save = g_bytes_ref (is_markv ? trace->markv : trace->spirv);
  gtk_file_chooser_set_current_name (chooser, name);
  sg_file_chooser_run (chooser, destination_chosen_cb, self);
}

/* Showing */

static void
show_verdict (SgTracePanel *self)
{
  const GError *error = sg_tracer_get_error (get_tracer (self));
  gboolean is_busy = sg_tracer_is_busy (get_tracer (self));
  const char *text = error != NULL ? error->message : _ ("Round trip confirmed");

  gtk_label_set_text (self->verdict, is_busy ? _ ("Encoding and decoding…") : text);
  gtk_widget_set_tooltip_text (
      GTK_WIDGET (self->verdict),
      error != NULL
          ? error->message
          : _ ("The decoder reads every field as the encoder wrote it, and returns the same bytes"));
  gtk_image_set_from_icon_name (self->verdict_icon, is_busy         ? "content-loading-symbolic"
                                                    : error != NULL ? "dialog-warning-symbolic"
                                                                    : "emblem-ok-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict_icon),
                              (const char *[]){ is_busy         ? "dim-label"
                                                : error != NULL ? "error"
                                                                : "success",
                                                NULL });
}

static void
show_sizes (SgTracePanel *self, const SgMarkvTrace *trace)
{
  g_autofree char *text = NULL;

  if (trace != NULL && trace->error == NULL)
    {
      guint spirv_size = g_bytes_get_size (trace->spirv);
      guint markv_size = g_bytes_get_size (trace->markv);

      /* Translators: the size as SPIR-V and as MARK-V, and the ratio of the two. */
      text = g_strdup_printf (
          ngettext ("%'u → %'u byte, %.1f %%", "%'u → %'u bytes, %.1f %%", markv_size), spirv_size,
          markv_size, 100.0 * markv_size / spirv_size);
    }

  gtk_label_set_text (self->sizes, text != NULL ? text : "");
}

static void
enable (SgTracePanel *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)),
      is_enabled);
}

static void
update (SgTracePanel *self)
{
  SgMarkvTrace *trace = sg_tracer_get_trace (get_tracer (self));
  gboolean applies = sg_tracer_get_document (get_tracer (self)) != NULL;
  gboolean is_sound = trace != NULL && sg_tracer_get_error (get_tracer (self)) == NULL;
  gboolean appears = applies && !gtk_widget_get_visible (GTK_WIDGET (self));

  show_verdict (self);
  show_sizes (self, trace);
  sg_trace_summary_set_trace (self->summary, trace);

  gtk_widget_set_sensitive (self->sides, sg_tracer_has_both_sides (get_tracer (self)));
  enable (self, "show", applies);
  enable (self, "save", is_sound);
  gtk_widget_set_sensitive (self->save_button, is_sound);

  gtk_widget_set_visible (GTK_WIDGET (self), applies);
  if (appears)
    sg_window_show_panel (self->window, GTK_WIDGET (self));
}

static void
summary_toggled_cb (SgTracePanel *self)
{
  gboolean shows_summary = gtk_toggle_button_get_active (self->summary_button);

  gtk_stack_set_visible_child (self->pages, shows_summary ? GTK_WIDGET (self->summary)
                                                          : GTK_WIDGET (self->table));
}

static void
filter_changed_cb (SgTracePanel *self)
{
  gtk_toggle_button_set_active (self->summary_button, FALSE);
  sg_trace_table_set_filter (self->table, gtk_editable_get_text (self->filter));
}

static void
show_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgTracePanel *self = user_data;

  sg_window_show_panel (self->window, GTK_WIDGET (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}

/* In GTK 4.8 action groups can outlive their window, and ours would keep widgets alive. */
static void
remove_actions_cb (GtkWidget *window)
{
  gtk_widget_insert_action_group (window, "trace", NULL);
}

void
sg_trace_install (SgWindow *window)
{
  static const GActionEntry entries[] = { { "show", show_cb }, { "save", save_cb, "s" } };
  static const SgShortcut shortcuts[] = {
    { "trace.show", "<Control>b", N_ ("Filter the bit trace") },
    { "win.trace-shade", "<Control><Shift>b", N_ ("Shade nodes by their cost in bits") },
  };
  SgTracePanel *self = g_object_new (SG_TYPE_TRACE_PANEL, NULL);

  self->window = window;

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  sg_window_add_page_property (window, "trace-side", SG_TYPE_TRACER, "side");
  sg_window_add_page_property (window, "trace-shade", SG_TYPE_TRACER, "shades");
  sg_add_property_action (G_ACTION_MAP (self->actions), "summary", self->summary_button, "active");
  gtk_widget_insert_action_group (GTK_WIDGET (window), "trace", G_ACTION_GROUP (self->actions));
  g_signal_connect (window, "unrealize", G_CALLBACK (remove_actions_cb), NULL);

  sg_window_add_panel (window, GTK_WIDGET (self), _ ("Bit Trace"));
  sg_window_add (window, SG_SLOT_INSPECTOR_TOP, g_object_new (SG_TYPE_TRACE_SECTION, NULL));
  sg_window_add_menu_section (window, SG_MENU_SAVE, self->menu);
  sg_window_add_shortcuts (window, _ ("Bit Trace"), shortcuts, G_N_ELEMENTS (shortcuts));
}

static void
sg_trace_panel_dispose (GObject *object)
{
  SgTracePanel *self = SG_TRACE_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_TRACE_PANEL);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->to_save, g_bytes_unref);

  G_OBJECT_CLASS (sg_trace_panel_parent_class)->dispose (object);
}

static void
sg_trace_panel_page_changed (SgPageWidget *widget)
{
  update (SG_TRACE_PANEL (widget));
}

static void
sg_trace_panel_class_init (SgTracePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_trace_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_trace_panel_page_changed;

  g_type_ensure (SG_TYPE_TRACE_SUMMARY);
  g_type_ensure (SG_TYPE_TRACE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("trace/sg-trace-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, filter);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, sides);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, summary_button);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, save_button);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, pages);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, table);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, verdict_icon);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, sizes);
  gtk_widget_class_bind_template_child (widget_class, SgTracePanel, menu);
  gtk_widget_class_bind_template_callback (widget_class, filter_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, summary_toggled_cb);
}

static void
sg_trace_panel_init (SgTracePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect_page (self, SG_TYPE_TRACER, "changed", update, self);
}
