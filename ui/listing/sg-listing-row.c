#include "config.h"

#include "ui/listing/sg-listing-row.h"

#include "layout/paint/sg-palette.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define GUTTER_COLUMNS 2
#define MIN_COLUMNS 24
#define MAX_BADGE_CHARS 24
#define PADDING 1

struct _SgListingRow
{
  GtkWidget parent_instance;

  SgPage *page; /* weak */
  SgListing *listing;
  guint line;
  SgLineText *text;
  PangoLayout *layout;
  int column_width;
};

G_DEFINE_FINAL_TYPE (SgListingRow, sg_listing_row, GTK_TYPE_WIDGET)

static guint link_followed_signal;

/* The first that applies gives a line its sign and its tint. */
static const struct
{
  SgMarks mark;
  const char *sign;
  gsize color; /* in SgPalette */
  gboolean tints;
} looks[] = {
  { SG_MARK_PROBLEM, "!", offsetof (SgPalette, removed), TRUE },
  { SG_MARK_CURRENT, "▶", offsetof (SgPalette, current), TRUE },
  { SG_MARK_BREAKPOINT, "●", offsetof (SgPalette, removed), FALSE },
  { SG_MARK_TRACEPOINT, "◆", offsetof (SgPalette, removed), FALSE },
  { SG_MARK_NOTE, "⚑", offsetof (SgPalette, current), FALSE },
  { SG_MARK_HIT, NULL, offsetof (SgPalette, hit), TRUE },
  { SG_MARK_ADDED, "+", offsetof (SgPalette, added), TRUE },
  { SG_MARK_REMOVED, "−", offsetof (SgPalette, removed), TRUE },
  { SG_MARK_CHANGED, "~", offsetof (SgPalette, changed), TRUE },
};

typedef struct
{
  GtkSnapshot *snapshot;
  SgPalette palette;
  SgOverlays overlays;
  const SgLine *line;
  SgMarks marks;
  int width;
  int height;
} Painting;

static GdkRGBA
to_rgba (SgColor color, float alpha)
{
  return (GdkRGBA){ (color >> 16) / 255.f, (color >> 8 & 0xff) / 255.f, (color & 0xff) / 255.f,
                    alpha };
}

static void
fill (Painting *painting, SgColor color, float alpha, int x, int width)
{
  GdkRGBA rgba = to_rgba (color, alpha);

  gtk_snapshot_append_color (painting->snapshot, &rgba,
                             &GRAPHENE_RECT_INIT (x, 0, width, painting->height));
}

static void
paint_layout (Painting *painting, PangoLayout *layout, SgColor color, int x)
{
  GdkRGBA rgba = to_rgba (color, 1);

  gtk_snapshot_save (painting->snapshot);
  gtk_snapshot_translate (painting->snapshot, &GRAPHENE_POINT_INIT (x, PADDING));
  gtk_snapshot_append_layout (painting->snapshot, layout, &rgba);
  gtk_snapshot_restore (painting->snapshot);
}

static int
get_text_x (SgListingRow *self)
{
  return (GUTTER_COLUMNS + (int) sg_listing_get_indent (self->listing, self->line)) *
         self->column_width;
}

static void
paint_marks (SgListingRow *self, Painting *painting)
{
  gboolean is_tinted = FALSE;
  int n_signs = 0;

  for (guint i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      SgColor color = G_STRUCT_MEMBER (SgColor, &painting->palette, looks[i].color);
      g_autoptr (PangoLayout) sign = NULL;

      if (!(painting->marks & looks[i].mark))
        continue;

      if (looks[i].tints && !is_tinted)
        fill (painting, color, 0.22f, 0, painting->width);
      is_tinted |= looks[i].tints;

      if (looks[i].sign == NULL || n_signs == GUTTER_COLUMNS)
        continue;
      sign = gtk_widget_create_pango_layout (GTK_WIDGET (self), looks[i].sign);
      paint_layout (painting, sign, color, 5 + n_signs++ * (self->column_width + 1));
    }
}

/* The node's value and how often it ran. Returns where they begin. */
static int
paint_badge (SgListingRow *self, Painting *painting, guint node)
{
  const char *badge = sg_overlays_get_badge (&painting->overlays, node);
  guint64 count = sg_overlays_get_count (&painting->overlays, node);
  g_autofree char *value = sg_text_to_line (badge != NULL ? badge : "", MAX_BADGE_CHARS);
  g_autoptr (GString) text = g_string_new (value);
  g_autoptr (PangoLayout) layout = NULL;
  int width;

  if (count > 0)
    g_string_append_printf (text, "%s×%" G_GUINT64_FORMAT, text->len > 0 ? "  " : "", count);
  if (text->len == 0)
    return painting->width;

  layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text->str);
  pango_layout_get_pixel_size (layout, &width, NULL);
  width += 2 * self->column_width;
  if (badge != NULL)
    fill (painting, painting->palette.current, 0.14f, painting->width - width, width);
  paint_layout (painting, layout,
                badge != NULL ? painting->palette.text : painting->palette.muted_text,
                painting->width - width + self->column_width);

  return painting->width - width;
}

static void
add_attribute (PangoAttrList *list, const SgSpan *span, PangoAttribute *attribute)
{
  attribute->start_index = span->start;
  attribute->end_index = span->end;
  pango_attr_list_insert (list, attribute);
}

static PangoAttribute *
new_color (PangoAttribute *(*new) (guint16, guint16, guint16), SgColor color)
{
  return new ((color >> 16) * 0x101, (color >> 8 & 0xff) * 0x101, (color & 0xff) * 0x101);
}

static gboolean
is_selected (Painting *painting, guint node)
{
  return (sg_overlays_get_node_marks (&painting->overlays, node) & SG_MARK_SELECTED) != 0;
}

static gboolean
is_operand_of_selection (SgListingRow *self, guint node)
{
  const SgGraph *graph = self->listing->graph;
  guint user =
      graph == sg_page_get_graph (self->page) ? sg_page_get_selected_node (self->page) : SG_NONE;
  SgIndexes incoming = user != SG_NONE ? sg_graph_get_incoming (graph, user) : (SgIndexes){ 0 };

  for (guint i = 0; i < incoming.n_items; i++)
    if (graph->edges[incoming.items[i]].from == node &&
        graph->edges[incoming.items[i]].kind != SG_EDGE_CONTROL)
      return TRUE;

  return FALSE;
}

static SgColor
choose_color (SgListingRow *self, Painting *painting, const SgSpan *span)
{
  const SgPalette *palette = &painting->palette;
  SgMarks marks = sg_overlays_get_edge_marks (&painting->overlays, span->edge);

  if (span->kind == SG_SPAN_ASIDE)
    return palette->muted_text;
  if (span->kind == SG_SPAN_LINK)
    return sg_color_mix (marks & SG_MARK_ADDED     ? palette->added
                         : marks & SG_MARK_REMOVED ? palette->removed
                                                   : palette->selection,
                         palette->text, 0.2);
  /* The hue of plain values is too like that of links, and that of constants too like asides'. */
  if (span->kind == SG_SPAN_OPERATION && span->node != SG_NONE &&
      self->listing->graph->nodes[span->node].category != SG_NODE_VALUE &&
      self->listing->graph->nodes[span->node].category != SG_NODE_CONSTANT)
    return sg_color_mix (
        sg_palette_get_category_hue (self->listing->graph->nodes[span->node].category),
        palette->text, 0.5);

  return palette->text;
}

static void
style_text (SgListingRow *self, Painting *painting)
{
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();
  const SgPalette *palette = &painting->palette;

  for (guint i = 0; i < self->text->spans->len; i++)
    {
      const SgSpan *span = &g_array_index (self->text->spans, SgSpan, i);
      gboolean is_lit = (span->kind == SG_SPAN_LINK && is_selected (painting, span->node)) ||
                        (span->kind == SG_SPAN_ID && is_operand_of_selection (self, span->node));
      SgColor lit = sg_color_mix (palette->background, palette->selection, 0.3);

      add_attribute (list, span,
                     new_color (pango_attr_foreground_new,
                                is_lit ? palette->text : choose_color (self, painting, span)));
      if (is_lit)
        add_attribute (list, span, new_color (pango_attr_background_new, lit));
      if (is_lit || span->kind == SG_SPAN_HEADING)
        add_attribute (list, span, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
      if (sg_overlays_get_edge_marks (&painting->overlays, span->edge) & SG_MARK_REMOVED)
        add_attribute (list, span, pango_attr_strikethrough_new (TRUE));
    }

  pango_layout_set_attributes (self->layout, list);
}

static void
sg_listing_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SgListingRow *self = SG_LISTING_ROW (widget);
  Painting painting = {
    .snapshot = snapshot,
    .palette = sg_palette_for_theme (sg_settings_get_theme ()),
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
  };
  int end = painting.width;
  SgColor hue;

  if (self->page == NULL)
    return;

  painting.line = &self->listing->lines[self->line];
  painting.overlays = sg_page_get_overlays (self->page, self->listing->graph, SG_N_LAYERS);
  for (guint i = 0; i < painting.line->nodes.n_items; i++)
    painting.marks |=
        sg_overlays_get_node_marks (&painting.overlays, painting.line->nodes.items[i]);

  if (painting.line->kind == SG_LINE_BLOCK || painting.line->kind == SG_LINE_METHOD)
    fill (&painting, painting.palette.text, 0.06f, 0, painting.width);
  paint_marks (self, &painting);

  if (painting.line->kind == SG_LINE_NODE)
    {
      end = paint_badge (self, &painting, painting.line->nodes.items[0]);
      if (sg_overlays_get_hue (&painting.overlays, painting.line->nodes.items[0], &hue))
        fill (&painting, hue, 1, 0, 4);
    }

  style_text (self, &painting);
  pango_layout_set_width (self->layout, MAX (end - get_text_x (self), 1) * PANGO_SCALE);
  gtk_snapshot_push_opacity (snapshot, painting.marks == SG_MARK_DIMMED ? 0.55 : 1);
  paint_layout (&painting, self->layout, painting.palette.text, get_text_x (self));
  gtk_snapshot_pop (snapshot);
}

/* All rows have one height, whatever fonts their text needs, so a line's place is known. */
static void
sg_listing_row_measure (GtkWidget *widget,
                        GtkOrientation orientation,
                        int for_size,
                        int *minimum,
                        int *natural,
                        int *minimum_baseline,
                        int *natural_baseline)
{
  SgListingRow *self = SG_LISTING_ROW (widget);
  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);

  self->column_width = PANGO_PIXELS (pango_font_metrics_get_approximate_digit_width (metrics));
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? MIN_COLUMNS * self->column_width
                            : PANGO_PIXELS_CEIL (pango_font_metrics_get_ascent (metrics) +
                                                 pango_font_metrics_get_descent (metrics)) +
                                  2 * PADDING;
  pango_font_metrics_unref (metrics);
}

/* The node that the link at @x leads to, or SG_NONE. */
static guint
find_link (SgListingRow *self, double x)
{
  int index;

  if (self->page == NULL ||
      !pango_layout_xy_to_index (self->layout, (int) (x - get_text_x (self)) * PANGO_SCALE, 0,
                                 &index, NULL))
    return SG_NONE;

  for (guint i = 0; i < self->text->spans->len; i++)
    {
      const SgSpan *span = &g_array_index (self->text->spans, SgSpan, i);

      if (span->kind == SG_SPAN_LINK && span->start <= (guint) index && (guint) index < span->end)
        return span->node;
    }

  return SG_NONE;
}

static void
motion_cb (SgListingRow *self, double x, double y)
{
  gboolean is_on_link = find_link (self, x) != SG_NONE;

  if (is_on_link != (gtk_widget_get_cursor (GTK_WIDGET (self)) != NULL))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_on_link ? "pointer" : NULL);
}

static void
pressed_cb (SgListingRow *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  guint node = find_link (self, x);

  if (node == SG_NONE)
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  g_signal_emit (self, link_followed_signal, 0, node);
}

/* A link shows the line that it leads to, and a line that is cut short shows all of itself. */
static gboolean
sg_listing_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  SgListingRow *self = SG_LISTING_ROW (widget);
  guint node = find_link (self, x);
  g_autoptr (SgLineText) text = sg_line_text_new (self->text->flags);

  if (node != SG_NONE)
    sg_line_text_add_node (text, self->listing->graph, node);
  gtk_tooltip_set_text (tooltip, node != SG_NONE ? text->string->str : self->text->string->str);

  return node != SG_NONE || pango_layout_is_ellipsized (self->layout);
}

void
sg_listing_row_clear (SgListingRow *self)
{
  g_clear_weak_pointer (&self->page);
  g_clear_pointer (&self->listing, sg_listing_unref);
  self->line = SG_NONE;
}

void
sg_listing_row_show (SgListingRow *self, SgPage *page, SgListing *listing, guint line)
{
  sg_listing_row_clear (self);
  g_set_weak_pointer (&self->page, page);
  self->listing = sg_listing_ref (listing);
  self->line = line;

  sg_line_text_free (self->text);
  self->text = sg_line_text_new (listing->flags | SG_TEXT_IS_BRIEF);
  sg_listing_write_line (listing, line, self->text);
  pango_layout_set_text (self->layout, self->text->string->str, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->text->string->str, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

guint
sg_listing_row_get_line (SgListingRow *self)
{
  return self->line;
}

static void
sg_listing_row_finalize (GObject *object)
{
  SgListingRow *self = SG_LISTING_ROW (object);

  sg_listing_row_clear (self);
  sg_line_text_free (self->text);
  g_object_unref (self->layout);

  G_OBJECT_CLASS (sg_listing_row_parent_class)->finalize (object);
}

static void
sg_listing_row_class_init (SgListingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sg_listing_row_finalize;
  widget_class->snapshot = sg_listing_row_snapshot;
  widget_class->measure = sg_listing_row_measure;
  widget_class->query_tooltip = sg_listing_row_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);

  link_followed_signal = g_signal_new ("link-followed", SG_TYPE_LISTING_ROW, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
sg_listing_row_init (SgListingRow *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->line = SG_NONE;
  self->text = sg_line_text_new (0);
  self->layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (self->layout, FALSE);

  sg_connect (motion, "motion", motion_cb, self);
  sg_connect (click, "pressed", pressed_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
