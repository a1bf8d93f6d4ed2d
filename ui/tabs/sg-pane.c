#include "config.h"

#include "ui/tabs/sg-pane.h"

#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-link.h"

struct _SgPane
{
  SgPageWidget parent_instance;

  GtkWidget *heading;
  GtkLabel *source;
  GtkLabel *phase;
  GtkLabel *summary;
  SgGraphView *view;
};

G_DEFINE_FINAL_TYPE (SgPane, sg_pane, SG_TYPE_PAGE_WIDGET)

static guint entered_signal;
static guint close_request_signal;

static void
enter_cb (SgPane *self)
{
  g_signal_emit (self, entered_signal, 0);
}

static gboolean
event_cb (SgPane *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_SCROLL ||
      type == GDK_TOUCHPAD_PINCH)
    enter_cb (self);

  return GDK_EVENT_PROPAGATE;
}

static void
close_cb (SgPane *self)
{
  g_signal_emit (self, close_request_signal, 0);
}

/* “Added” and “removed” speak of the right side. */
static void
link_changed_cb (SgPane *self)
{
  SgLink *link = sg_page_widget_get_tool (self, SG_TYPE_LINK);

  gtk_label_set_text (self->summary,
                      sg_link_get_side (link) == SG_NEW ? sg_link_explain (link) : "");
}

static void
sg_pane_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PANE);

  G_OBJECT_CLASS (sg_pane_parent_class)->dispose (object);
}

static void
sg_pane_class_init (SgPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_pane_dispose;

  entered_signal = g_signal_new ("entered", SG_TYPE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  close_request_signal = g_signal_new ("close-request", SG_TYPE_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (SG_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("tabs/sg-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPane, heading);
  gtk_widget_class_bind_template_child (widget_class, SgPane, source);
  gtk_widget_class_bind_template_child (widget_class, SgPane, phase);
  gtk_widget_class_bind_template_child (widget_class, SgPane, summary);
  gtk_widget_class_bind_template_child (widget_class, SgPane, view);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
  gtk_widget_class_bind_template_callback (widget_class, enter_cb);
  gtk_widget_class_bind_template_callback (widget_class, event_cb);
}

static void
sg_pane_init (SgPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_bind_page (self, SG_TYPE_PAGE, "subtitle", self->phase, "label", G_BINDING_DEFAULT);
  sg_connect_page (self, SG_TYPE_LINK, "changed", link_changed_cb, self);
}

SgPane *
sg_pane_new (SgPage *page)
{
  return g_object_new (SG_TYPE_PANE, "page", page, NULL);
}

SgGraphView *
sg_pane_get_view (SgPane *self)
{
  g_return_val_if_fail (SG_IS_PANE (self), NULL);

  return self->view;
}

void
sg_pane_set_heading (SgPane *self, const char *source, gboolean is_current)
{
  g_return_if_fail (SG_IS_PANE (self));

  gtk_label_set_text (self->source, source);
  sg_widget_set_tooltip (GTK_WIDGET (self->source), source);
  gtk_widget_set_visible (self->heading, source != NULL);
  (is_current ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->heading, "current");
}
