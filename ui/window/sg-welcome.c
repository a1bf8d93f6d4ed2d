#include "config.h"

#include "ui/window/sg-welcome.h"

#include "ui/common/sg-widgets.h"
#include "util/sg-paths.h"

struct _SgWelcome
{
  AdwBin parent_instance;

  GtkBox *buttons;
};

G_DEFINE_FINAL_TYPE (SgWelcome, sg_welcome, ADW_TYPE_BIN)

static void
copy_flags_cb (AdwActionRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (row), "win.copy-text", "s",
                              adw_action_row_get_subtitle (row));
}

static void
sg_welcome_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_WELCOME);
  G_OBJECT_CLASS (sg_welcome_parent_class)->dispose (object);
}

static void
sg_welcome_class_init (SgWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_welcome_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("window/sg-welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgWelcome, buttons);
  gtk_widget_class_bind_template_callback (widget_class, copy_flags_cb);
}

static void
sg_welcome_init (SgWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkBox *
sg_welcome_get_buttons (SgWelcome *self)
{
  return self->buttons;
}

char *
sg_welcome_find_sample (const char *name)
{
  g_autofree char *folder = sg_paths_find ("data/samples", SG_DATADIR "/seaglass/samples");

  return g_build_filename (folder, name, NULL);
}
