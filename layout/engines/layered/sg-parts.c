#include "config.h"

#include "layout/engines/layered/sg-parts.h"

#include <math.h>

#include "layout/engines/layered/sg-draft.h"

#define PART_GAP 32.0
#define ASPECT_RATIO 1.6

struct _SgParts
{
  const SgLayoutInput *input;
  SgBuckets *boxes; /* of each part */
  SgBuckets *links;
  SgBuckets *clusters;
  guint *local_boxes; /* the index of each within its part */
  guint *local_clusters;
  SgLayoutBox *extracted_boxes;
  SgLayoutLink *extracted_links;
  SgLayoutCluster *extracted_clusters;
};

static guint
get_cluster (const SgLayoutInput *input, guint box)
{
  return input->boxes[box].cluster < input->n_clusters ? input->boxes[box].cluster : SG_NO_INDEX;
}

/* Numbers the parts in the order of their boxes, but that of a start box first. */
static guint *
number_parts (const SgLayoutInput *input, guint *n_parts)
{
  g_autofree guint *sets = sg_identity_new (input->n_boxes + input->n_clusters);
  g_autofree guint *part_of_set = g_new0 (guint, input->n_boxes + input->n_clusters);
  guint *part_of_box = g_new (guint, input->n_boxes);

  for (guint i = 0; i < input->n_links; i++)
    sg_forest_join (sets, input->links[i].from, input->links[i].to);
  for (guint box = 0; box < input->n_boxes; box++)
    if (get_cluster (input, box) != SG_NO_INDEX)
      sg_forest_join (sets, input->n_boxes + get_cluster (input, box), box);
  for (guint i = 0; i < input->n_clusters; i++)
    if (sg_layout_get_cluster (input, i).parent != SG_NO_INDEX)
      sg_forest_join (sets, input->n_boxes + input->clusters[i].parent, input->n_boxes + i);

  *n_parts = 0;
  for (guint box = 0; box < input->n_boxes && *n_parts == 0; box++)
    if (input->boxes[box].flags & SG_BOX_IS_START)
      part_of_set[sg_forest_find (sets, box)] = ++*n_parts;

  for (guint box = 0; box < input->n_boxes; box++)
    {
      guint *part = &part_of_set[sg_forest_find (sets, box)];

      if (*part == 0)
        *part = ++*n_parts;
      part_of_box[box] = *part - 1;
    }

  return part_of_box;
}

/* Where each of @n_items is within its bucket. */
static guint *
invert (const SgBuckets *buckets, guint n_items)
{
  guint *places = g_new (guint, n_items);

  for (guint key = 0; key < buckets->n_keys; key++)
    SG_BUCKETS_FOREACH (item, buckets, key)
      places[*item] = item - sg_buckets_get (buckets, key);

  return places;
}

SgParts *
sg_parts_new (const SgLayoutInput *input)
{
  SgParts *self = g_new0 (SgParts, 1);
  guint n_parts;
  g_autofree guint *part_of_box = number_parts (input, &n_parts);
  g_autofree gboolean *is_filled = g_new0 (gboolean, input->n_clusters);
  g_autofree guint *part_of_cluster = g_new (guint, input->n_clusters);

  self->input = input;
  self->boxes = sg_buckets_new (n_parts);
  self->links = sg_buckets_new (n_parts);
  self->clusters = sg_buckets_new (n_parts);

  for (guint box = 0; box < input->n_boxes; box++)
    {
      sg_buckets_add (self->boxes, part_of_box[box], box);
      for (guint i = get_cluster (input, box); i != SG_NO_INDEX && !is_filled[i];
           i = sg_layout_get_cluster (input, i).parent)
        {
          is_filled[i] = TRUE;
          part_of_cluster[i] = part_of_box[box];
        }
    }
  for (guint i = 0; i < input->n_clusters; i++)
    if (is_filled[i])
      sg_buckets_add (self->clusters, part_of_cluster[i], i);
  for (guint i = 0; i < input->n_links; i++)
    sg_buckets_add (self->links, part_of_box[input->links[i].from], i);

  sg_buckets_seal (self->boxes);
  sg_buckets_seal (self->links);
  sg_buckets_seal (self->clusters);
  self->local_boxes = invert (self->boxes, input->n_boxes);
  self->local_clusters = invert (self->clusters, input->n_clusters);
  self->extracted_boxes = g_new (SgLayoutBox, input->n_boxes);
  self->extracted_links = g_new (SgLayoutLink, input->n_links);
  self->extracted_clusters = g_new (SgLayoutCluster, input->n_clusters);

  return self;
}

void
sg_parts_free (SgParts *self)
{
  sg_buckets_free (self->boxes);
  sg_buckets_free (self->links);
  sg_buckets_free (self->clusters);
  g_free (self->local_boxes);
  g_free (self->local_clusters);
  g_free (self->extracted_boxes);
  g_free (self->extracted_links);
  g_free (self->extracted_clusters);
  g_free (self);
}

guint
sg_parts_count (const SgParts *self)
{
  return self->boxes->n_keys;
}

const guint *
sg_parts_get_boxes (const SgParts *self, guint part)
{
  return sg_buckets_get (self->boxes, part);
}

const guint *
sg_parts_get_links (const SgParts *self, guint part)
{
  return sg_buckets_get (self->links, part);
}

SgLayoutInput
sg_parts_extract (SgParts *self, guint part)
{
  SgLayoutInput extract = {
    .boxes = self->extracted_boxes,
    .links = self->extracted_links,
    .clusters = self->extracted_clusters,
    .may_cut_links = self->input->may_cut_links,
  };

  SG_BUCKETS_FOREACH (index, self->clusters, part)
    {
      SgLayoutCluster *cluster = &self->extracted_clusters[extract.n_clusters++];

      *cluster = sg_layout_get_cluster (self->input, *index);
      if (cluster->parent != SG_NO_INDEX)
        cluster->parent = self->local_clusters[cluster->parent];
    }

  SG_BUCKETS_FOREACH (index, self->boxes, part)
    {
      SgLayoutBox *box = &self->extracted_boxes[extract.n_boxes++];
      guint cluster = get_cluster (self->input, *index);

      *box = self->input->boxes[*index];
      box->cluster = cluster != SG_NO_INDEX ? self->local_clusters[cluster] : SG_NO_INDEX;
    }

  SG_BUCKETS_FOREACH (index, self->links, part)
    {
      SgLayoutLink *link = &self->extracted_links[extract.n_links++];

      *link = self->input->links[*index];
      link->from = self->local_boxes[link->from];
      link->to = self->local_boxes[link->to];
    }

  return extract;
}

static void
copy_rects (SgRect *to, const SgRect *from, const SgBuckets *indexes, guint part, SgPoint corner)
{
  SG_BUCKETS_FOREACH (index, indexes, part)
    {
      to[*index] = *from++;
      to[*index].x += corner.x;
      to[*index].y += corner.y;
    }
}

static void
copy_routes (SgLayout *to,
             const SgLayout *from,
             const SgBuckets *indexes,
             guint part,
             SgPoint corner,
             GArray *points)
{
  const SgRoute *route = from->routes;

  SG_BUCKETS_FOREACH (index, indexes, part)
    {
      to->routes[*index] = *route;
      to->routes[*index].first_point = points->len;
      for (guint i = 0; i < route->n_points; i++)
        {
          SgPoint point = from->points[route->first_point + i];

          point = (SgPoint){ point.x + corner.x, point.y + corner.y };
          g_array_append_val (points, point);
        }
      route++;
    }
}

/* The first part keeps the left to itself, and the others fill rows beside it. */
static double
choose_row_width (GPtrArray *layouts)
{
  double area = 0;

  for (guint i = 1; i < layouts->len; i++)
    {
      const SgLayout *layout = layouts->pdata[i];

      area += (layout->width + PART_GAP) * (layout->height + PART_GAP);
    }

  return sqrt (area * ASPECT_RATIO);
}

SgLayout *
sg_parts_pack (const SgParts *self, GPtrArray *layouts)
{
  SgLayout *whole = sg_layout_new (self->input, SG_ENGINE_LAYERED);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (SgPoint));
  double row_width = choose_row_width (layouts);
  double left = 0, bottom = 0;
  SgPoint corner = { 0, 0 };

  for (guint part = 0; part < layouts->len; part++)
    {
      const SgLayout *layout = layouts->pdata[part];

      copy_rects (whole->boxes, layout->boxes, self->boxes, part, corner);
      copy_rects (whole->clusters, layout->clusters, self->clusters, part, corner);
      copy_routes (whole, layout, self->links, part, corner, points);

      corner.x += ceil (layout->width) + PART_GAP;
      if (part == 0)
        left = corner.x;
      else
        bottom = MAX (bottom, corner.y + ceil (layout->height));

      if (corner.x - left > row_width)
        corner = (SgPoint){ left, bottom + PART_GAP };
    }

  sg_layout_finish (whole, self->input, points);

  return whole;
}
