#include "config.h"

#include "ui/tensor/sg-value-table.h"

#include <math.h>

#include "ui/common/sg-widgets.h"
#include "ui/tensor/sg-tensor-style.h"

#define PADDING_X 5
#define PADDING_Y 2
#define WIDEST_FLOAT "-8.8888e-88"

/* Rows are the vertical axis, and columns the horizontal one. */
typedef struct
{
  GtkAdjustment *adjustment;
  gint64 n_cells;
  int cell_size;
  int header_size;
} Axis;

struct _SgValueTable
{
  GtkWidget parent_instance;

  SgTensor *tensor;
  SgGrid grid;
  SgTensorStatistics statistics;
  Axis axes[2]; /* by GtkOrientation */
  gint64 goal;  /* the element to scroll to once there is room, or -1 */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (SgValueTable,
                               sg_value_table,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static gint64
axis_find_cell (const Axis *self, double coordinate)
{
  return (gint64) floor (
      (gtk_adjustment_get_value (self->adjustment) + coordinate - self->header_size) /
      self->cell_size);
}

static float
axis_place_cell (const Axis *self, gint64 cell)
{
  return (double) cell * self->cell_size - round (gtk_adjustment_get_value (self->adjustment)) +
         self->header_size;
}

static void
axis_configure (Axis *self, gint64 n_cells, int cell_size, int header_size, int room)
{
  double length = MAX ((double) n_cells * cell_size + header_size, room);

  *self = (Axis){ self->adjustment, n_cells, cell_size, header_size };
  gtk_adjustment_configure (self->adjustment,
                            MIN (gtk_adjustment_get_value (self->adjustment), length - room), 0,
                            length, cell_size, MAX (room - header_size, 0), room);
}

static void
axis_scroll_to (Axis *self, gint64 cell)
{
  gtk_adjustment_set_value (self->adjustment, (double) cell * self->cell_size);
}

/* Takes @text. */
static graphene_size_t
measure_cell (SgValueTable *self, char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width, height;

  g_free (text);
  pango_layout_get_pixel_size (layout, &width, &height);
  return GRAPHENE_SIZE_INIT (width + 2 * PADDING_X, height + 2 * PADDING_Y);
}

static char *
format_index (gint64 index)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT, index);
}

static float
measure_column (SgValueTable *self)
{
  const SgTensor *tensor = self->tensor;
  float header, least, greatest;

  if (sg_element_type_get_kind (tensor->type) == SG_KIND_FLOAT)
    return measure_cell (self, g_strdup (WIDEST_FLOAT)).width;

  header = measure_cell (self, format_index (self->grid.n_columns)).width;
  least =
      measure_cell (self, sg_format_brief_element (tensor, self->statistics.minimum_index)).width;
  greatest =
      measure_cell (self, sg_format_brief_element (tensor, self->statistics.maximum_index)).width;
  return MAX (header, MAX (least, greatest)) + PADDING_X;
}

static void
sg_value_table_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SgValueTable *self = SG_VALUE_TABLE (widget);
  graphene_size_t header;

  if (self->tensor == NULL)
    return;

  header = measure_cell (self, format_index (self->grid.n_rows));
  axis_configure (&self->axes[GTK_ORIENTATION_HORIZONTAL], self->grid.n_columns,
                  measure_column (self), header.width, width);
  axis_configure (&self->axes[GTK_ORIENTATION_VERTICAL], self->grid.n_rows, header.height,
                  self->grid.n_columns > 1 ? header.height : 0, height);

  if (self->goal >= 0)
    {
      gint64 offset = self->goal - self->grid.start;
      gint64 row_stride = MAX (self->grid.row_stride, 1);

      axis_scroll_to (&self->axes[GTK_ORIENTATION_VERTICAL], offset / row_stride);
      axis_scroll_to (&self->axes[GTK_ORIENTATION_HORIZONTAL],
                      offset % row_stride / MAX (self->grid.column_stride, 1));
      self->goal = -1;
    }
}

/* Takes @text, and ends it at @right. */
static void
draw_text (GtkSnapshot *snapshot,
           PangoLayout *layout,
           char *text,
           float right,
           float top,
           GdkRGBA ink)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (right - PADDING_X - width, top + PADDING_Y));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
  g_free (text);
}

static void
draw_row (SgValueTable *self, GtkSnapshot *snapshot, PangoLayout *layout, gint64 row, float top)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const Axis *across = &self->axes[GTK_ORIENTATION_HORIZONTAL];
  float width = gtk_widget_get_width (widget);
  gint64 last = MIN (axis_find_cell (across, width), across->n_cells - 1);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (across->header_size, 0, width,
                                                         gtk_widget_get_height (widget)));
  for (gint64 column = axis_find_cell (across, across->header_size); column <= last; column++)
    {
      gint64 index = sg_grid_locate (&self->grid, MAX (row, 0), column);
      double number = sg_tensor_get_double (self->tensor, index);
      float right = axis_place_cell (across, column + 1);

      if (row < 0)
        draw_text (snapshot, layout, format_index (column), right, top,
                   sg_widget_get_ink (widget, 0.55f));
      else
        draw_text (snapshot, layout, sg_format_brief_element (self->tensor, index), right, top,
                   isfinite (number) ? sg_widget_get_ink (widget, 1)
                                     : sg_heat_color_of (&self->statistics, number));
    }
  gtk_snapshot_pop (snapshot);
}

static void
sg_value_table_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SgValueTable *self = SG_VALUE_TABLE (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  const Axis *down = &self->axes[GTK_ORIENTATION_VERTICAL];
  float width = gtk_widget_get_width (widget);
  float height = gtk_widget_get_height (widget);
  GdkRGBA stripe = sg_widget_get_ink (widget, 0.05f);
  gint64 last;

  if (down->n_cells == 0)
    return;

  if (down->header_size > 0)
    draw_row (self, snapshot, layout, -1, 0);

  last = MIN (axis_find_cell (down, height), down->n_cells - 1);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, down->header_size, width, height));
  for (gint64 row = axis_find_cell (down, down->header_size); row <= last; row++)
    {
      float top = axis_place_cell (down, row);

      if (row % 2 == 0)
        gtk_snapshot_append_color (snapshot, &stripe,
                                   &GRAPHENE_RECT_INIT (0, top, width, down->cell_size));
      draw_text (snapshot, layout, format_index (row),
                 self->axes[GTK_ORIENTATION_HORIZONTAL].header_size, top,
                 sg_widget_get_ink (widget, 0.55f));
      draw_row (self, snapshot, layout, row, top);
    }
  gtk_snapshot_pop (snapshot);
}

static gboolean
sg_value_table_query_tooltip (GtkWidget *widget,
                              int x,
                              int y,
                              gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  SgValueTable *self = SG_VALUE_TABLE (widget);
  const int point[] = { x, y };
  gint64 cell[2];

  for (guint i = 0; i < G_N_ELEMENTS (cell); i++)
    {
      if (self->axes[i].n_cells == 0 || point[i] < self->axes[i].header_size)
        return FALSE;

      cell[i] = axis_find_cell (&self->axes[i], point[i]);
      if (cell[i] >= self->axes[i].n_cells)
        return FALSE;
    }

  sg_tooltip_set_element (tooltip, self->tensor, sg_grid_locate (&self->grid, cell[1], cell[0]));
  return TRUE;
}

static void
scroll_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SgValueTable *self = SG_VALUE_TABLE (widget);
  int orientation, n_cells;
  const Axis *axis;

  g_variant_get (parameter, "(ii)", &orientation, &n_cells);
  axis = &self->axes[orientation];
  gtk_adjustment_set_value (axis->adjustment, gtk_adjustment_get_value (axis->adjustment) +
                                                  n_cells * axis->cell_size);
}

static void
sg_value_table_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, SG_VALUE_TABLE (object)->axes[id - PROP_HADJUSTMENT].adjustment);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
sg_value_table_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  Axis *axis;

  if (id > PROP_VADJUSTMENT || g_value_get_object (value) == NULL)
    return;

  axis = &SG_VALUE_TABLE (object)->axes[id - PROP_HADJUSTMENT];
  if (g_set_object (&axis->adjustment, g_value_get_object (value)))
    sg_connect (axis->adjustment, "value-changed", gtk_widget_queue_draw, object);
}

static void
sg_value_table_finalize (GObject *object)
{
  SgValueTable *self = SG_VALUE_TABLE (object);

  sg_value_table_clear (self);
  for (guint i = 0; i < G_N_ELEMENTS (self->axes); i++)
    g_clear_object (&self->axes[i].adjustment);

  G_OBJECT_CLASS (sg_value_table_parent_class)->finalize (object);
}

static void
sg_value_table_class_init (SgValueTableClass *klass)
{
  static const guint keys[2][2] = { { GDK_KEY_Left, GDK_KEY_Right }, { GDK_KEY_Up, GDK_KEY_Down } };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = sg_value_table_get_property;
  object_class->set_property = sg_value_table_set_property;
  object_class->finalize = sg_value_table_finalize;
  widget_class->size_allocate = sg_value_table_size_allocate;
  widget_class->snapshot = sg_value_table_snapshot;
  widget_class->query_tooltip = sg_value_table_query_tooltip;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TABLE);
  gtk_widget_class_install_action (widget_class, "table.scroll", "(ii)", scroll_action);
  for (int orientation = 0; orientation < 2; orientation++)
    for (int forward = 0; forward < 2; forward++)
      gtk_widget_class_add_binding_action (widget_class, keys[orientation][forward], 0,
                                           "table.scroll", "(ii)", orientation, forward ? 1 : -1);
}

static void
sg_value_table_init (SgValueTable *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
sg_value_table_show (SgValueTable *self,
                     SgTensor *tensor,
                     SgGrid grid,
                     const SgTensorStatistics *statistics)
{
  sg_value_table_clear (self);
  self->tensor = g_object_ref (tensor);
  self->grid = grid;
  self->statistics = *statistics;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
sg_value_table_reveal (SgValueTable *self, gint64 index)
{
  self->goal = index;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
sg_value_table_clear (SgValueTable *self)
{
  self->goal = -1;
  g_clear_object (&self->tensor);
  for (guint i = 0; i < G_N_ELEMENTS (self->axes); i++)
    self->axes[i].n_cells = 0;
}
