#include "config.h"

#include "ui/tensor/sg-heat-map.h"

#include <math.h>

#include "ui/common/sg-job.h"
#include "ui/tensor/sg-tensor-style.h"

/* A larger slice is sampled. */
#define MAX_SIDE 384

/* Cells are square, unless that would leave a sliver. */
#define MIN_SIDE_SHOWN 48

/* With this much green, a cell needs black text. */
#define LIGHT_GREEN 0.6f

/* In pixels: the least that a NaN or an infinity covers, however small its cell. */
#define MIN_FLAW_SIZE 3.0

/* A pixel has the last of these that any of its cells holds. */
enum
{
  FLAW_NONE,
  FLAW_INFINITY,
  FLAW_NAN,
};

typedef struct
{
  SgTensor *tensor;
  SgGrid grid;
  guint8 *flaws;
} Scan;

struct _SgHeatMap
{
  GtkWidget parent_instance;

  SgTensor *tensor;
  SgGrid grid;
  SgTensorStatistics statistics;
  cairo_surface_t *image;
  guint8 *flaws; /* by pixel of the image, or NULL */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (SgHeatMap, sg_heat_map, GTK_TYPE_WIDGET)

static graphene_rect_t
get_area (SgHeatMap *self)
{
  float room_x = gtk_widget_get_width (GTK_WIDGET (self));
  float room_y = gtk_widget_get_height (GTK_WIDGET (self));
  float cell = MIN (room_x / self->grid.n_columns, room_y / self->grid.n_rows);
  float width = roundf (MAX (cell * self->grid.n_columns, MIN (MIN_SIDE_SHOWN, room_x)));
  float height = roundf (MAX (cell * self->grid.n_rows, MIN (MIN_SIDE_SHOWN, room_y)));

  return GRAPHENE_RECT_INIT (floorf ((room_x - width) / 2), floorf ((room_y - height) / 2), width,
                             height);
}

/* Says whether the number fits in its cell, and draws it there unless @snapshot is NULL. */
static gboolean
label_cell (SgHeatMap *self, GtkSnapshot *snapshot, const graphene_rect_t *area, gint64 cell)
{
  gint64 row = cell / self->grid.n_columns;
  gint64 column = cell % self->grid.n_columns;
  gint64 index = sg_grid_locate (&self->grid, row, column);
  float cell_width = area->size.width / self->grid.n_columns;
  float cell_height = area->size.height / self->grid.n_rows;
  float ink =
      sg_heat_color_of (&self->statistics, sg_tensor_get_double (self->tensor, index)).green <
      LIGHT_GREEN;
  g_autofree char *text = sg_format_brief_element (self->tensor, index);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (snapshot != NULL)
    {
      graphene_point_t corner = {
        roundf (area->origin.x + (column + 0.5f) * cell_width - width / 2.0f),
        roundf (area->origin.y + (row + 0.5f) * cell_height - height / 2.0f)
      };

      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &corner);
      gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ ink, ink, ink, 1 });
      gtk_snapshot_restore (snapshot);
    }

  return width < cell_width && height < cell_height;
}

/* All of them or none. */
static void
label_cells (SgHeatMap *self, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  gint64 n_cells = self->grid.n_rows * self->grid.n_columns;

  for (gint64 cell = 0; cell < n_cells; cell++)
    if (!label_cell (self, NULL, area, cell))
      return;

  for (gint64 cell = 0; cell < n_cells; cell++)
    label_cell (self, snapshot, area, cell);
}

/* In the image's coordinates. */
static void
draw_flaws (SgHeatMap *self, cairo_t *cr, guint8 flaw)
{
  int width = cairo_image_surface_get_width (self->image);
  int height = cairo_image_surface_get_height (self->image);
  GdkRGBA color = sg_heat_color_of (&self->statistics, flaw == FLAW_NAN ? NAN : INFINITY);
  double least_x = MIN_FLAW_SIZE, least_y = MIN_FLAW_SIZE;

  cairo_device_to_user_distance (cr, &least_x, &least_y);
  gdk_cairo_set_source_rgba (cr, &color);
  for (int y = 0; y < height; y++)
    {
      for (int x = 0; x < width; x++)
        {
          int start = x;

          while (x < width && self->flaws[y * width + x] == flaw)
            x++;
          if (x > start)
            cairo_rectangle (cr, MIN (start, width - least_x), MIN (y, height - least_y),
                             MAX (x - start, least_x), MAX (1, least_y));
        }
      cairo_fill (cr);
    }
}

static void
sg_heat_map_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SgHeatMap *self = SG_HEAT_MAP (widget);
  graphene_rect_t area;
  cairo_t *cr;

  if (self->image == NULL || self->job != NULL)
    return;

  area = get_area (self);
  cr = gtk_snapshot_append_cairo (snapshot, &area);
  cairo_translate (cr, area.origin.x, area.origin.y);
  cairo_scale (cr, MAX (area.size.width, 1) / cairo_image_surface_get_width (self->image),
               MAX (area.size.height, 1) / cairo_image_surface_get_height (self->image));
  cairo_set_source_surface (cr, self->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  for (guint8 flaw = FLAW_INFINITY; self->flaws != NULL && flaw <= FLAW_NAN; flaw++)
    draw_flaws (self, cr, flaw);
  cairo_destroy (cr);

  label_cells (self, snapshot, &area);
}

static gboolean
sg_heat_map_query_tooltip (GtkWidget *widget,
                           int x,
                           int y,
                           gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
  SgHeatMap *self = SG_HEAT_MAP (widget);
  graphene_rect_t area;
  double across, down;

  if (self->tensor == NULL)
    return FALSE;

  area = get_area (self);
  across = (x + 0.5 - area.origin.x) / area.size.width;
  down = (y + 0.5 - area.origin.y) / area.size.height;
  if (!(across >= 0 && across < 1 && down >= 0 && down < 1))
    return FALSE;

  sg_tooltip_set_element (tooltip, self->tensor,
                          sg_grid_locate (&self->grid, (gint64) (down * self->grid.n_rows),
                                          (gint64) (across * self->grid.n_columns)));
  return TRUE;
}

static void
sg_heat_map_finalize (GObject *object)
{
  sg_heat_map_clear (SG_HEAT_MAP (object));

  G_OBJECT_CLASS (sg_heat_map_parent_class)->finalize (object);
}

static void
sg_heat_map_class_init (SgHeatMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sg_heat_map_finalize;
  widget_class->snapshot = sg_heat_map_snapshot;
  widget_class->query_tooltip = sg_heat_map_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sg_heat_map_init (SgHeatMap *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

static cairo_surface_t *
paint (const SgTensor *tensor, const SgGrid *grid, const SgTensorStatistics *statistics)
{
  int width = MIN (grid->n_columns, MAX_SIDE);
  int height = MIN (grid->n_rows, MAX_SIDE);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);

  for (int y = 0; y < height; y++)
    {
      guint32 *pixels = (guint32 *) (cairo_image_surface_get_data (image) +
                                     y * cairo_image_surface_get_stride (image));

      for (int x = 0; x < width; x++)
        {
          gint64 index =
              sg_grid_locate (grid, y * grid->n_rows / height, x * grid->n_columns / width);
          GdkRGBA color = sg_heat_color_of (statistics, sg_tensor_get_double (tensor, index));

          pixels[x] = (guint32) (color.red * 255) << 16 | (guint32) (color.green * 255) << 8 |
                      (guint32) (color.blue * 255);
        }
    }

  cairo_surface_mark_dirty (image);
  return image;
}

static void
scan_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Scan *scan = data;
  const SgGrid *grid = &scan->grid;
  gint64 width = MIN (grid->n_columns, MAX_SIDE);
  gint64 height = MIN (grid->n_rows, MAX_SIDE);

  scan->flaws = g_malloc0 (width * height);
  for (gint64 row = 0; row < grid->n_rows && !g_cancellable_is_cancelled (cancellable); row++)
    for (gint64 column = 0; column < grid->n_columns; column++)
      {
        double number = sg_tensor_get_double (scan->tensor, sg_grid_locate (grid, row, column));
        guint8 *flaw;

        if (isfinite (number))
          continue;

        flaw = &scan->flaws[row * height / grid->n_rows * width + column * width / grid->n_columns];
        *flaw = MAX (*flaw, isnan (number) ? FLAW_NAN : FLAW_INFINITY);
      }
}

static void
finish_scan (gpointer owner, gpointer data, const GError *error)
{
  SG_HEAT_MAP (owner)->flaws = g_steal_pointer (&((Scan *) data)->flaws);
  gtk_widget_queue_draw (owner);
}

static void
free_scan (gpointer data)
{
  Scan *scan = data;

  g_object_unref (scan->tensor);
  g_free (scan->flaws);
  g_free (scan);
}

void
sg_heat_map_show (SgHeatMap *self,
                  SgTensor *tensor,
                  SgGrid grid,
                  const SgTensorStatistics *statistics)
{
  static const SgJobType scan = { scan_worker, finish_scan, free_scan };

  /* A vector lies on its side. */
  if (grid.n_columns == 1)
    grid = (SgGrid){ grid.start, .n_rows = 1, .n_columns = grid.n_rows,
                     .column_stride = grid.row_stride };

  sg_heat_map_clear (self);
  self->tensor = g_object_ref (tensor);
  self->grid = grid;
  self->statistics = *statistics;
  self->image = paint (tensor, &grid, statistics);
  if (statistics->n_nans + statistics->n_infinities > 0)
    sg_job_start (&self->job, &scan, self,
                  g_memdup2 (&(Scan){ g_object_ref (tensor), grid }, sizeof (Scan)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sg_heat_map_clear (SgHeatMap *self)
{
  sg_job_cancel (&self->job);
  g_clear_pointer (&self->flaws, g_free);
  g_clear_object (&self->tensor);
  g_clear_pointer (&self->image, cairo_surface_destroy);
}
