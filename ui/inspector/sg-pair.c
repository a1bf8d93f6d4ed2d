#include "config.h"

#include "ui/inspector/sg-pair.h"

#define KEY_SHARE 0.43
#define GAP 6
#define LEAST_WIDTH 180

struct _SgPair
{
  GtkWidget parent_instance;

  GtkWidget *key;
  GtkWidget *value;
  GtkWidget *button;
  gboolean is_stacked;
};

G_DEFINE_FINAL_TYPE (SgPair, sg_pair, GTK_TYPE_WIDGET)

static int
measure_least (GtkWidget *widget, GtkOrientation orientation, int for_size)
{
  int least = 0;

  if (widget != NULL)
    gtk_widget_measure (widget, orientation, for_size, &least, NULL, NULL, NULL);

  return least;
}

static GdkRectangle
place_value (SgPair *self, int width)
{
  GdkRectangle place = { 0 };

  if (self->key != NULL && self->is_stacked)
    place.y = measure_least (self->key, GTK_ORIENTATION_VERTICAL, -1);
  else if (self->key != NULL)
    place.x = (int) (width * KEY_SHARE) + GAP;

  /* Below a key, the button is out of the value's way. */
  place.width = width - place.x -
                (place.y > 0 ? 0 : measure_least (self->button, GTK_ORIENTATION_HORIZONTAL, -1));
  place.width = MAX (place.width, measure_least (self->value, GTK_ORIENTATION_HORIZONTAL, -1));
  place.height = measure_least (self->value, GTK_ORIENTATION_VERTICAL, place.width);

  return place;
}

static void
sg_pair_measure (GtkWidget *widget,
                 GtkOrientation orientation,
                 int for_size,
                 int *minimum,
                 int *natural,
                 int *minimum_baseline,
                 int *natural_baseline)
{
  SgPair *self = SG_PAIR (widget);
  GdkRectangle value;

  *minimum = *natural = LEAST_WIDTH;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  value = place_value (self, for_size >= 0 ? for_size : G_MAXINT16);
  *minimum = *natural =
      MAX (value.y + value.height, measure_least (self->button, GTK_ORIENTATION_VERTICAL, -1));
}

static void
place_at_top (SgPair *self, GtkWidget *child, GdkRectangle place)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  if (child == NULL)
    return;

  place.height = MAX (place.height, measure_least (child, GTK_ORIENTATION_VERTICAL, place.width));
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    place.x = width - place.x - place.width;
  gtk_widget_size_allocate (child, &place, -1);
}

static void
sg_pair_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SgPair *self = SG_PAIR (widget);
  int button_width = measure_least (self->button, GTK_ORIENTATION_HORIZONTAL, -1);

  place_at_top (
      self, self->key,
      (GdkRectangle){ 0, 0, self->is_stacked ? width - button_width : (int) (width * KEY_SHARE) });
  place_at_top (self, self->value, place_value (self, width));
  place_at_top (self, self->button, (GdkRectangle){ width - button_width, 0, button_width });
}

static GtkSizeRequestMode
sg_pair_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
sg_pair_dispose (GObject *object)
{
  SgPair *self = SG_PAIR (object);

  g_clear_pointer (&self->key, gtk_widget_unparent);
  g_clear_pointer (&self->value, gtk_widget_unparent);
  g_clear_pointer (&self->button, gtk_widget_unparent);

  G_OBJECT_CLASS (sg_pair_parent_class)->dispose (object);
}

static void
sg_pair_class_init (SgPairClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_pair_dispose;
  widget_class->get_request_mode = sg_pair_get_request_mode;
  widget_class->measure = sg_pair_measure;
  widget_class->size_allocate = sg_pair_size_allocate;
}

static void
sg_pair_init (SgPair *self)
{
}

GtkWidget *
sg_pair_new (GtkWidget *key, GtkWidget *value, GtkWidget *button, gboolean is_stacked)
{
  SgPair *self = g_object_new (SG_TYPE_PAIR, NULL);
  GtkWidget *children[] = { key, value, button };

  self->key = key;
  self->value = value;
  self->button = button;
  self->is_stacked = is_stacked;

  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    if (children[i] != NULL)
      gtk_widget_set_parent (children[i], GTK_WIDGET (self));

  return GTK_WIDGET (self);
}
