#include "config.h"

#include "ui/window/sg-panel.h"

#include "ui/common/sg-widgets.h"

struct _SgPanel
{
  GtkBox parent_instance;

  GtkBox *tabs;
  GtkStack *pages;
  GtkButton *fold_button;
  gboolean is_folded;
};

G_DEFINE_FINAL_TYPE (SgPanel, sg_panel, GTK_TYPE_BOX)

static GParamSpec *folded_spec;

/* Tabs and pages are in the same order. */
static void
update (SgPanel *self)
{
  GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->pages));
  GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->tabs));
  gboolean has_pages = FALSE;

  for (; page != NULL && tab != NULL;
       page = gtk_widget_get_next_sibling (page), tab = gtk_widget_get_next_sibling (tab))
    {
      has_pages |= gtk_widget_get_visible (page);
      gtk_widget_set_visible (tab, gtk_widget_get_visible (page));
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (tab),
                                    !self->is_folded &&
                                        page == gtk_stack_get_visible_child (self->pages));
    }

  gtk_widget_set_visible (GTK_WIDGET (self), has_pages);
  gtk_widget_set_visible (GTK_WIDGET (self->pages), !self->is_folded);
  gtk_button_set_icon_name (self->fold_button,
                            self->is_folded ? "pan-up-symbolic" : "pan-down-symbolic");
}

static void
set_folded (SgPanel *self, gboolean is_folded)
{
  self->is_folded = is_folded;
  update (self);
  g_object_notify_by_pspec (G_OBJECT (self), folded_spec);
}

static void
tab_clicked_cb (GtkWidget *page, GtkToggleButton *tab)
{
  SgPanel *self = SG_PANEL (gtk_widget_get_ancestor (page, SG_TYPE_PANEL));

  if (gtk_toggle_button_get_active (tab))
    sg_panel_show (self, page);
  else
    set_folded (self, TRUE);
}

static void
fold_clicked_cb (SgPanel *self)
{
  set_folded (self, !self->is_folded);
}

void
sg_panel_add (SgPanel *self, GtkWidget *page, const char *title)
{
  GtkWidget *tab = gtk_toggle_button_new_with_label (title);

  gtk_widget_add_css_class (tab, "flat");
  gtk_box_append (self->tabs, tab);
  gtk_stack_add_child (self->pages, page);

  sg_connect (tab, "clicked", tab_clicked_cb, page);
  g_signal_connect_object (page, "notify::visible", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
}

void
sg_panel_show (SgPanel *self, GtkWidget *page)
{
  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (self->pages, page);
  set_folded (self, FALSE);
}

static void
sg_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, SG_PANEL (object)->is_folded);
}

static void
sg_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  set_folded (SG_PANEL (object), g_value_get_boolean (value));
}

static void
sg_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PANEL);
  G_OBJECT_CLASS (sg_panel_parent_class)->dispose (object);
}

static void
sg_panel_class_init (SgPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = sg_panel_dispose;
  object_class->get_property = sg_panel_get_property;
  object_class->set_property = sg_panel_set_property;

  folded_spec =
      g_param_spec_boolean ("folded", NULL, NULL, TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, folded_spec);

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("window/sg-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPanel, tabs);
  gtk_widget_class_bind_template_child (widget_class, SgPanel, pages);
  gtk_widget_class_bind_template_child (widget_class, SgPanel, fold_button);
  gtk_widget_class_bind_template_callback (widget_class, fold_clicked_cb);
}

static void
sg_panel_init (SgPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  set_folded (self, TRUE);
}
