#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <math.h>

/* A wire may be a million pixels long, and a thousand may share its trunk. So wires are drawn
 * piece by piece, each cut to the painted area and drawn only once. */

#define BEND_RADIUS 8.0
#define SMOOTH_COSINE 0.9
#define HEAD_LENGTH 7.0
#define BAND_WIDTH 5.0
#define REACH 12.0

/* Both patterns divide it, so that pieces cut at its multiples keep their dashes in step. */
#define DASH_PERIOD 8.0

#define N_BATCHES (SG_N_EMPHASES * SG_N_EDGE_KINDS * SG_N_HEATS)

/* A straight part, and then perhaps a bend around a corner. */
typedef struct
{
  SgPoint start;
  SgPoint end;
  SgPoint corner;
  SgPoint after_bend;
} Piece;

static double
measure (SgPoint a, SgPoint b)
{
  return sqrt ((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static SgPoint
move_towards (SgPoint from, SgPoint to, double distance)
{
  double share = distance / MAX (measure (from, to), 1e-9);

  return (SgPoint){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

static gboolean
is_inside (const SgRect *area, SgPoint point)
{
  return point.x >= area->x && point.x <= area->x + area->width && point.y >= area->y &&
         point.y <= area->y + area->height;
}

static gboolean
is_last_segment (const SgWire *wire, guint segment)
{
  return segment + 2 == wire->route.first_point + wire->route.n_points;
}

static double
find_bend_radius (const SgPoint *corner)
{
  double before = measure (corner[-1], corner[0]), after = measure (corner[0], corner[1]);
  double alignment = (corner[0].x - corner[-1].x) * (corner[1].x - corner[0].x) +
                     (corner[0].y - corner[-1].y) * (corner[1].y - corner[0].y);

  /* The steps of a flattened curve are smooth enough as they are. */
  if (alignment > SMOOTH_COSINE * before * after && MIN (before, after) < BEND_RADIUS)
    return 0;

  return MIN (BEND_RADIUS, MIN (before, after) / 2);
}

static gboolean
clip_axis (double start, double end, double low, double high, double *enter, double *leave)
{
  if (start == end)
    return start >= low && start <= high;

  *enter = MAX (*enter, ((start < end ? low : high) - start) / (end - start));
  *leave = MIN (*leave, ((start < end ? high : low) - start) / (end - start));

  return *enter <= *leave;
}

static gboolean
clip_piece (Piece *piece, const SgRect *area)
{
  SgPoint start = piece->start, end = piece->end;
  double length = measure (start, end);
  double enter = 0, leave = 1;

  if (!clip_axis (start.x, end.x, area->x, area->x + area->width, &enter, &leave) ||
      !clip_axis (start.y, end.y, area->y, area->y + area->height, &enter, &leave))
    return FALSE;

  piece->start = move_towards (start, end, floor (enter * length / DASH_PERIOD) * DASH_PERIOD);
  if (leave < 1)
    {
      piece->end = move_towards (start, end, round (leave * length));
      piece->end = (SgPoint){ round (piece->end.x * 64) / 64, round (piece->end.y * 64) / 64 };
      piece->corner = piece->after_bend = piece->end;
    }

  return TRUE;
}

static Piece
make_piece (const SgScene *scene, const SgWire *wire, guint segment)
{
  const SgPoint *p = &scene->points[segment];
  Piece piece = { p[0], p[1], p[1], p[1] };

  if (segment > wire->route.first_point && sg_wire_has_segment (wire, segment - 1))
    piece.start = move_towards (p[0], p[1], find_bend_radius (&p[0]));

  if (sg_wire_has_segment (wire, segment + 1))
    {
      double radius = find_bend_radius (&p[1]);

      piece.end = move_towards (p[1], p[0], radius);
      piece.after_bend = move_towards (p[1], p[2], radius);
    }
  else if (is_last_segment (wire, segment))
    {
      piece.end = move_towards (p[1], p[0], MIN (HEAD_LENGTH - 1, measure (piece.start, p[1])));
      piece.corner = piece.after_bend = piece.end;
    }

  return piece;
}

static void
path_piece (cairo_t *cr, const Piece *piece, gboolean is_in_bend)
{
  SgPoint a = piece->end, corner = piece->corner, b = piece->after_bend;
  SgPoint current = { NAN, NAN };

  /* Carrying on from the last piece leaves no seam, but would shift the dashes. */
  if (cairo_has_current_point (cr) && cairo_get_dash_count (cr) == 0)
    cairo_get_current_point (cr, &current.x, &current.y);
  if (!is_in_bend && !(measure (current, piece->start) < 0.05))
    cairo_move_to (cr, piece->start.x, piece->start.y);

  cairo_line_to (cr, a.x, a.y);
  if (a.x != b.x || a.y != b.y)
    cairo_curve_to (cr, (a.x + 2 * corner.x) / 3, (a.y + 2 * corner.y) / 3,
                    (b.x + 2 * corner.x) / 3, (b.y + 2 * corner.y) / 3, b.x, b.y);
}

/* Only small graphs have curves, so these are drawn whole. */
static void
path_curve (cairo_t *cr, const SgScene *scene, const SgWire *wire)
{
  const SgPoint *points = &scene->points[wire->route.first_point];
  SgPoint tip = points[wire->route.n_points - 1];
  guint last = wire->route.n_points - 2;
  SgPoint end;

  while (last > 0 && measure (points[last], tip) < HEAD_LENGTH)
    last--;
  end = move_towards (tip, points[last], HEAD_LENGTH - 1);

  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i <= last; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
  cairo_line_to (cr, end.x, end.y);
}

static void
path_head (cairo_t *cr, const SgWireLook *look, SgPoint tip, SgPoint from)
{
  SgPoint back = move_towards ((SgPoint){ 0, 0 }, (SgPoint){ from.x - tip.x, from.y - tip.y }, 1);
  double length = look->has_diamond ? 4 : HEAD_LENGTH;
  double half = 2.25 + look->width * 0.8;
  SgPoint base = { tip.x + back.x * length, tip.y + back.y * length };

  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, base.x + back.y * half, base.y - back.x * half);
  if (look->has_diamond)
    cairo_line_to (cr, base.x + back.x * length, base.y + back.y * length);
  cairo_line_to (cr, base.x - back.y * half, base.y + back.x * half);
  cairo_close_path (cr);
}

static void
paint_head (const SgPainting *self, const SgWire *wire, const SgWireLook *look)
{
  const SgPoint *first = &self->scene->points[wire->route.first_point];
  const SgPoint *tip = first + wire->route.n_points - 1;
  const SgPoint *from = tip - 1;

  while (from > first && measure (*from, *tip) < (wire->route.is_curve ? HEAD_LENGTH : 0.5))
    from--;

  if (wire->edge != SG_NONE &&
      (self->scene->graph->edges[wire->edge].flags & SG_EDGE_IS_UNDIRECTED))
    {
      SgPoint end = move_towards (*tip, *from, HEAD_LENGTH);

      cairo_move_to (self->cr, end.x, end.y);
      cairo_line_to (self->cr, tip->x, tip->y);
      sg_ink_stroke (self->cr);
      return;
    }

  path_head (self->cr, look, *tip, *from);
  sg_ink_fill (self->cr);
}

static void
use_pen (cairo_t *cr, SgColor color, double width, SgDash dash)
{
  static const double patterns[][2] = { [SG_DASH_LONG] = { 5, 3 }, [SG_DASH_SHORT] = { 2, 2 } };

  sg_color_use (color, cr);
  cairo_set_line_width (cr, width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash (cr, patterns[dash], dash == SG_DASH_NONE ? 0 : 2, 0);
}

static guint
hash_piece (gconstpointer data)
{
  const Piece *piece = data;

  return (guint) (gint64) (piece->start.x * 7919 + piece->start.y * 31 +
                           piece->after_bend.x * 104729 + piece->after_bend.y * 613);
}

static gboolean
pieces_equal (gconstpointer left, gconstpointer right)
{
  const Piece *a = left, *b = right;

  return a->start.x == b->start.x && a->start.y == b->start.y &&
         a->after_bend.x == b->after_bend.x && a->after_bend.y == b->after_bend.y;
}

static const SgStretch *
get_stretch (const SgPainting *self, const GArray *ids, guint index)
{
  return &self->scene->stretches[g_array_index (ids, guint, index)];
}

/* A bend is drawn whole, so that its dashes fall alike in every tile. */
static void
path_bend (const SgPainting *self, const SgStretch *stretch)
{
  const SgWire *wire = &self->scene->wires[stretch->wire];

  for (guint segment = stretch->first_point; segment < stretch->last_point; segment++)
    {
      Piece piece = make_piece (self->scene, wire, segment);

      path_piece (self->cr, &piece, segment > stretch->first_point);
    }
}

/* Each wire is stroked alone: Cairo is slow to fill one path that crosses itself often. */
static void
stroke_stretches (const SgPainting *self, const GArray *ids, const SgRect *area)
{
  g_autoptr (GHashTable) drawn = g_hash_table_new (hash_piece, pieces_equal);
  g_autofree Piece *pieces = g_new (Piece, ids->len);
  const SgWire *previous = NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      const SgStretch *stretch = get_stretch (self, ids, i);
      const SgWire *wire = &self->scene->wires[stretch->wire];

      if (wire != previous && cairo_has_current_point (self->cr))
        sg_ink_stroke (self->cr);

      if (wire->route.is_curve)
        {
          if (wire != previous)
            path_curve (self->cr, self->scene, wire);
        }
      else if (stretch->last_point > stretch->first_point + 1)
        path_bend (self, stretch);
      else
        {
          pieces[i] = make_piece (self->scene, wire, stretch->first_point);
          if (clip_piece (&pieces[i], area) && g_hash_table_add (drawn, &pieces[i]))
            path_piece (self->cr, &pieces[i], FALSE);
        }

      previous = wire;
    }

  sg_ink_stroke (self->cr);
}

static void
paint_batch (const SgPainting *self, const GArray *ids, const SgWireLook *look, const SgRect *area)
{
  use_pen (self->cr, look->color, look->width, look->dash);
  stroke_stretches (self, ids, area);

  for (guint i = 0; i < ids->len; i++)
    {
      const SgStretch *stretch = get_stretch (self, ids, i);
      const SgWire *wire = &self->scene->wires[stretch->wire];

      if (is_last_segment (wire, stretch->last_point - 1) &&
          is_inside (area, self->scene->points[stretch->last_point]))
        paint_head (self, wire, look);
    }
}

/* Control comes last within each emphasis, and so lies on top. */
static guint
find_batch (const SgPainting *self, const SgWire *wire)
{
  guint layer = sg_style_get_emphasis (self->style, wire) * SG_N_EDGE_KINDS + SG_N_EDGE_KINDS - 1 -
                wire->kind;

  return layer * SG_N_HEATS + wire->heat;
}

static SgWireLook
get_batch_look (const SgPainting *self, guint batch)
{
  guint layer = batch / SG_N_HEATS;
  SgWireLook look = sg_style_get_wire_look (
      self->style, SG_N_EDGE_KINDS - 1 - layer % SG_N_EDGE_KINDS, layer / SG_N_EDGE_KINDS);

  return sg_wire_look_heat (look, batch % SG_N_HEATS);
}

void
sg_paint_wires (const SgPainting *self)
{
  SgRect area = sg_rect_grow (&self->area, REACH + BEND_RADIUS);
  g_autoptr (GArray) found = sg_spatial_index_search (self->scene->stretch_index, &area, 0);
  GArray *batches[N_BATCHES] = { NULL };

  for (guint i = 0; i < found->len; i++)
    {
      guint batch;

      if (self->is_hover &&
          !sg_stretch_is_hovered (self->scene, self->style, g_array_index (found, guint, i)))
        continue;

      batch = find_batch (self, &self->scene->wires[get_stretch (self, found, i)->wire]);
      if (batches[batch] == NULL)
        batches[batch] = g_array_new (FALSE, FALSE, sizeof (guint));
      g_array_append_val (batches[batch], g_array_index (found, guint, i));
    }

  cairo_save (self->cr);

  for (guint batch = 0; batch < N_BATCHES; batch++)
    {
      SgWireLook look = get_batch_look (self, batch);

      if (batches[batch] == NULL || !look.has_band)
        continue;

      use_pen (self->cr, look.band, look.width + BAND_WIDTH, SG_DASH_NONE);
      stroke_stretches (self, batches[batch], &area);
    }

  for (guint batch = 0; batch < N_BATCHES; batch++)
    {
      g_autoptr (GArray) ids = batches[batch];
      SgWireLook look = get_batch_look (self, batch);

      if (ids != NULL)
        paint_batch (self, ids, &look, &area);
    }

  cairo_restore (self->cr);
}

void
sg_paint_wire_sample (cairo_t *cr, const SgWireLook *look, const SgRect *area)
{
  SgPoint start = { area->x, area->y + area->height / 2 };
  SgPoint tip = { area->x + area->width, start.y };

  cairo_save (cr);
  use_pen (cr, look->color, look->width, look->dash);
  cairo_move_to (cr, start.x, start.y);
  cairo_line_to (cr, tip.x - HEAD_LENGTH + 1, tip.y);
  sg_ink_stroke (cr);
  path_head (cr, look, tip, start);
  sg_ink_fill (cr);
  cairo_restore (cr);
}
