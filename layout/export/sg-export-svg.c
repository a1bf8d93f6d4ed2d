/* Cairo's own SVG is held in memory until it is complete, and has an element for every letter. This
 * one is written as the painter goes, with text as text and paths in small relative steps. */

#include "config.h"

#include "layout/export/sg-export-private.h"

#include <math.h>
#include <string.h>

#include "layout/paint/sg-ink.h"
#include "util/sg-text.h"

/* Cairo's paths end at about eight million pixels. */
#define MAX_SIDE 4e6

#define FLUSH_SIZE 65536

/* How far a corner that is left out may lie from the line that replaces it. */
#define TOLERANCE 0.12

/* Where Cantarell is missing, Arial is nearer to its width than most defaults are. */
#define FONT_FAMILY "Cantarell, Arial, sans-serif"

typedef struct
{
  SgScribe scribe;
  FILE *stream;
  GString *out;
  GString *style;       /* of the path in hand */
  GString *group_style; /* which a run of paths shares; empty outside such a run */
  const SgGraph *graph;
  SgPoint pen; /* in tenths of a pixel, as rounded */
  SgPoint start;
  char command;
} Writer;

static void
append_number (GString *out, const char *name, double number)
{
  g_string_append_c (out, ' ');
  g_string_append (out, name);
  g_string_append (out, "=\"");
  sg_text_append_coordinate (out, number);
  g_string_append_c (out, '"');
}

static void
append_color (GString *out, const char *name, SgColor color)
{
  g_string_append_printf (out, " %s=\"#%06x\"", name, color & 0xffffff);
}

static void
append_text (GString *out, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, 1000);
  g_autofree char *escaped = g_markup_escape_text (line, -1);

  g_string_append (out, escaped);
}

static SgColor
get_color (cairo_t *cr)
{
  double red = 0, green = 0, blue = 0;

  cairo_pattern_get_rgba (cairo_get_source (cr), &red, &green, &blue, NULL);

  return lround (red * 255) << 16 | lround (green * 255) << 8 | lround (blue * 255);
}

static void
flush (Writer *self)
{
  fwrite (self->out->str, 1, self->out->len, self->stream);
  g_string_truncate (self->out, 0);
}

/* Returns where the next element goes, which inherits the attributes in @style. */
static GString *
begin_element (Writer *self, const char *style)
{
  if (self->out->len >= FLUSH_SIZE)
    flush (self);

  if (!g_str_equal (style, self->group_style->str))
    {
      if (self->group_style->len > 0)
        g_string_append (self->out, "</g>\n");
      if (*style != '\0')
        g_string_append_printf (self->out, "<g%s>", style);
      g_string_assign (self->group_style, style);
    }

  return self->out;
}

static SgPoint
to_tenths (const cairo_path_data_t *data)
{
  return (SgPoint){ round (data->point.x * 10), round (data->point.y * 10) };
}

static void
add_command (Writer *self, char command)
{
  if (command != self->command || command == 'm')
    g_string_append_c (self->out, command);
  self->command = command;
}

static void
add_step (Writer *self, double tenths)
{
  char text[SG_COORDINATE_SIZE];
  const char *end = sg_text_write_coordinate (text, tenths / 10);

  if (*text != '-' && g_ascii_isdigit (self->out->str[self->out->len - 1]))
    g_string_append_c (self->out, ' ');
  g_string_append_len (self->out, text, end - text);
}

static void
add_points (Writer *self, char command, const cairo_path_data_t *points, int n_points)
{
  SgPoint to = to_tenths (&points[n_points - 1]);

  if (command == 'l' && (to.x == self->pen.x || to.y == self->pen.y))
    command = to.x == self->pen.x ? 'v' : 'h';

  add_command (self, command);
  for (int i = 0; i < n_points; i++)
    {
      if (command != 'v')
        add_step (self, to_tenths (&points[i]).x - self->pen.x);
      if (command != 'h')
        add_step (self, to_tenths (&points[i]).y - self->pen.y);
    }

  self->pen = to;
  if (command == 'm')
    self->start = to;
}

/* Whether a line from the pen to the end of @last passes those of the lines from @first on. */
static gboolean
can_cut_across (const Writer *self, const cairo_path_data_t *first, const cairo_path_data_t *last)
{
  SgPoint from = { self->pen.x / 10, self->pen.y / 10 };
  SgPoint way = { last[1].point.x - from.x, last[1].point.y - from.y };
  double square = way.x * way.x + way.y * way.y;

  for (const cairo_path_data_t *line = first; line < last; line += 2)
    {
      SgPoint corner = { line[1].point.x - from.x, line[1].point.y - from.y };
      double along = corner.x * way.x + corner.y * way.y;
      double aside = corner.x * way.y - corner.y * way.x;

      if (along < 0 || along >= square || aside * aside > TOLERANCE * TOLERANCE * square)
        return FALSE;
    }

  return TRUE;
}

static void
add_path_data (Writer *self, const cairo_path_t *path)
{
  const cairo_path_data_t *end = path->data + path->num_data;

  self->pen = (SgPoint){ 0, 0 };
  for (const cairo_path_data_t *data = path->data; data < end; data += data->header.length)
    {
      const cairo_path_data_t *first = data;

      switch (data->header.type)
        {
        case CAIRO_PATH_MOVE_TO:
          if (data + 2 < end)
            add_points (self, 'm', data + 1, 1);
          break;

        case CAIRO_PATH_LINE_TO:
          while (data + 2 < end && data[2].header.type == CAIRO_PATH_LINE_TO &&
                 can_cut_across (self, first, data + 2))
            data += 2;
          add_points (self, 'l', data + 1, 1);
          break;

        case CAIRO_PATH_CURVE_TO:
          add_points (self, 'c', data + 1, 3);
          break;

        default:
          add_command (self, 'z');
          self->pen = self->start;
          break;
        }
    }
}

static void
describe_pen (GString *style, cairo_t *cr)
{
  int n_dashes = cairo_get_dash_count (cr);
  g_autofree double *dashes = g_new (double, n_dashes);

  g_string_append (style, " fill=\"none\"");
  append_number (style, "stroke-width", cairo_get_line_width (cr));
  if (cairo_get_line_join (cr) == CAIRO_LINE_JOIN_BEVEL)
    g_string_append (style, " stroke-linejoin=\"bevel\"");

  cairo_get_dash (cr, dashes, NULL);
  for (int i = 0; i < n_dashes; i++)
    {
      g_string_append (style, i == 0 ? " stroke-dasharray=\"" : " ");
      sg_text_append_coordinate (style, dashes[i]);
    }
  if (n_dashes > 0)
    g_string_append_c (style, '"');
}

static void
write_path (SgScribe *scribe, cairo_t *cr, gboolean is_stroke)
{
  Writer *self = (Writer *) scribe;
  cairo_path_t *path = cairo_copy_path (cr);

  append_color (g_string_truncate (self->style, 0), is_stroke ? "stroke" : "fill", get_color (cr));
  if (is_stroke)
    describe_pen (self->style, cr);

  if (path->num_data > 2)
    {
      g_string_append (begin_element (self, self->style->str), "<path d=\"");
      add_path_data (self, path);
      g_string_append (self->out, "\"/>\n");
    }

  cairo_path_destroy (path);
}

static void
write_box (SgScribe *scribe, const SgRect *rect, double radius, SgColor fill, SgColor border)
{
  GString *out = g_string_append (begin_element ((Writer *) scribe, ""), "<rect");

  append_number (out, "x", rect->x + 0.5);
  append_number (out, "y", rect->y + 0.5);
  append_number (out, "width", MAX (rect->width - 1, 0));
  append_number (out, "height", MAX (rect->height - 1, 0));
  append_number (out, "rx", MAX (radius - 0.5, 0));
  append_color (out, "fill", fill);
  append_color (out, "stroke", border);
  g_string_append (out, "/>\n");
}

/* The length keeps the text within its box when a browser has to use another font. */
static void
write_text (SgScribe *scribe, cairo_t *cr, SgFont font, PangoLayoutLine *line)
{
  g_autofree char *text =
      g_strndup (pango_layout_get_text (line->layout) + line->start_index, line->length);
  PangoRectangle extents;
  SgPoint start;
  GString *out;

  if (*text == '\0')
    return;

  cairo_get_current_point (cr, &start.x, &start.y);
  pango_layout_line_get_extents (line, NULL, &extents);

  out = g_string_append (begin_element ((Writer *) scribe, ""), "<text");
  append_number (out, "x", round (start.x * 10) / 10);
  append_number (out, "y", start.y);
  append_number (out, "textLength", round (pango_units_to_double (extents.width) * 10) / 10);
  if (sg_font_get_size (font) != sg_font_get_size (SG_FONT_SMALL))
    append_number (out, "font-size", sg_font_get_size (font));
  if (font == SG_FONT_CODE)
    g_string_append (out, " font-family=\"" SG_CODE_FONT_FAMILY "\"");

  /* Chromium does not inherit this from the root, and would stretch what is left of the text. */
  if (*text == ' ' || g_str_has_suffix (text, " ") || strstr (text, "  ") != NULL)
    g_string_append (out, " xml:space=\"preserve\"");

  append_color (out, "fill", get_color (cr));
  g_string_append_c (out, '>');
  append_text (out, text);
  g_string_append (out, "</text>\n");
}

/* A browser shows the title, which is not cut short as the label is, when the pointer rests. */
static void
write_node (SgScribe *scribe, guint node)
{
  Writer *self = (Writer *) scribe;
  GString *out = begin_element (self, "");

  if (node == SG_NONE)
    {
      g_string_append (out, "</g>\n");
      return;
    }

  g_string_append_printf (out, "<g><title>%d ", self->graph->nodes[node].id);
  append_text (out, self->graph->nodes[node].name);
  g_string_append (out, "</title>");
}

static void
write_head (GString *out, double width, double height, double scale)
{
  g_string_append (out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\"");
  append_number (out, "width", ceil (width * scale));
  append_number (out, "height", ceil (height * scale));
  g_string_append_printf (out, " viewBox=\"0 0 %.0f %.0f\"", width, height);
  append_number (out, "font-size", sg_font_get_size (SG_FONT_SMALL));
  g_string_append (out, " font-family=\"" FONT_FAMILY "\">\n");
}

gboolean
sg_export_svg (const SgExport *self, GError **error)
{
  double width = ceil (self->scene->width), height = ceil (sg_export_measure_height (self));
  double scale = MIN (1, MAX_SIDE / MAX (width, height));
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) style = g_string_new (NULL);
  g_autoptr (GString) group_style = g_string_new (NULL);
  Writer writer = {
    { write_path, write_box, write_text, write_node },
    self->stream,
    out,
    style,
    group_style,
    self->scene->graph,
  };

  write_head (out, width, height, scale);
  g_string_append (out, "<rect width=\"100%\" height=\"100%\"");
  append_color (out, "fill", self->style->palette.background);
  g_string_append (out, "/>\n");

  /* Nothing reaches this surface but the background. */
  if (!sg_export_paint (self, cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1), &writer.scribe,
                        scale, error))
    return FALSE;

  g_string_append (begin_element (&writer, ""), "</svg>\n");
  flush (&writer);

  return TRUE;
}
