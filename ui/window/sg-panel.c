#include "config.h"

#include "ui/window/sg-panel.h"

#include "ui/common/sg-widgets.h"

struct _SgPanel
{
  GtkBox parent_instance;

  GtkBox *tabs; /* elsewhere in the window */
  GtkStack *pages;
  gboolean is_folded;
};

enum
{
  PROP_FOLDED = 1,
  PROP_TABS,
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

  gtk_widget_set_visible (GTK_WIDGET (self->tabs), has_pages);
  gtk_widget_set_visible (GTK_WIDGET (self), has_pages && !self->is_folded);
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
  if (id == PROP_TABS)
    SG_PANEL (object)->tabs = g_value_dup_object (value);
  else
    set_folded (SG_PANEL (object), g_value_get_boolean (value));
}

static void
sg_panel_finalize (GObject *object)
{
  g_clear_object (&SG_PANEL (object)->tabs);
  G_OBJECT_CLASS (sg_panel_parent_class)->finalize (object);
}

static void
sg_panel_class_init (SgPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = sg_panel_finalize;
  object_class->get_property = sg_panel_get_property;
  object_class->set_property = sg_panel_set_property;

  folded_spec =
      g_param_spec_boolean ("folded", NULL, NULL, TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, PROP_FOLDED, folded_spec);
  g_object_class_install_property (object_class, PROP_TABS,
                                   g_param_spec_object ("tabs", NULL, NULL, GTK_TYPE_BOX,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
sg_panel_init (SgPanel *self)
{
  self->is_folded = TRUE;
  self->pages = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, "vexpand", TRUE, "hhomogeneous",
                              FALSE, "vhomogeneous", FALSE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->pages));
}
