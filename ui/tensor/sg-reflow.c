#include "config.h"

#include "ui/tensor/sg-reflow.h"

#define SPACING 12

struct _SgReflow
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (SgReflow, sg_reflow, GTK_TYPE_WIDGET)

static int
get_minimum (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int minimum;

  gtk_widget_measure (child, orientation, for_size, &minimum, NULL, NULL, NULL);
  return minimum;
}

/* Gives the children's places in @width, each as low as it can be. */
static void
arrange (GtkWidget *widget, int width, GdkRectangle places[2])
{
  GtkWidget *first = gtk_widget_get_first_child (widget);
  GtkWidget *second = gtk_widget_get_last_child (widget);
  int indent = get_minimum (first, GTK_ORIENTATION_HORIZONTAL, -1) + SPACING;
  gboolean is_beside = gtk_widget_get_visible (second) &&
                       indent + get_minimum (second, GTK_ORIENTATION_HORIZONTAL, -1) <= width;

  places[0] = (GdkRectangle){ .width = is_beside ? indent - SPACING : width };
  places[0].height = get_minimum (first, GTK_ORIENTATION_VERTICAL, places[0].width);

  places[1] = is_beside ? (GdkRectangle){ .x = indent, .width = width - indent }
                        : (GdkRectangle){ .y = places[0].height + SPACING, .width = width };
  places[1].height = get_minimum (second, GTK_ORIENTATION_VERTICAL, places[1].width);
}

static GtkSizeRequestMode
sg_reflow_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
sg_reflow_measure (GtkWidget *widget,
                   GtkOrientation orientation,
                   int for_size,
                   int *minimum,
                   int *natural,
                   int *minimum_baseline,
                   int *natural_baseline)
{
  int first = get_minimum (gtk_widget_get_first_child (widget), GTK_ORIENTATION_HORIZONTAL, -1);
  int second = get_minimum (gtk_widget_get_last_child (widget), GTK_ORIENTATION_HORIZONTAL, -1);
  GdkRectangle places[2];

  *minimum = MAX (first, second);
  *natural = first + SPACING + second;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  arrange (widget, for_size >= 0 ? MAX (for_size, *minimum) : *natural, places);
  *minimum = *natural = MAX (places[0].height, places[1].y + places[1].height);
}

static void
sg_reflow_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GdkRectangle places[2];

  arrange (widget, width, places);
  places[1].height = MAX (places[1].height, height - places[1].y);
  if (places[1].y == 0)
    places[0].height = MAX (places[0].height, height);

  gtk_widget_size_allocate (gtk_widget_get_first_child (widget), &places[0], -1);
  if (gtk_widget_get_visible (gtk_widget_get_last_child (widget)))
    gtk_widget_size_allocate (gtk_widget_get_last_child (widget), &places[1], -1);
}

static void
sg_reflow_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (sg_reflow_parent_class)->dispose (object);
}

static void
sg_reflow_class_init (SgReflowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_reflow_dispose;
  widget_class->get_request_mode = sg_reflow_get_request_mode;
  widget_class->measure = sg_reflow_measure;
  widget_class->size_allocate = sg_reflow_size_allocate;
}

static void
sg_reflow_init (SgReflow *self)
{
}
