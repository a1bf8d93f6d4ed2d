#include "config.h"

#include "ui/tabs/sg-tandem.h"

#include <math.h>

#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-link.h"

/* Two layouts differ by no fixed distance. So the other view moves as the current one does, and
 * over this part of a view's length drifts to where the matching nodes are, which spares it any
 * jump. */
#define DRIFT_LENGTH 0.5

/* In pixels. Of smaller boxes, some stand for the others. */
#define GRAIN 20

struct _SgTandem
{
  GObject parent_instance;

  SgTab *tab;
  gboolean is_moving;
  gboolean must_align; /* the next move is not gradual */

  guint leader;
  SgPoint middle; /* of the leader's view, when the other last followed */
  SgPoint shift;  /* from there to the middle of the other's */

  /* A side that was just opened follows the other once, or the user's place would be lost. */
  gboolean is_joining;
  guint joining_id;
};

G_DEFINE_FINAL_TYPE (SgTandem, sg_tandem, G_TYPE_OBJECT)

static SgCanvas *
get_canvas (SgTandem *self, guint index)
{
  return sg_graph_view_get_canvas (sg_tab_get_view (self->tab, index));
}

static const SgScene *
get_scene (SgTandem *self, guint index)
{
  return sg_page_get_scene (sg_tab_get_page (self->tab, index));
}

static SgPoint
get_middle (SgTandem *self, guint index)
{
  SgRect area = sg_canvas_get_visible_area (get_canvas (self, index));

  return sg_rect_get_middle (&area);
}

/* From a box of the leader's to its match. */
static gboolean
measure_shift (SgTandem *self, const SgItem *item, SgPoint *shift)
{
  SgLink *link = sg_page_get_link (sg_tab_get_page (self->tab, self->leader));
  const SgItem *match = item != NULL
                            ? sg_scene_get_node_item (get_scene (self, !self->leader),
                                                      sg_link_find_partner (link, item->node))
                            : NULL;
  SgPoint from, to;

  if (match == NULL)
    return FALSE;

  from = sg_rect_get_middle (&item->rect);
  to = sg_rect_get_middle (&match->rect);
  *shift = (SgPoint){ to.x - from.x, to.y - from.y };
  return TRUE;
}

/* That of the matched box nearest to the middle of the view. A mean could lie where nothing is. */
static gboolean
find_local_shift (SgTandem *self, const SgRect *area, SgPoint *shift)
{
  const SgScene *scene = get_scene (self, self->leader);
  double zoom = sg_canvas_get_zoom (get_canvas (self, self->leader));
  g_autoptr (GArray) found = sg_spatial_index_search (scene->item_index, area, GRAIN / zoom);
  SgPoint middle = sg_rect_get_middle (area);
  double shortest = INFINITY;

  for (guint i = 0; i < found->len; i++)
    {
      const SgItem *item = &scene->items[g_array_index (found, guint, i)];
      SgPoint at = sg_rect_get_middle (&item->rect);
      double distance = hypot (at.x - middle.x, at.y - middle.y);

      if (distance < shortest && item->kind != SG_ITEM_CHIP && item->kind != SG_ITEM_STUB &&
          measure_shift (self, item, shift))
        shortest = distance;
    }

  return shortest < INFINITY;
}

static gboolean
find_selected_shift (SgTandem *self, const SgRect *area, SgPoint *shift)
{
  guint node = sg_page_get_selected_node (sg_tab_get_page (self->tab, self->leader));
  const SgItem *item = sg_scene_get_node_item (get_scene (self, self->leader), node);
  SgPoint at = item != NULL ? sg_rect_get_middle (&item->rect) : (SgPoint){ NAN, NAN };

  return at.x >= area->x && at.x <= area->x + area->width && at.y >= area->y &&
         at.y <= area->y + area->height && measure_shift (self, item, shift);
}

/* A listing has no view to follow or to move. */
static gboolean
has_drawings (SgTandem *self)
{
  for (guint i = 0; i < SG_MAX_TAB_PAGES; i++)
    if (get_scene (self, i) == NULL || !gtk_widget_get_mapped (GTK_WIDGET (get_canvas (self, i))))
      return FALSE;

  return TRUE;
}

static void
follow (SgTandem *self)
{
  SgCanvas *follower = get_canvas (self, !self->leader);
  double zoom = sg_canvas_get_zoom (get_canvas (self, self->leader));
  SgRect area = sg_canvas_get_visible_area (get_canvas (self, self->leader));
  SgPoint middle = sg_rect_get_middle (&area), shift = self->shift;
  double way =
      hypot ((middle.x - self->middle.x) / area.width, (middle.y - self->middle.y) / area.height);
  double part = self->must_align ? 1 : MIN (way / DRIFT_LENGTH, 1);

  if (part < 1 || !find_selected_shift (self, &area, &shift))
    find_local_shift (self, &area, &shift);

  self->must_align = FALSE;
  self->middle = middle;
  self->shift.x += (shift.x - self->shift.x) * part;
  self->shift.y += (shift.y - self->shift.y) * part;

  self->is_moving = TRUE;
  if (sg_canvas_get_zoom (follower) != zoom)
    sg_canvas_set_zoom (follower, zoom);
  sg_canvas_centre_on (follower, (SgPoint){ middle.x + self->shift.x, middle.y + self->shift.y });
  self->is_moving = FALSE;
}

static void
set_leader (SgTandem *self, guint leader)
{
  SgPoint other = get_middle (self, !leader);

  self->leader = leader;
  self->middle = get_middle (self, leader);
  self->shift = (SgPoint){ other.x - self->middle.x, other.y - self->middle.y };
}

static gboolean
join_cb (gpointer user_data)
{
  SgTandem *self = user_data;
  guint current = sg_tab_get_current (self->tab);
  SgLink *link = sg_page_get_link (sg_tab_get_page (self->tab, current));

  self->joining_id = 0;
  if (!has_drawings (self) || gtk_widget_get_width (GTK_WIDGET (get_canvas (self, current))) == 0 ||
      (sg_link_is_comparing (link) && sg_link_get_match (link) == NULL))
    return G_SOURCE_REMOVE;

  set_leader (self, !current);
  self->must_align = TRUE;
  follow (self);
  set_leader (self, current);
  self->is_joining = FALSE;
  return G_SOURCE_REMOVE;
}

/* Joining waits, since the new canvas may still be framing its picture. */
static void
keep_up (SgTandem *self)
{
  if (self->is_moving || !has_drawings (self))
    return;

  if (!self->is_joining)
    follow (self);
  else if (self->joining_id == 0)
    self->joining_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, join_cb, self, NULL);
}

static void
align (SgTandem *self)
{
  self->must_align = TRUE;
  keep_up (self);
}

void
sg_tandem_join (SgTandem *self)
{
  self->is_joining = TRUE;
  align (self);
}

static void
selection_changed_cb (SgTandem *self, SgPage *page)
{
  if (page == sg_tab_get_page (self->tab, self->leader) ||
      sg_page_get_selected_node (page) == SG_NONE)
    return;

  if (has_drawings (self))
    align (self);
  else if (get_scene (self, !self->leader) != NULL ||
           !gtk_widget_get_mapped (GTK_WIDGET (get_canvas (self, !self->leader))))
    sg_page_reveal (page, sg_page_get_selected_node (page));
}

static void
tab_changed_cb (SgTandem *self)
{
  if (self->leader == sg_tab_get_current (self->tab))
    return;

  self->is_joining = FALSE;
  g_clear_handle_id (&self->joining_id, g_source_remove);
  set_leader (self, sg_tab_get_current (self->tab));
}

static void
sg_tandem_finalize (GObject *object)
{
  g_clear_handle_id (&SG_TANDEM (object)->joining_id, g_source_remove);

  G_OBJECT_CLASS (sg_tandem_parent_class)->finalize (object);
}

static void
sg_tandem_class_init (SgTandemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_tandem_finalize;
}

static void
sg_tandem_init (SgTandem *self)
{
}

SgTandem *
sg_tandem_new (SgTab *tab)
{
  SgTandem *self = g_object_new (SG_TYPE_TANDEM, NULL);

  self->tab = tab;
  self->must_align = TRUE;
  self->leader = sg_tab_get_current (tab);
  self->is_joining = gtk_widget_get_width (GTK_WIDGET (get_canvas (self, self->leader))) == 0 &&
                     gtk_widget_get_width (GTK_WIDGET (get_canvas (self, !self->leader))) > 0;
  sg_connect (tab, "changed", tab_changed_cb, self);
  sg_connect (sg_page_get_link (sg_tab_get_page (tab, 0)), "changed", align, self);

  for (guint i = 0; i < SG_MAX_TAB_PAGES; i++)
    {
      SgPage *page = sg_tab_get_page (tab, i);

      sg_connect (get_canvas (self, i), "viewport-changed", keep_up, self);
      sg_connect (sg_page_get_scene_provider (page), "scene-changed", align, self);
      sg_connect (page, "selection-changed", selection_changed_cb, self);
    }

  return self;
}
