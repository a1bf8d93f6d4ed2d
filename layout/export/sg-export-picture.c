#include "config.h"

#include "layout/export/sg-export-private.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <math.h>

#include "layout/paint/sg-painter.h"
#include "layout/view/sg-fonts.h"
#include "util/sg-error.h"
#include "util/sg-memory.h"
#include "util/sg-text.h"

/* Cairo's images end at 32,767 pixels a side. PDF readers refuse pages longer than 200 inches. */
#define MAX_IMAGE_SIDE 32000.0
#define MAX_IMAGE_PIXELS 100e6
#define MAX_PDF_SIDE 14400.0

#define MAX_NOTES_WIDTH 800

/* Painting needs memory beside the image, and GLib aborts if it gets none. */
#define PAINTING_ROOM ((gsize) 32 << 20)
#define PAINTING_ROOM_PER_ITEM 64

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
  g_autoptr (PangoLayoutIter) lines = NULL;

  if (notes == NULL)
    return;

  sg_color_use (style->palette.text, cr);
  lines = pango_layout_get_iter (notes);
  do
    {
      cairo_move_to (cr, SG_SCENE_MARGIN,
                     scene->height +
                         pango_units_to_double (pango_layout_iter_get_baseline (lines)));
      sg_ink_text (cr, SG_FONT_NAME, pango_layout_iter_get_line_readonly (lines));
    }
  while (pango_layout_iter_next_line (lines));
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

static cairo_surface_t *
create_image (const SgScene *scene, int width, int height, GError **error)
{
  gsize room_size = PAINTING_ROOM + (gsize) scene->n_items * PAINTING_ROOM_PER_ITEM;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_status_t status =
      sg_memory_has_room (room_size) ? cairo_surface_status (image) : CAIRO_STATUS_NO_MEMORY;

  if (status == CAIRO_STATUS_NO_MEMORY)
    g_set_error (
        error, SG_ERROR, SG_ERROR_FAILED,
        /* Translators: a width and a height. */
        _ ("There is not enough memory for an image of %d × %d pixels. SVG needs far less."), width,
        height);
  else if (check_status (status, error))
    return image;

  cairo_surface_destroy (image);
  return NULL;
}

cairo_surface_t *
sg_export_to_image (const SgScene *scene, const SgStyle *style, char **notice, GError **error)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  double scale =
      find_scale (scene->width, measure_height (scene, style), MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
  cairo_surface_t *image = create_image (scene, (int) ceil (scene->width * scale),
                                         (int) ceil (measure_height (scene, style) * scale), error);
  cairo_t *cr;

  if (image == NULL)
    return NULL;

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

double
sg_export_measure_height (const SgExport *self)
{
  return measure_height (self->scene, self->style);
}

gboolean
sg_export_paint (const SgExport *self,
                 cairo_surface_t *surface,
                 SgScribe *scribe,
                 double scale,
                 GError **error)
{
  g_autoptr (SgPainter) painter = sg_painter_new ();
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  sg_ink_set_scribe (cr, scribe);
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

  return sg_export_paint (self, surface, NULL, scale, error);
}
