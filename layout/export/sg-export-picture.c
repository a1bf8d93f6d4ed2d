#include "config.h"

#include "layout/export/sg-export-private.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "layout/paint/sg-painter.h"
#include "layout/view/sg-fonts.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

/* Cairo's images end at 32,767 pixels a side, and its paths at about eight million. PDF readers
 * refuse pages longer than 200 inches. */
#define MAX_IMAGE_SIDE 32000.0
#define MAX_IMAGE_PIXELS 100e6
#define MAX_PDF_SIDE 14400.0
#define MAX_SVG_SIDE 4e6

#define MAX_NOTES_WIDTH 800

static double
find_scale (double width, double height, double max_side, double max_area)
{
  double scale = MIN (max_side / MAX (width, height), sqrt (max_area / (width * height)));

  return MIN (scale, 1);
}

/* The notes in full, to stand below the picture; NULL if there are none. */
static PangoLayout *
lay_out_notes (const SgScene *scene, const SgStyle *style)
{
  const GArray *notes = sg_overlays_list_notes (&style->overlays);
  PangoContext *context;
  g_autoptr (GString) text = g_string_new (NULL);
  PangoLayout *layout;

  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      const SgOverlayNote *note = &g_array_index (notes, SgOverlayNote, i);

      if (note->node != SG_NONE && *note->text != '\0')
        g_string_append_printf (text, "%d: ", scene->graph->nodes[note->node].id);
      if (*note->text != '\0')
        g_string_append_printf (text, "%s\n", note->text);
    }

  if (text->len == 0)
    return NULL;

  context = sg_fonts_create_context ();
  layout = sg_font_create_layout (SG_FONT_NAME, context, text->str);
  g_object_unref (context);
  pango_layout_set_single_paragraph_mode (layout, FALSE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (
      layout, PANGO_SCALE * (int) CLAMP (scene->width - 2 * SG_SCENE_MARGIN, 40, MAX_NOTES_WIDTH));
  return layout;
}

static double
measure_height (const SgScene *scene, const SgStyle *style)
{
  g_autoptr (PangoLayout) notes = lay_out_notes (scene, style);
  int height = 0;

  if (notes != NULL)
    pango_layout_get_pixel_size (notes, NULL, &height);

  return scene->height + height;
}

static void
paint_notes (cairo_t *cr, const SgScene *scene, const SgStyle *style)
{
  g_autoptr (PangoLayout) notes = lay_out_notes (scene, style);

  if (notes == NULL)
    return;

  sg_color_use (style->palette.text, cr);
  cairo_move_to (cr, SG_SCENE_MARGIN, scene->height);
  pango_cairo_show_layout (cr, notes);
}

static gboolean
check_status (cairo_status_t status, GError **error)
{
  if (status == CAIRO_STATUS_SUCCESS)
    return TRUE;

  /* Translators: %s is a message from the drawing library. */
  g_set_error (error, SG_ERROR, SG_ERROR_FAILED, _ ("Could not draw the picture: %s"),
               cairo_status_to_string (status));
  return FALSE;
}

static cairo_status_t
write_to_stream_cb (void *stream, const unsigned char *data, unsigned int length)
{
  fwrite (data, 1, length, stream);
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
sg_export_to_image (const SgScene *scene, const SgStyle *style, char **notice, GError **error)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  double scale =
      find_scale (scene->width, measure_height (scene, style), MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (scene->width * scale),
                                  (int) ceil (measure_height (scene, style) * scale));
  cairo_t *cr;

  if (!check_status (cairo_surface_status (image), error))
    {
      cairo_surface_destroy (image);
      return NULL;
    }

  sg_painter_paint_image (painter, image, scene, style, scale, 0, 0);
  cr = cairo_create (image);
  cairo_scale (cr, scale, scale);
  paint_notes (cr, scene, style);
  cairo_destroy (cr);

  if (scale < 1)
    *notice = g_strdup_printf (
        /* Translators: a width, a height, and the percentage to which they were reduced. */
        _ ("At %.0f × %.0f pixels the picture is too large for an image, and was scaled to "
           "%.2g %%. SVG and PDF keep every detail."),
        scene->width, scene->height, floor (scale * 10000) / 100);

  return image;
}

gboolean
sg_export_png (const SgExport *self, GError **error)
{
  cairo_surface_t *image = sg_export_to_image (self->scene, self->style, self->notice, error);
  cairo_status_t status;

  if (image == NULL)
    return FALSE;

  status = cairo_surface_write_to_png_stream (image, write_to_stream_cb, self->stream);
  cairo_surface_destroy (image);

  return check_status (status, error);
}

/* Takes @surface. */
static gboolean
paint_vectors (const SgExport *self, cairo_surface_t *surface, double scale, GError **error)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_scale (cr, scale, scale);
  sg_painter_paint (
      painter, cr, self->scene, self->style,
      &(SgRect){ 0, 0, self->scene->width, measure_height (self->scene, self->style) });
  paint_notes (cr, self->scene, self->style);
  status = cairo_status (cr);
  cairo_destroy (cr);

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  return check_status (status, error);
}

gboolean
sg_export_pdf (const SgExport *self, GError **error)
{
  double scale = find_scale (self->scene->width, measure_height (self->scene, self->style),
                             MAX_PDF_SIDE, INFINITY);
  g_autofree char *title = sg_text_to_line (self->scene->graph->title, 200);
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (
      write_to_stream_cb, self->stream, ceil (self->scene->width * scale),
      ceil (measure_height (self->scene, self->style) * scale));

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);

  return paint_vectors (self, surface, scale, error);
}

typedef struct
{
  FILE *stream;
  GString *tail;
} SvgWriter;

/* Passes Cairo's SVG on, but holds back the end, where the closing tag is. */
static cairo_status_t
write_open_svg_cb (void *closure, const unsigned char *data, unsigned int length)
{
  static const gsize n_held = 64;
  SvgWriter *writer = closure;

  g_string_append_len (writer->tail, (const char *) data, length);
  if (writer->tail->len > BUFSIZ)
    {
      fwrite (writer->tail->str, 1, writer->tail->len - n_held, writer->stream);
      g_string_erase (writer->tail, 0, (gssize) (writer->tail->len - n_held));
    }

  return CAIRO_STATUS_SUCCESS;
}

static void
append_xml_text (GString *out, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, 1000);
  g_autofree char *escaped = g_markup_escape_text (line, -1);
  gsize start = out->len;

  g_string_append (out, escaped);

  /* XML has no U+FFFE or U+FFFF, so each becomes U+FFFD. */
  for (char *at = out->str + start; (at = strstr (at, "\xef\xbf")) != NULL; at += 3)
    if (at[2] == '\xbe' || at[2] == '\xbf')
      at[2] = '\xbd';
}

static void
begin_text (GString *out, SgPoint baseline, double scale)
{
  g_string_assign (out, "<text x=\"");
  sg_text_append_coordinate (out, baseline.x * scale);
  g_string_append (out, "\" y=\"");
  sg_text_append_coordinate (out, baseline.y * scale);
  g_string_append (out, "\" font-size=\"");
  sg_text_append_coordinate (out, sg_font_get_size (SG_FONT_NAME) * scale);
  g_string_append (out, "\">");
}

static void
write_note_lines (const SgExport *self, PangoLayout *notes, double scale)
{
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (notes);
  g_autoptr (GString) out = g_string_new (NULL);

  do
    {
      PangoLayoutLine *line = pango_layout_iter_get_line_readonly (iter);
      g_autofree char *text =
          g_strndup (pango_layout_get_text (notes) + line->start_index, line->length);
      SgPoint middle = { SG_SCENE_MARGIN, self->scene->height };
      PangoRectangle extents;

      pango_layout_iter_get_line_extents (iter, NULL, &extents);
      middle.x += pango_units_to_double (extents.x + extents.width / 2);
      middle.y += pango_units_to_double (pango_layout_iter_get_baseline (iter));
      begin_text (out, middle, scale);
      append_xml_text (out, text);
      if (*text != '\0')
        fprintf (self->stream, "%s</text>\n", out->str);
    }
  while (pango_layout_iter_next_line (iter));
}

/* Cairo draws glyphs as outlines. Clear text on top lets a browser find and copy the words. */
static void
write_text_layer (const SgExport *self, double scale)
{
  g_autoptr (PangoLayout) notes = lay_out_notes (self->scene, self->style);
  g_autoptr (GString) out = g_string_new (NULL);

  fprintf (self->stream, "<g fill-opacity=\"0\" text-anchor=\"middle\" font-family=\"%s\">\n",
           SG_FONT_FAMILY);

  for (guint i = 0; i < self->scene->n_items; i++)
    {
      const SgItem *item = &self->scene->items[i];
      double line_height = MIN (item->rect.height, SG_NAME_LINE_HEIGHT);

      if (item->node == SG_NONE || item->kind == SG_ITEM_STUB)
        continue;

      begin_text (
          out, (SgPoint){ sg_rect_get_middle (&item->rect).x, item->rect.y + line_height / 2 + 5 },
          scale);
      if (item->kind != SG_ITEM_CHIP)
        g_string_append_printf (out, "%d ", self->scene->graph->nodes[item->node].id);
      append_xml_text (out, item->label);
      g_string_append (out, "<title>");
      append_xml_text (out, self->scene->graph->nodes[item->node].name);
      fprintf (self->stream, "%s</title></text>\n", out->str);
    }

  if (notes != NULL)
    write_note_lines (self, notes, scale);
  fputs ("</g>\n</svg>\n", self->stream);
}

gboolean
sg_export_svg (const SgExport *self, GError **error)
{
  double scale = find_scale (self->scene->width, measure_height (self->scene, self->style),
                             MAX_SVG_SIDE, INFINITY);
  g_autoptr (GString) tail = g_string_new (NULL);
  SvgWriter writer = { self->stream, tail };
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (
      write_open_svg_cb, &writer, ceil (self->scene->width * scale),
      ceil (measure_height (self->scene, self->style) * scale));

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  if (!paint_vectors (self, surface, scale, error))
    return FALSE;

  g_string_replace (tail, "</svg>", "", 1);
  fputs (tail->str, self->stream);
  write_text_layer (self, scale);

  return TRUE;
}
