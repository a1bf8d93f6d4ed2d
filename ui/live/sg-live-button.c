#include "config.h"

#include "ui/live/sg-live-button.h"

#include <glib/gi18n.h>

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgLiveButton
{
  GtkBox parent_instance;

  SgLive *live;

  GtkWidget *icon;
  GtkLabel *state_label;
  GtkLabel *counts_label;
  GtkLabel *heading_label;
  GtkWidget *warning_label;
  GtkLabel *details_label;
  GtkLabel *flags_label;
  GtkDropDown *jvm_choice;
  GtkWidget *following_box;
  GtkLabel *folders_label;
  GtkMenuButton *menu_button;
};

G_DEFINE_FINAL_TYPE (SgLiveButton, sg_live_button, GTK_TYPE_BOX)

static char *
format_graphs (guint n_graphs)
{
  return g_strdup_printf (ngettext ("%u graph", "%u graphs", n_graphs), n_graphs);
}

static char *
format_connections (guint n_connections)
{
  return g_strdup_printf (ngettext ("%u connection", "%u connections", n_connections),
                          n_connections);
}

/* Setting a label lays out the whole header, even if the text is the same. Takes @text. */
static void
take_text (GtkLabel *label, char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);

  gtk_widget_set_visible (GTK_WIDGET (label), text[0] != '\0');
  g_free (text);
}

static char *
describe_state (SgLive *live)
{
  SgListener *listener = sg_live_get_listener (live);

  if (listener != NULL)
    /* Translators: %u is a port number. */
    return g_strdup_printf (_ ("Listening on %u"), sg_listener_get_port (listener));

  return g_strdup (_ ("Listen"));
}

static char *
describe_counts (SgLive *live)
{
  guint n_connections = sg_live_get_n_connections (live);
  guint n_graphs = sg_live_get_n_graphs (live);
  g_autofree char *connections = format_connections (n_connections);
  g_autofree char *graphs = format_graphs (n_graphs);

  if (n_connections > 0)
    return g_strjoin (" · ", connections, graphs, NULL);
  if (sg_live_get_followers (live)->len > 0)
    /* Translators: a folder is being followed; %s is a count, such as “3 graphs”. */
    return g_strdup_printf (_ ("Following · %s"), graphs);

  if (n_graphs == 0 && sg_live_has_heard_nothing (live))
    return g_strdup (_ ("No JVM has connected"));

  return g_strdup (n_graphs > 0 ? graphs : "");
}

static char *
describe_details (SgLive *live)
{
  SgListener *listener = sg_live_get_listener (live);
  guint n_open = sg_live_get_n_open (live);
  g_autofree char *size =
      g_format_size_full (sg_receiver_get_spooled_size (), G_FORMAT_SIZE_IEC_UNITS);

  if (sg_live_has_heard_nothing (live))
    return g_strdup (_ ("No JVM has connected. Recent GraalVM builds write files even when told to "
                        "send: follow their folder “graal_dumps” instead."));
  if (listener == NULL && sg_receiver_get_spooled_size () == 0)
    return g_strdup (_ ("Listen, and compilations appear as a JVM makes them."));

  /* Translators: a count, a size such as “12 MiB”, and the most that may be stored. */
  return g_strdup_printf (ngettext ("%u connection is open. %s of %d GiB is used.",
                                    "%u connections are open. %s of %d GiB is used.", n_open),
                          n_open, size, g_settings_get_int (sg_settings_get (), "spool-limit"));
}

static char *
describe_folders (SgLive *live)
{
  const GPtrArray *followers = sg_live_get_followers (live);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < followers->len; i++)
    {
      g_autofree char *name = g_filename_display_name (sg_follower_get_path (followers->pdata[i]));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", name);
    }

  return g_string_free (text, FALSE);
}

static char *
format_flags (SgLiveButton *self)
{
  /* In the order of the choices in the template. */
  static const char *const formats[] = {
    "-Djdk.graal.Dump=:1 -Djdk.graal.PrintGraph=Network -Djdk.graal.PrintGraphPort=%d",
    "-Dgraal.Dump=:1 -Dgraal.PrintGraph=Network -Dgraal.PrintGraphPort=%d",
    ("-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI -XX:+UseJVMCICompiler "
     "-Dgraal.Dump=:1 -Dgraal.PrintBinaryGraphPort=%d"),
    "-Xbatch -XX:PrintIdealGraphLevel=2 -XX:PrintIdealGraphPort=%d",
  };
  guint choice = gtk_drop_down_get_selected (self->jvm_choice);
  SgPortKind kind = choice == G_N_ELEMENTS (formats) - 1 ? SG_PORT_GREETING : SG_PORT_MAIN;
  SgListener *listener = sg_live_get_listener_of_kind (self->live, kind);

  return g_strdup_printf (
      formats[choice], listener != NULL
                           ? sg_listener_get_port (listener)
                           : g_settings_get_int (sg_settings_get (), sg_live_get_port_key (kind)));
}

static char *
describe_endpoints (SgLive *live)
{
  SgListener *first = sg_live_get_listener (live);
  SgListener *second = sg_live_get_listener_of_kind (live, SG_PORT_GREETING);

  if (first == NULL)
    return g_strdup (_ ("Not Listening"));
  if (second == NULL || second == first)
    /* Translators: %s is an address and a port. */
    return g_strdup_printf (_ ("Listening on %s"), sg_listener_get_endpoint (first));

  /* Translators: an address and a port, then a second port. */
  return g_strdup_printf (_ ("Listening on %s and %u"), sg_listener_get_endpoint (first),
                          sg_listener_get_port (second));
}

static void
update_popover (SgLiveButton *self)
{
  take_text (self->heading_label, describe_endpoints (self->live));
  take_text (self->details_label, describe_details (self->live));
  take_text (self->flags_label, g_strdelimit (format_flags (self), " ", '\n'));
  take_text (self->folders_label, describe_folders (self->live));
  gtk_widget_set_visible (self->warning_label, sg_live_is_exposed (self->live));
  gtk_widget_set_visible (self->following_box, sg_live_get_followers (self->live)->len > 0);
}

static void
update (SgLiveButton *self)
{
  gboolean is_exposed = sg_live_is_exposed (self->live);
  gboolean is_listening = sg_live_get_listener (self->live) != NULL;
  const char *icon = is_exposed ? "dialog-warning-symbolic" : "media-record-symbolic";
  const char *classes[] = { is_exposed ? "warning" : is_listening ? "success" : "dim-label", NULL };

  if (!gtk_widget_has_css_class (self->icon, classes[0]))
    {
      gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
      gtk_widget_set_css_classes (self->icon, classes);
    }

  gtk_widget_set_visible (GTK_WIDGET (self), is_listening ||
                                                 sg_live_get_followers (self->live)->len > 0 ||
                                                 sg_live_get_n_graphs (self->live) > 0);
  take_text (self->state_label, describe_state (self->live));
  take_text (self->counts_label, describe_counts (self->live));
  if (gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->menu_button))))
    update_popover (self);
}

static void
copy_flags_cb (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  g_autofree char *flags = format_flags (SG_LIVE_BUTTON (widget));

  gtk_widget_activate_action (widget, "win.copy-text", "s", flags);
}

static void
sg_live_button_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_LIVE_BUTTON);
  g_clear_object (&SG_LIVE_BUTTON (object)->live);

  G_OBJECT_CLASS (sg_live_button_parent_class)->dispose (object);
}

static void
sg_live_button_class_init (SgLiveButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_live_button_dispose;

  gtk_widget_class_install_action (widget_class, "live.copy-flags", NULL, copy_flags_cb);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("live/sg-live-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, icon);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, state_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, counts_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, heading_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, warning_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, details_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, flags_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, jvm_choice);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, following_box);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, folders_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveButton, menu_button);
}

static void
sg_live_button_init (SgLiveButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sg_live_button_new (SgLive *live)
{
  SgLiveButton *self = g_object_new (SG_TYPE_LIVE_BUTTON, NULL);

  self->live = g_object_ref (live);
  sg_connect (live, "changed", update, self);
  sg_connect (gtk_menu_button_get_popover (self->menu_button), "show", update_popover, self);
  sg_connect (self->jvm_choice, "notify::selected", update_popover, self);
  update (self);
  update_popover (self);
  return GTK_WIDGET (self);
}
