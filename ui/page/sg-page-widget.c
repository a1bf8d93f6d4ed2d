#include "config.h"

#include "ui/page/sg-page-widget.h"

#include "ui/workspace/sg-opener.h"

typedef struct
{
  SgPage *page;
  gboolean inherits;
  GBinding *inheritance; /* while it does, in a window */
} SgPageWidgetPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (SgPageWidget, sg_page_widget, GTK_TYPE_BOX)

SgPage *
sg_page_widget_get_page (gpointer self)
{
  g_return_val_if_fail (SG_IS_PAGE_WIDGET (self), NULL);

  return ((SgPageWidgetPrivate *) sg_page_widget_get_instance_private (self))->page;
}

gpointer
sg_page_widget_get_tool (gpointer self, GType type)
{
  return sg_page_get_tool (sg_page_widget_get_page (self), type);
}

static void
page_changed_cb (SgPageWidget *self)
{
  if (SG_PAGE_WIDGET_GET_CLASS (self)->page_changed != NULL)
    SG_PAGE_WIDGET_GET_CLASS (self)->page_changed (self);
}

static gboolean
holds_page (GtkWidget *widget)
{
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (widget), "page");

  return spec != NULL && spec->value_type == SG_TYPE_PAGE;
}

static void
sg_page_widget_root (GtkWidget *widget)
{
  SgPageWidgetPrivate *priv = sg_page_widget_get_instance_private (SG_PAGE_WIDGET (widget));
  GtkWidget *holder = gtk_widget_get_parent (widget);

  GTK_WIDGET_CLASS (sg_page_widget_parent_class)->root (widget);

  while (holder != NULL && !holds_page (holder))
    holder = gtk_widget_get_parent (holder);

  priv->inherits |= priv->page == NULL;
  if (priv->inherits && holder != NULL)
    priv->inheritance = g_object_ref (
        g_object_bind_property (holder, "page", widget, "page", G_BINDING_SYNC_CREATE));
}

static void
sg_page_widget_unroot (GtkWidget *widget)
{
  SgPageWidgetPrivate *priv = sg_page_widget_get_instance_private (SG_PAGE_WIDGET (widget));

  if (priv->inheritance != NULL)
    g_binding_unbind (priv->inheritance);
  g_clear_object (&priv->inheritance);

  GTK_WIDGET_CLASS (sg_page_widget_parent_class)->unroot (widget);
}

static void
sg_page_widget_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, sg_page_widget_get_page (object));
}

static void
sg_page_widget_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SgPageWidgetPrivate *priv = sg_page_widget_get_instance_private (SG_PAGE_WIDGET (object));
  SgPage *page = g_value_get_object (value);

  g_return_if_fail (page != NULL || priv->page == NULL);

  if (g_set_object (&priv->page, page))
    g_object_notify_by_pspec (object, spec);
}

static void
sg_page_widget_finalize (GObject *object)
{
  SgPageWidgetPrivate *priv = sg_page_widget_get_instance_private (SG_PAGE_WIDGET (object));

  g_clear_object (&priv->page);

  G_OBJECT_CLASS (sg_page_widget_parent_class)->finalize (object);
}

static void
sg_page_widget_class_init (SgPageWidgetClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = sg_page_widget_finalize;
  object_class->get_property = sg_page_widget_get_property;
  object_class->set_property = sg_page_widget_set_property;
  GTK_WIDGET_CLASS (klass)->root = sg_page_widget_root;
  GTK_WIDGET_CLASS (klass)->unroot = sg_page_widget_unroot;

  g_object_class_install_property (
      object_class, 1,
      g_param_spec_object ("page", NULL, NULL, SG_TYPE_PAGE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
sg_page_widget_init (SgPageWidget *self)
{
  g_signal_connect_after (self, "notify::page", G_CALLBACK (page_changed_cb), NULL);
}

static gboolean
find_source_cb (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  SgPage *page = g_value_get_object (from);
  GType type = GPOINTER_TO_SIZE (user_data);

  if (page == NULL || type == SG_TYPE_PAGE)
    g_value_set_object (to, page);
  else if (type == SG_TYPE_WORKSPACE)
    g_value_set_object (to, sg_page_get_workspace (page));
  else if (type == SG_TYPE_OPENER)
    g_value_set_object (to, sg_workspace_get_opener (sg_page_get_workspace (page)));
  else
    g_value_set_object (to, sg_page_get_tool (page, type));

  return TRUE;
}

static void
drop_group_cb (gpointer group, GObject *holder)
{
  g_object_unref (group);
}

/* Takes @group. */
static void
attach_group (gpointer holder, GType source, gpointer group, const char *property)
{
  g_object_bind_property_full (holder, "page", group, property, G_BINDING_SYNC_CREATE,
                               find_source_cb, NULL, GSIZE_TO_POINTER (source), NULL);
  g_object_weak_ref (holder, drop_group_cb, group);
}

void
sg_connect_page_callback (gpointer holder,
                          GType source,
                          const char *signal,
                          GCallback callback,
                          gpointer object)
{
  GSignalGroup *group = g_signal_group_new (source);

  g_signal_group_connect_object (group, signal, callback, object, G_CONNECT_SWAPPED);
  attach_group (holder, source, group, "target");
}

void
sg_bind_page (gpointer holder,
              GType source,
              const char *property,
              gpointer target,
              const char *target_property,
              GBindingFlags flags)
{
  GBindingGroup *group = g_binding_group_new ();

  g_binding_group_bind (group, property, target, target_property, flags);
  attach_group (holder, source, group, "source");
}
