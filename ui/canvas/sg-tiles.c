#include "config.h"

#include "ui/canvas/sg-tiles.h"

#include <math.h>

#include "layout/paint/sg-painter.h"

/* In device pixels. */
#define TILE_SIZE 256

/* The rings of tiles around the viewport that are painted ahead, and that are kept. */
#define RINGS_AHEAD 1
#define RINGS_KEPT 2

typedef struct
{
  gint64 column;
  gint64 row;
  GdkTexture *texture;
} Tile;

/* The first and last columns and rows. */
typedef struct
{
  gint64 left;
  gint64 top;
  gint64 right;
  gint64 bottom;
} Range;

/* All that the pixels depend on. */
typedef struct
{
  SgScene *scene;
  SgStyle style;
  guint version;
  double zoom; /* to device pixels */
} Picture;

typedef struct
{
  Picture picture;
  GArray *tiles;
  SgPainter *painter; /* lent to one job at a time */
} Job;

struct _SgTiles
{
  GtkWidget *widget;
  Picture wanted;
  SgPainter *painter;
  GCancellable *cancellable;
  gboolean is_ready;

  Picture shown;
  SgViewport shown_viewport;
  GHashTable *tiles;
};

static Picture
copy_picture (const Picture *picture)
{
  Picture copy = *picture;

  if (copy.scene != NULL)
    sg_scene_ref (copy.scene);
  copy.style.overlays = sg_overlays_copy (&picture->style.overlays);

  return copy;
}

static void
clear_picture (Picture *picture)
{
  g_clear_pointer (&picture->scene, sg_scene_unref);
  sg_overlays_clear (&picture->style.overlays);
}

static gboolean
pictures_equal (const Picture *a, const Picture *b)
{
  return a->version == b->version && a->zoom == b->zoom;
}

static guint
hash_tile (gconstpointer data)
{
  const Tile *tile = data;

  return (guint) (tile->column * 1021 + tile->row);
}

static gboolean
tiles_equal (gconstpointer left, gconstpointer right)
{
  const Tile *a = left, *b = right;

  return a->column == b->column && a->row == b->row;
}

static void
clear_tile (gpointer data)
{
  g_clear_object (&((Tile *) data)->texture);
}

static void
free_tile (gpointer data)
{
  clear_tile (data);
  g_free (data);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  clear_picture (&job->picture);
  g_array_unref (job->tiles);
  g_clear_pointer (&job->painter, sg_painter_free);
  g_free (job);
}

SgTiles *
sg_tiles_new (GtkWidget *widget)
{
  SgTiles *self = g_new0 (SgTiles, 1);

  self->widget = widget;
  self->painter = sg_painter_new ();
  self->cancellable = g_cancellable_new ();
  self->tiles = g_hash_table_new_full (hash_tile, tiles_equal, free_tile, NULL);

  return self;
}

void
sg_tiles_free (SgTiles *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  clear_picture (&self->wanted);
  clear_picture (&self->shown);
  g_clear_pointer (&self->painter, sg_painter_free);
  g_hash_table_unref (self->tiles);
  g_free (self);
}

void
sg_tiles_set_picture (SgTiles *self, SgScene *scene, const SgStyle *style)
{
  Picture picture = { NULL, { style->palette }, self->wanted.version + 1 };

  if (scene != NULL)
    {
      picture.scene = sg_scene_ref (scene);
      picture.style = *style;
      picture.style.overlays = sg_scene_project (scene, &style->overlays);
    }

  clear_picture (&self->wanted);
  self->wanted = picture;
  self->is_ready = FALSE;

  if (scene == NULL)
    {
      clear_picture (&self->shown);
      g_hash_table_remove_all (self->tiles);
    }

  gtk_widget_queue_draw (self->widget);
}

GdkTexture *
sg_texture_from_image (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);
  g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (
      pixels, stride * height, (GDestroyNotify) cairo_surface_destroy, image);

  /* Cairo leaves the spare byte undefined, and GDK reads it as alpha. */
  for (gsize i = 0; i < stride / sizeof *pixels * height; i++)
    pixels[i] |= 0xff000000;

  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 bytes, stride);
}

static void
paint_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  for (guint i = 0; i < job->tiles->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Tile *tile = &g_array_index (job->tiles, Tile, i);
      cairo_surface_t *image =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, TILE_SIZE, TILE_SIZE);

      sg_painter_paint_image (job->painter, image, job->picture.scene, &job->picture.style,
                              job->picture.zoom, (double) tile->column * TILE_SIZE,
                              (double) tile->row * TILE_SIZE);
      tile->texture = sg_texture_from_image (image);
    }

  g_task_return_boolean (task, TRUE);
}

static void
painted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SgTiles *self = user_data;
  Job *job = g_task_get_task_data (G_TASK (result));

  /* It is cancelled only by being freed. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  self->painter = g_steal_pointer (&job->painter);
  gtk_widget_queue_draw (self->widget);
  if (job->picture.scene != self->wanted.scene)
    return;

  if (!pictures_equal (&job->picture, &self->shown))
    {
      clear_picture (&self->shown);
      self->shown = copy_picture (&job->picture);
      g_hash_table_remove_all (self->tiles);
    }

  for (guint i = 0; i < job->tiles->len; i++)
    {
      Tile *tile = g_memdup2 (&g_array_index (job->tiles, Tile, i), sizeof *tile);

      g_object_ref (tile->texture);
      g_hash_table_add (self->tiles, tile);
    }
}

static Range
find_range (const SgTiles *self, const SgViewport *viewport, int n_rings)
{
  double step = (double) TILE_SIZE / gtk_widget_get_scale_factor (self->widget);

  return (Range){
    (gint64) floor (viewport->offset.x / step) - n_rings,
    (gint64) floor (viewport->offset.y / step) - n_rings,
    (gint64) floor ((viewport->offset.x + gtk_widget_get_width (self->widget)) / step) + n_rings,
    (gint64) floor ((viewport->offset.y + gtk_widget_get_height (self->widget)) / step) + n_rings,
  };
}

/* Says whether any tile was missing. */
static gboolean
request_range (SgTiles *self, Range range)
{
  gboolean is_shown = pictures_equal (&self->shown, &self->wanted);
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_autoptr (GTask) task = NULL;
  Job *job;

  g_array_set_clear_func (missing, clear_tile);
  for (Tile tile = { .row = range.top }; tile.row <= range.bottom; tile.row++)
    for (tile.column = range.left; tile.column <= range.right; tile.column++)
      if (!is_shown || !g_hash_table_contains (self->tiles, &tile))
        g_array_append_val (missing, tile);

  if (missing->len == 0 || self->painter == NULL)
    return missing->len > 0;

  job = g_new (Job, 1);
  *job = (Job){ copy_picture (&self->wanted), g_steal_pointer (&missing),
                g_steal_pointer (&self->painter) };

  task = g_task_new (NULL, self->cancellable, painted_cb, self);
  g_task_set_priority (task, G_PRIORITY_HIGH);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, paint_worker);

  return TRUE;
}

static gboolean
is_outside (gpointer key, gpointer value, gpointer user_data)
{
  const Tile *tile = key;
  const Range *range = user_data;

  return tile->column < range->left || tile->column > range->right || tile->row < range->top ||
         tile->row > range->bottom;
}

static void
append_tiles (SgTiles *self, GtkSnapshot *snapshot)
{
  const SgViewport *viewport = &self->shown_viewport;
  double side = TILE_SIZE * viewport->zoom / self->shown.zoom;
  double scale = gtk_widget_get_scale_factor (self->widget);
  graphene_rect_t visible = GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (self->widget),
                                                gtk_widget_get_height (self->widget));
  GHashTableIter iter;
  const Tile *tile;

  g_hash_table_iter_init (&iter, self->tiles);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tile, NULL))
    {
      /* On whole device pixels, so that nothing blurs and no seam shows. */
      double x = (double) tile->column * side - viewport->offset.x;
      double y = (double) tile->row * side - viewport->offset.y;
      double left = round (x * scale) / scale, top = round (y * scale) / scale;
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT (left, top, round ((x + side) * scale) / scale - left,
                              round ((y + side) * scale) / scale - top);

      if (graphene_rect_intersection (&bounds, &visible, NULL))
        gtk_snapshot_append_texture (snapshot, tile->texture, &bounds);
    }
}

void
sg_tiles_snapshot (SgTiles *self, GtkSnapshot *snapshot, const SgViewport *viewport)
{
  if (self->wanted.scene == NULL)
    return;

  self->wanted.zoom = viewport->zoom * gtk_widget_get_scale_factor (self->widget);
  self->is_ready = !request_range (self, find_range (self, viewport, 0));

  if (self->is_ready)
    {
      Range kept = find_range (self, viewport, RINGS_KEPT);

      g_hash_table_foreach_remove (self->tiles, is_outside, &kept);
      request_range (self, find_range (self, viewport, RINGS_AHEAD));
    }

  /* An earlier scene stays where it was. */
  if (self->shown.scene == self->wanted.scene)
    self->shown_viewport = *viewport;
  if (self->shown.scene != NULL)
    append_tiles (self, snapshot);
}

gboolean
sg_tiles_are_ready (const SgTiles *self)
{
  return self->is_ready;
}
