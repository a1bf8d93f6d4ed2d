#include "config.h"

#include "ui/window/sg-split.h"

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgSplit
{
  GtkWidget parent_instance;

  char *key;
  double max_share; /* of the whole, unless the user drags it wider */
  int size;
  int length;
  gboolean is_allocating;
};

enum
{
  PROP_KEY = 1,
  PROP_MAX_SHARE,
};

G_DEFINE_FINAL_TYPE (SgSplit, sg_split, GTK_TYPE_WIDGET)

static GtkPaned *
get_paned (SgSplit *self)
{
  return GTK_PANED (gtk_widget_get_first_child (GTK_WIDGET (self)));
}

/* From a size to a position, or back. */
static int
convert (SgSplit *self, int value)
{
  return gtk_paned_get_resize_start_child (get_paned (self)) ? self->length - value : value;
}

static void
moved_cb (SgSplit *self)
{
  if (self->is_allocating || self->length == 0)
    return;

  self->size = convert (self, gtk_paned_get_position (get_paned (self)));
  self->max_share = MAX (self->max_share, MIN ((double) self->size / self->length, 1));
}

static void
sg_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SgSplit *self = SG_SPLIT (widget);
  GtkPaned *paned = get_paned (self);
  gboolean is_wide =
      gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_HORIZONTAL;
  int size, position, least, most;

  self->length = is_wide ? width : height;
  size = MIN (self->size, (int) (self->length * self->max_share + 0.5));

  self->is_allocating = TRUE;
  gtk_widget_allocate (GTK_WIDGET (paned), width, height, baseline, NULL);

  /* Only now does the paned know its range. Setting a position asks for another frame, so one that
   * cannot be reached must not be set again and again. */
  g_object_get (paned, "min-position", &least, "max-position", &most, NULL);
  position = CLAMP (convert (self, size), least, most);
  if (position != gtk_paned_get_position (paned))
    {
      gtk_paned_set_position (paned, position);
      gtk_widget_measure (GTK_WIDGET (paned), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                          NULL);
      gtk_widget_allocate (GTK_WIDGET (paned), width, height, baseline, NULL);
    }

  self->is_allocating = FALSE;
}

static void
sg_split_measure (GtkWidget *widget,
                  GtkOrientation orientation,
                  int for_size,
                  int *minimum,
                  int *natural,
                  int *minimum_baseline,
                  int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
sg_split_map (GtkWidget *widget)
{
  SgSplit *self = SG_SPLIT (widget);

  sg_connect (get_paned (self), "notify::position", moved_cb, self);
  GTK_WIDGET_CLASS (sg_split_parent_class)->map (widget);
}

static void
sg_split_unmap (GtkWidget *widget)
{
  SgSplit *self = SG_SPLIT (widget);

  g_signal_handlers_disconnect_by_data (get_paned (self), self);
  g_settings_set_int (sg_settings_get (), self->key, self->size);
  GTK_WIDGET_CLASS (sg_split_parent_class)->unmap (widget);
}

static void
sg_split_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SgSplit *self = SG_SPLIT (object);

  if (id == PROP_KEY)
    {
      g_free (self->key);
      self->key = g_value_dup_string (value);
      self->size = g_settings_get_int (sg_settings_get (), self->key);
    }
  else
    self->max_share = g_value_get_double (value);
}

static void
sg_split_dispose (GObject *object)
{
  if (gtk_widget_get_first_child (GTK_WIDGET (object)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (object)));
  g_clear_pointer (&SG_SPLIT (object)->key, g_free);

  G_OBJECT_CLASS (sg_split_parent_class)->dispose (object);
}

static void
sg_split_class_init (SgSplitClass *klass)
{
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = sg_split_dispose;
  object_class->set_property = sg_split_set_property;
  widget_class->map = sg_split_map;
  widget_class->measure = sg_split_measure;
  widget_class->size_allocate = sg_split_size_allocate;
  widget_class->unmap = sg_split_unmap;

  g_object_class_install_property (object_class, PROP_KEY,
                                   g_param_spec_string ("key", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_MAX_SHARE,
                                   g_param_spec_double ("max-share", NULL, NULL, 0, 1, 1, flags));
}

static void
sg_split_init (SgSplit *self)
{
  self->max_share = 1;
}
