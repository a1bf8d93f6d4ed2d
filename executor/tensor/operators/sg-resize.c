/* Resize, one axis after another. */

#include "config.h"

#include <math.h>

#include "executor/tensor/operators/sg-rearrange.h"

typedef enum
{
  MODE_NEAREST,
  MODE_LINEAR,
  MODE_CUBIC,
} Mode;

typedef enum
{
  HALF_PIXEL,
  HALF_PIXEL_SYMMETRIC,
  PYTORCH_HALF_PIXEL,
  ALIGN_CORNERS,
  ASYMMETRIC,
  TF_HALF_PIXEL_FOR_NN,
  TF_CROP_AND_RESIZE,
} Transformation;

typedef enum
{
  ROUND_PREFER_FLOOR,
  ROUND_PREFER_CEIL,
  ROUND_FLOOR,
  ROUND_CEIL,
  ROUND_BY_SCALE, /* opset 10: down when enlarging, up when shrinking */
} Rounding;

typedef enum
{
  POLICY_STRETCH,
  POLICY_NOT_LARGER,
  POLICY_NOT_SMALLER,
} Policy;

typedef struct
{
  guint index;
  gint64 old_length;
  gint64 new_length;
  double scale;
  double crop_start;
  double crop_end;
} Axis;

typedef struct
{
  SgOp *op;
  Mode mode;
  Transformation transformation;
  Rounding rounding;
  Policy policy;
  double cubic_a;
  double extrapolation;
  gboolean excludes_outside;
  gboolean antialiases;
  guint n_axes;
  Axis axes[SG_MAX_RANK];
} Resize;

static void
read_attributes (Resize *self)
{
  static const char *const modes[] = { "nearest", "linear", "cubic", NULL };
  static const char *const transformations[] = { "half_pixel",         "half_pixel_symmetric",
                                                 "pytorch_half_pixel", "align_corners",
                                                 "asymmetric",         "tf_half_pixel_for_nn",
                                                 "tf_crop_and_resize", NULL };
  static const char *const roundings[] = { "round_prefer_floor", "round_prefer_ceil", "floor",
                                           "ceil", NULL };
  static const char *const policies[] = { "stretch", "not_larger", "not_smaller", NULL };
  SgOp *op = self->op;

  self->mode = sg_op_get_choice (op, "mode", modes);
  if (op->opset < 11)
    {
      sg_op_check_supported (op, "mode", self->mode != MODE_CUBIC);
      self->transformation = ASYMMETRIC;
      self->rounding = ROUND_BY_SCALE;
      return;
    }

  self->transformation = sg_op_get_choice (op, "coordinate_transformation_mode", transformations);
  self->rounding = sg_op_get_choice (op, "nearest_mode", roundings);
  self->policy = sg_op_get_choice (op, "keep_aspect_ratio_policy", policies);
  self->cubic_a = sg_op_get_real (op, "cubic_coeff_a", -0.75);
  self->extrapolation = sg_op_get_real (op, "extrapolation_value", 0);
  self->excludes_outside = sg_op_get_integer (op, "exclude_outside", 0) != 0;
  self->antialiases = sg_op_get_integer (op, "antialias", 0) != 0;
}

static gboolean
read_axes (Resize *self)
{
  SgOp *op = self->op;
  const SgShape *shape = &op->inputs[0]->shape;
  SgIntegers given = sg_op_get_integers (op, "axes");
  SgTensor *roi = op->opset >= 11 ? sg_op_get_input (op, 1) : NULL;
  gboolean crops = self->transformation == TF_CROP_AND_RESIZE && roi != NULL && roi->n_elements > 0;

  sg_op_resolve_axes (op, given, shape->rank);
  self->n_axes = given.length > 0 ? given.length : shape->rank;
  if (!sg_op_check_valid (
          op, "roi", !crops || (roi->n_elements == 2 * self->n_axes && sg_tensor_is_finite (roi))))
    return FALSE;

  for (guint i = 0; i < self->n_axes; i++)
    {
      Axis *axis = &self->axes[i];

      axis->index = given.length > 0 ? sg_op_resolve_axis (op, given.items[i], shape->rank) : i;
      axis->old_length = shape->dims[axis->index];
      axis->crop_start = crops ? sg_tensor_get_double (roi, i) : 0;
      axis->crop_end = crops ? sg_tensor_get_double (roi, self->n_axes + i) : 1;
    }

  return TRUE;
}

static gint64
to_length (double length)
{
  return (gint64) MIN (length, G_MAXUINT32);
}

static void
apply_scales (Resize *self, const SgTensor *scales)
{
  for (guint i = 0; i < self->n_axes; i++)
    {
      Axis *axis = &self->axes[i];

      /* In floats, where 0.7 × 10 does not fall short of 7. */
      axis->scale = sg_tensor_get_double (scales, i);
      if (sg_op_check_valid (self->op, "scales", axis->scale > 0 && isfinite (axis->scale)))
        axis->new_length = axis->scale == 1 ? axis->old_length
                                            : to_length ((float) (axis->scale * axis->old_length));
    }
}

static void
apply_sizes (Resize *self, const gint64 *sizes)
{
  double common = self->policy == POLICY_NOT_LARGER ? INFINITY : 0;

  for (guint i = 0; i < self->n_axes; i++)
    {
      Axis *axis = &self->axes[i];

      sg_op_check_valid (self->op, "sizes", axis->old_length > 0 ? sizes[i] >= 0 : sizes[i] == 0);
      axis->new_length = sizes[i];
      axis->scale = axis->old_length > 0 ? (double) sizes[i] / axis->old_length : 1;
      common =
          self->policy == POLICY_NOT_LARGER ? MIN (common, axis->scale) : MAX (common, axis->scale);
    }

  for (guint i = 0; i < self->n_axes && self->policy != POLICY_STRETCH && self->op->error == NULL;
       i++)
    {
      self->axes[i].scale = common;
      self->axes[i].new_length = to_length (round (common * self->axes[i].old_length));
    }
}

static void
read_lengths (Resize *self)
{
  SgOp *op = self->op;
  SgTensor *scales = sg_op_get_input (op, op->opset >= 11 ? 2 : 1);
  SgIntegers sizes = op->opset >= 11 ? sg_op_get_input_integers (op, 3) : (SgIntegers){ 0 };
  gint64 n_scales = scales != NULL ? scales->n_elements : 0;

  if (sizes.length > 0 &&
      sg_op_check_valid (op, "sizes", sizes.length == self->n_axes && n_scales == 0))
    apply_sizes (self, sizes.items);
  else if (sg_op_check_valid (op, "scales", n_scales == self->n_axes))
    apply_scales (self, scales);
}

/* Where a new position lies among the old ones, or NaN if it is to be extrapolated. */
static double
transform (const Resize *self, const Axis *axis, double position)
{
  double exact_length = axis->scale * axis->old_length;
  double last = axis->old_length - 1;
  double centered = (position + 0.5) / axis->scale - 0.5;
  double fraction = axis->new_length > 1 ? position / (exact_length - 1) : 0.5;
  double cropped = (axis->crop_start + fraction * (axis->crop_end - axis->crop_start)) * last;

  switch (self->transformation)
    {
    case HALF_PIXEL:
      return centered;
    case HALF_PIXEL_SYMMETRIC:
      return centered + axis->old_length / 2.0 * (1 - axis->new_length / exact_length);
    case PYTORCH_HALF_PIXEL:
      return axis->new_length > 1 ? centered : 0;
    case ALIGN_CORNERS:
      return axis->new_length > 1 ? fraction * last : 0;
    case ASYMMETRIC:
      return position / axis->scale;
    case TF_HALF_PIXEL_FOR_NN:
      return centered + 0.5;
    default:
      return cropped >= 0 && (float) cropped <= (float) last ? cropped : NAN;
    }
}

static gint64
find_nearest (const Resize *self, const Axis *axis, gint64 position)
{
  /* As a float, what only just misses a tie falls on it. */
  double source = (float) transform (self, axis, position);
  double choices[] = {
    [ROUND_PREFER_FLOOR] = ceil (source - 0.5),
    [ROUND_PREFER_CEIL] = floor (source + 0.5),
    [ROUND_FLOOR] = floor (source),
    [ROUND_CEIL] = ceil (source),
    [ROUND_BY_SCALE] = axis->scale < 1 ? ceil (source) : floor (source),
  };

  return isnan (source) ? -1 : (gint64) CLAMP (choices[self->rounding], 0, axis->old_length - 1);
}

static SgTensor *
pick_along (const Resize *self, const Axis *axis, SgTensor *x)
{
  SgTensor *filler = sg_op_new_scalar (self->op, x->type, self->extrapolation);
  gint64 *indexes = sg_op_new_buffer (self->op, axis->new_length, sizeof (gint64));

  if (indexes == NULL)
    return NULL;

  for (gint64 i = 0; i < axis->new_length; i++)
    indexes[i] = find_nearest (self, axis, i);
  return sg_op_take (self->op, x, axis->index, (SgIntegers){ indexes, axis->new_length }, filler);
}

static double
weigh (const Resize *self, double distance)
{
  double a = self->cubic_a;
  double x = fabs (distance);

  if (self->mode == MODE_LINEAR)
    return MAX (1 - x, 0);
  if (x < 1)
    return ((a + 2) * x - (a + 3)) * x * x + 1;
  return x < 2 ? a * (((x - 5) * x + 8) * x - 4) : 0;
}

/* Sets every element of @result at one new position along the axis. */
static void
blend (const Resize *self, const Axis *axis, gint64 position, const SgTensor *x, SgTensor *result)
{
  gint64 n_outer = sg_shape_count (&x->shape, 0, axis->index);
  gint64 n_inner = sg_shape_count (&x->shape, axis->index + 1, x->shape.rank);
  double source = transform (self, axis, position);
  double squeeze = self->antialiases ? MIN (axis->scale, 1) : 1;
  double reach = (self->mode == MODE_LINEAR ? 1 : 2) / squeeze;
  gint64 first = isnan (source) ? 0 : (gint64) ceil (source - reach);
  gint64 end = isnan (source) ? 0 : (gint64) floor (source + reach) + 1;
  double total = 0;

  if (self->excludes_outside)
    {
      first = MAX (first, 0);
      end = MIN (end, axis->old_length);
    }

  for (gint64 tap = first; tap < end; tap++)
    total += weigh (self, (tap - source) * squeeze);

  for (gint64 outer = 0; outer < n_outer; outer++)
    {
      double *to = (double *) result->data + (outer * axis->new_length + position) * n_inner;

      for (gint64 i = 0; i < n_inner; i++)
        to[i] = isnan (source) ? self->extrapolation : 0;

      for (gint64 tap = first; tap < end; tap++)
        {
          gint64 old_position = CLAMP (tap, 0, axis->old_length - 1);
          const double *from =
              (double *) x->data + (outer * axis->old_length + old_position) * n_inner;
          double weight = weigh (self, (tap - source) * squeeze) / total;

          for (gint64 i = 0; i < n_inner && weight != 0; i++)
            to[i] += weight * from[i];
        }
    }
}

static SgTensor *
blend_along (const Resize *self, const Axis *axis, SgTensor *x)
{
  SgShape shape = x->shape;
  SgTensor *wide = sg_op_cast (self->op, x, SG_ELEMENT_FLOAT64);
  SgTensor *result;

  shape.dims[axis->index] = axis->new_length;
  result = sg_op_new_tensor (self->op, SG_ELEMENT_FLOAT64, &shape);
  for (gint64 i = 0; i < axis->new_length && sg_op_can_go_on (self->op); i++)
    blend (self, axis, i, wide, result);
  return result;
}

static void
round_into_range (SgTensor *blended, SgElementType type)
{
  double *values = blended->data;
  double limits[2];

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      SgWide limit = sg_element_type_get_limit (type, i);

      sg_elements_convert (SG_ELEMENT_FLOAT64, &limits[i], sg_element_type_widen (type), &limit, 1);
    }

  for (gint64 i = 0; i < blended->n_elements; i++)
    values[i] = CLAMP (rint (values[i]), limits[0], limits[1]);
}

static SgTensor *
run_resize (SgOp *op)
{
  SgTensor *x = op->inputs[0];
  SgTensor *result = x;
  Resize self = { op };

  read_attributes (&self);
  if (read_axes (&self))
    read_lengths (&self);

  for (guint i = 0; i < self.n_axes && op->error == NULL; i++)
    {
      const Axis *axis = &self.axes[i];

      if (axis->scale == 1 && axis->crop_start == 0 && axis->crop_end == 1)
        continue;

      if (self.mode == MODE_NEAREST)
        result = pick_along (&self, axis, result);
      else
        result = blend_along (&self, axis, result);
    }

  if (op->error == NULL && result->type != x->type && !sg_is_float (x->type))
    round_into_range (result, x->type);
  return sg_op_cast (op, result, x->type);
}

const SgOperator sg_resize_operators[] = {
  { "Resize", 10, 1, SG_TAKES_ALL, run_resize },
  { NULL },
};
