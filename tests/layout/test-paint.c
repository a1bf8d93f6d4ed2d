#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include <math.h>

#include "layout/paint/sg-painter.h"
#include "tests/support/sg-small-dump.h"
#include "tests/support/sg-test.h"

/* WCAG 2's least contrasts. */
#define TEXT_CONTRAST 4.5
#define LINE_CONTRAST 3.0

static double
get_luminance (SgColor color)
{
  static const double weights[] = { 0.0722, 0.7152, 0.2126 };
  double sum = 0;

  for (guint i = 0; i < 3; i++)
    {
      double level = (color >> (8 * i) & 0xff) / 255.0;

      sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow ((level + 0.055) / 1.055, 2.4));
    }

  return sum;
}

static double
get_contrast (SgColor a, SgColor b)
{
  double ratio = (get_luminance (a) + 0.05) / (get_luminance (b) + 0.05);

  return MAX (ratio, 1 / ratio);
}

static void
test_contrast (void)
{
  for (SgTheme theme = 0; theme <= (SG_THEME_DARK | SG_THEME_HIGH_CONTRAST); theme++)
    {
      SgPalette palette = sg_palette_for_theme (theme);

      for (guint kind = 0; kind < SG_N_EDGE_KINDS; kind++)
        g_assert_cmpfloat (get_contrast (palette.edges[kind], palette.frame_fill), >=,
                           LINE_CONTRAST);

      for (guint category = 0; category < SG_N_NODE_CATEGORIES; category++)
        {
          SgColor hue = sg_palette_get_category_hue (category);

          g_assert_cmpfloat (get_contrast (palette.muted_text, sg_palette_get_fill (&palette, hue)),
                             >=, TEXT_CONTRAST);
          g_assert_cmpfloat (get_contrast (palette.text, sg_palette_get_tint (&palette, hue)), >=,
                             TEXT_CONTRAST);
        }
    }
}

static void
test_colour_is_not_the_only_cue (void)
{
  SgStyle style = sg_style_for_theme (SG_THEME_LIGHT);

  for (guint first = 0; first < SG_N_EDGE_KINDS; first++)
    for (guint second = 0; second < first; second++)
      {
        SgWireLook a = sg_style_get_wire_look (&style, first, SG_EMPHASIS_NORMAL);
        SgWireLook b = sg_style_get_wire_look (&style, second, SG_EMPHASIS_NORMAL);

        g_assert_true (a.dash != b.dash || a.has_diamond != b.has_diamond ||
                       fabs (a.width - b.width) >= 1);
      }
}

static SgScene *
lay_out_small_dump (void)
{
  g_autofree char *path = sg_small_dump_save ();
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 1);

  return sg_test_lay_out (graph, (SgViewOptions){ 0 });
}

static cairo_surface_t *
paint (const SgScene *scene, double zoom, int left, int top, int side)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, side, side);
  SgStyle style = sg_style_for_theme (SG_THEME_LIGHT);

  sg_painter_paint_image (painter, image, scene, &style, zoom, left, top);

  return image;
}

static SgColor
get_pixel (cairo_surface_t *image, int x, int y)
{
  const guint8 *row =
      cairo_image_surface_get_data (image) + (gsize) y * cairo_image_surface_get_stride (image);

  return ((const guint32 *) row)[x] & 0xffffff;
}

static void
test_control_is_red (void)
{
  g_autoptr (SgScene) scene = lay_out_small_dump ();
  cairo_surface_t *image = paint (scene, 2, 0, 0, 2 * (int) MAX (scene->width, scene->height));
  SgPalette palette = sg_palette_for_theme (SG_THEME_LIGHT);

  for (guint i = 0; i < scene->n_wires; i++)
    {
      const SgWire *wire = &scene->wires[i];
      SgPoint tip = scene->points[wire->route.first_point + wire->route.n_points - 1];
      gboolean enters_from_predecessor =
          (scene->graph->nodes[wire->to].flags & SG_NODE_HAS_PREDECESSOR) &&
          (scene->graph->edges[wire->edge].flags & SG_EDGE_IS_SUCCESSOR);
      SgColor head = get_pixel (image, (int) (2 * tip.x), (int) (2 * (tip.y - 5)));

      g_assert_cmphex (head, ==, palette.edges[wire->kind]);
      g_assert_cmpint ((head >> 16) > 3 * (head & 0xff), ==, enters_from_predecessor);
    }

  cairo_surface_destroy (image);
}

static void
test_tiles_fit_together (void)
{
  static const double zooms[] = { 0.07, 0.3, 1 };
  g_autoptr (SgScene) scene = lay_out_small_dump ();

  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      int side = (int) ceil (MAX (scene->width, scene->height) * zooms[i] / 3);
      cairo_surface_t *whole = paint (scene, zooms[i], 0, 0, 3 * side);
      guint n_inked = 0, n_different = 0;

      for (int tile = 0; tile < 9; tile++)
        {
          int left = tile % 3 * side, top = tile / 3 * side;
          cairo_surface_t *part = paint (scene, zooms[i], left, top, side);

          for (int at = 0; at < side * side; at++)
            {
              SgColor expected = get_pixel (whole, left + at % side, top + at / side);

              n_inked += expected != 0xffffff;
              n_different += get_contrast (expected, get_pixel (part, at % side, at / side)) > 1.4;
            }

          cairo_surface_destroy (part);
        }

      g_assert_cmpuint (n_inked, >, 50);
      g_assert_cmpuint (n_different, <=, n_inked / 200);
      cairo_surface_destroy (whole);
    }
}

void
sg_add_paint_tests (void)
{
  g_test_add_func ("/paint/contrast", test_contrast);
  g_test_add_func ("/paint/colour-is-not-the-only-cue", test_colour_is_not_the_only_cue);
  g_test_add_func ("/paint/control-is-red", test_control_is_red);
  g_test_add_func ("/paint/tiles-fit-together", test_tiles_fit_together);
}
