#include "config.h"

#include "ui/canvas/sg-tiles.h"

#include <math.h>
#include <string.h>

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
  guint node; /* or SG_NONE */
  Range range;
  SgRect pixels;       /* the part of the range that the texture covers */
  GdkTexture *texture; /* or NULL */
} Hover;

typedef struct
{
  Picture picture;
  GArray *tiles;
  Hover hover;
  SgPainter *painter; /* lent to one job at a time */
} Job;

struct _SgTiles
{
  GtkWidget *widget;
  Picture wanted;
  guint hovered_node;
  SgPainter *painter;
  GCancellable *cancellable;
  gboolean is_ready;
  guint n_painted;

  Picture shown;
  SgViewport shown_viewport;
  GHashTable *tiles;
  Hover hover;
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
clear_hover (Hover *hover)
{
  hover->node = SG_NONE;
  g_clear_object (&hover->texture);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  clear_picture (&job->picture);
  g_array_unref (job->tiles);
  clear_hover (&job->hover);
  g_clear_pointer (&job->painter, sg_painter_free);
  g_free (job);
}

SgTiles *
sg_tiles_new (GtkWidget *widget)
{
  SgTiles *self = g_new0 (SgTiles, 1);

  self->widget = widget;
  self->hovered_node = self->hover.node = SG_NONE;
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
  clear_hover (&self->hover);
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

  if (scene != self->wanted.scene)
    sg_tiles_set_hovered_node (self, SG_NONE);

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

void
sg_tiles_set_hovered_node (SgTiles *self, guint node)
{
  if (node == self->hovered_node)
    return;

  self->hovered_node = node;
  self->is_ready = FALSE;
  if (node == SG_NONE)
    clear_hover (&self->hover);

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
  if (cairo_image_surface_get_format (image) == CAIRO_FORMAT_RGB24)
    for (gsize i = 0; i < stride / sizeof *pixels * height; i++)
      pixels[i] |= 0xff000000;

  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 bytes, stride);
}

static void
paint_hover (Job *job)
{
  Hover *hover = &job->hover;
  const Range *range = &hover->range;
  SgStyle style = job->picture.style;
  cairo_surface_t *image;

  style.hovered_node = hover->node;
  hover->pixels = (SgRect){ (double) range->left * TILE_SIZE, (double) range->top * TILE_SIZE,
                            (double) (range->right + 1 - range->left) * TILE_SIZE,
                            (double) (range->bottom + 1 - range->top) * TILE_SIZE };
  image = sg_painter_paint_hover (job->painter, job->picture.scene, &style, job->picture.zoom,
                                  &hover->pixels);
  if (image != NULL)
    hover->texture = sg_texture_from_image (image);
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

  if (job->hover.node != SG_NONE)
    paint_hover (job);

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
  self->n_painted += job->tiles->len;
  gtk_widget_queue_draw (self->widget);
  if (job->picture.scene != self->wanted.scene)
    return;

  if (!pictures_equal (&job->picture, &self->shown))
    {
      clear_picture (&self->shown);
      self->shown = copy_picture (&job->picture);
      g_hash_table_remove_all (self->tiles);
      clear_hover (&self->hover);
    }

  if (job->hover.node != SG_NONE && self->hovered_node != SG_NONE)
    {
      clear_hover (&self->hover);
      self->hover = job->hover;
      job->hover.texture = NULL;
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

/* Says whether anything was missing. @hovered_node may be SG_NONE. */
static gboolean
request_range (SgTiles *self, Range range, guint hovered_node)
{
  gboolean is_shown = pictures_equal (&self->shown, &self->wanted);
  gboolean has_hover = is_shown && self->hover.node == hovered_node &&
                       memcmp (&self->hover.range, &range, sizeof range) == 0;
  Hover hover = { has_hover ? SG_NONE : hovered_node, range };
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_autoptr (GTask) task = NULL;
  Job *job;

  g_array_set_clear_func (missing, clear_tile);
  for (Tile tile = { .row = range.top }; tile.row <= range.bottom; tile.row++)
    for (tile.column = range.left; tile.column <= range.right; tile.column++)
      if (!is_shown || !g_hash_table_contains (self->tiles, &tile))
        g_array_append_val (missing, tile);

  if (missing->len == 0 && hover.node == SG_NONE)
    return FALSE;
  if (self->painter == NULL)
    return TRUE;

  job = g_new (Job, 1);
  *job = (Job){ copy_picture (&self->wanted), g_steal_pointer (&missing), hover,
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

/* @pixels are those of the shown picture. */
static void
append_texture (SgTiles *self, GtkSnapshot *snapshot, GdkTexture *texture, const SgRect *pixels)
{
  const SgViewport *viewport = &self->shown_viewport;
  double stretch = viewport->zoom / self->shown.zoom;
  double scale = gtk_widget_get_scale_factor (self->widget);
  graphene_rect_t visible = GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (self->widget),
                                                gtk_widget_get_height (self->widget));

  /* On whole device pixels, so that nothing blurs and no seam shows. */
  double left = round ((pixels->x * stretch - viewport->offset.x) * scale) / scale;
  double top = round ((pixels->y * stretch - viewport->offset.y) * scale) / scale;
  double right =
      round (((pixels->x + pixels->width) * stretch - viewport->offset.x) * scale) / scale;
  double bottom =
      round (((pixels->y + pixels->height) * stretch - viewport->offset.y) * scale) / scale;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (left, top, right - left, bottom - top);

  if (graphene_rect_intersection (&bounds, &visible, NULL))
    gtk_snapshot_append_texture (snapshot, texture, &bounds);
}

static void
append_tiles (SgTiles *self, GtkSnapshot *snapshot)
{
  GHashTableIter iter;
  const Tile *tile;

  g_hash_table_iter_init (&iter, self->tiles);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tile, NULL))
    append_texture (self, snapshot, tile->texture,
                    &(SgRect){ (double) tile->column * TILE_SIZE, (double) tile->row * TILE_SIZE,
                               TILE_SIZE, TILE_SIZE });

  if (self->hover.texture != NULL)
    append_texture (self, snapshot, self->hover.texture, &self->hover.pixels);
}

void
sg_tiles_snapshot (SgTiles *self, GtkSnapshot *snapshot, const SgViewport *viewport)
{
  if (self->wanted.scene == NULL)
    return;

  self->wanted.zoom = viewport->zoom * gtk_widget_get_scale_factor (self->widget);
  self->is_ready = !request_range (self, find_range (self, viewport, 0), self->hovered_node);

  if (self->is_ready)
    {
      Range kept = find_range (self, viewport, RINGS_KEPT);

      g_hash_table_foreach_remove (self->tiles, is_outside, &kept);
      request_range (self, find_range (self, viewport, RINGS_AHEAD), SG_NONE);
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

guint
sg_tiles_get_n_painted (const SgTiles *self)
{
  return self->n_painted;
}
