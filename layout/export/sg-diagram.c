#include "config.h"

#include "layout/export/sg-diagram.h"

#include "util/sg-text.h"

#define MAX_NAME_CHARS 200
#define MAX_NOTE_CHARS 1000

typedef struct
{
  SgDiagram *diagram;
  const SgScene *scene;
  const SgStyle *style;
  SgDiagramNode **node_of_box;
} Builder;

static void
free_node (gpointer data)
{
  SgDiagramNode *node = data;

  g_free (node->name);
  g_string_free (node->text, TRUE);
  g_free (node);
}

static guint
find_frame (const SgScene *scene, const SgItem *item)
{
  SgPoint middle = sg_rect_get_middle (&item->rect);
  g_autoptr (GArray) found =
      sg_spatial_index_search (scene->item_index, &(SgRect){ middle.x, middle.y, 0, 0 }, 0);
  const SgItem *scope = sg_scene_pick_frame (scene, middle);
  guint first = scope != NULL ? (guint) (scope - scene->items) : g_array_index (found, guint, 0);

  return item->kind != SG_ITEM_FRAME && scene->items[first].kind == SG_ITEM_FRAME ? first : SG_NONE;
}

static SgDiagramNode *
add_node (Builder *self, const SgItem *item, char *name)
{
  const SgPalette *palette = &self->style->palette;
  SgDiagramNode *node = g_new0 (SgDiagramNode, 1);

  node->name = g_strdelimit (name, "-", '_');
  node->text = g_string_new (NULL);
  node->frame = find_frame (self->scene, item);
  node->is_list = item->kind == SG_ITEM_FRAME;
  node->look = node->is_list
                   ? (SgNodeLook){ palette->frame_fill, palette->frame_border, palette->text }
                   : sg_style_get_item_look (self->style, item);
  g_ptr_array_add (self->diagram->nodes, node);

  return node;
}

static void
append_name (Builder *self, SgDiagramNode *node, const SgItem *item)
{
  const SgNode *source = item->shown;
  g_autofree char *name = sg_text_to_line (source->name, MAX_NAME_CHARS);
  SgMarks marks = sg_style_get_item_marks (self->style, item);
  const char *note = sg_overlays_get_note (&self->style->overlays, item->node);

  g_string_append_printf (node->text, "%s%d %s",
                          (marks & SG_MARK_ADDED)     ? "+ "
                          : (marks & SG_MARK_REMOVED) ? "− "
                          : (marks & SG_MARK_CHANGED) ? "~ "
                                                      : "",
                          source->id, name);

  if (item->detail != NULL)
    {
      g_autofree char *detail = sg_text_to_line (source->detail, MAX_NAME_CHARS);

      g_string_append_printf (node->text, "\n%s", detail);
    }

  if (note != NULL)
    {
      g_autofree char *line = sg_text_to_line (note, MAX_NOTE_CHARS);

      g_string_append_printf (node->text, "\n⚑ %s", line);
    }

  for (guint i = 0; item->fold == NULL && item->notes != NULL && item->notes[i] != NULL; i++)
    {
      g_string_append_printf (node->text, "\n%s", item->notes[i]);
      node->is_list = TRUE;
    }
}

static void
add_edge (Builder *self, const SgDiagramNode *from, const SgDiagramNode *to, const SgWire *wire)
{
  const SgEdge *edges = self->scene->graph->edges;
  SgDiagramEdge edge = {
    .from = from,
    .to = to,
    .caption = wire->caption,
    .is_back = wire->edge != SG_NONE && (edges[wire->edge].flags & SG_EDGE_IS_BACK),
    .is_undirected = wire->edge != SG_NONE && (edges[wire->edge].flags & SG_EDGE_IS_UNDIRECTED),
    .look =
        sg_style_get_wire_look (self->style, wire->kind, sg_style_get_emphasis (self->style, wire)),
  };

  g_array_append_val (self->diagram->edges, edge);
}

static void
add_chip (Builder *self, const SgItem *item)
{
  const SgEdge *edge = &self->scene->graph->edges[item->edge];
  SgDiagramNode *node = add_node (self, item, g_strdup_printf ("c%u", item->edge));

  append_name (self, node, item);
  node->look.is_round = TRUE;
  add_edge (self, node, self->node_of_box[item->box],
            &(SgWire){ item->node, item->user, item->edge, edge->kind });
}

static void
add_item (Builder *self, const SgItem *item)
{
  if (item->box == SG_NONE)
    return;

  switch (item->kind)
    {
    case SG_ITEM_FRAME:
      self->node_of_box[item->box] = add_node (self, item, g_strdup_printf ("b%u", item->box));
      g_string_append (self->node_of_box[item->box]->text, item->label);
      break;

    case SG_ITEM_ROW:
      g_string_append_c (self->node_of_box[item->box]->text, '\n');
      append_name (self, self->node_of_box[item->box], item);
      break;

    case SG_ITEM_BODY:
      self->node_of_box[item->box] =
          add_node (self, item, g_strdup_printf ("n%d", self->scene->graph->nodes[item->node].id));
      append_name (self, self->node_of_box[item->box], item);
      break;

    case SG_ITEM_CHIP:
      add_chip (self, item);
      break;

    default:
      break;
    }
}

static void
add_graph_note (Builder *self)
{
  const char *note = sg_overlays_get_note (&self->style->overlays, SG_NONE);
  const SgPalette *palette = &self->style->palette;
  SgDiagramNode *node;

  if (note == NULL || *note == '\0')
    return;

  node = g_new (SgDiagramNode, 1);
  *node = (SgDiagramNode){
    g_strdup ("graph_note"),
    g_string_append (g_string_new ("⚑ "), note),
    .frame = SG_NONE,
    .look = { sg_palette_get_tint (palette, palette->current), palette->current, palette->text },
  };
  g_ptr_array_add (self->diagram->nodes, node);
}

static int
compare_frames (gconstpointer left, gconstpointer right)
{
  const SgDiagramNode *a = *(SgDiagramNode *const *) left, *b = *(SgDiagramNode *const *) right;

  return (a->frame > b->frame) - (a->frame < b->frame);
}

static void
group_by_frame (GPtrArray *array)
{
  SgDiagramNode **nodes = (SgDiagramNode **) array->pdata;

  g_ptr_array_sort (array, compare_frames);

  for (guint i = 0; i < array->len && nodes[i]->frame != SG_NONE; i++)
    {
      nodes[i]->opens_frame = i == 0 || nodes[i - 1]->frame != nodes[i]->frame;
      nodes[i]->closes_frame = i + 1 == array->len || nodes[i + 1]->frame != nodes[i]->frame;
    }
}

SgDiagram *
sg_diagram_new (const SgScene *scene, const SgStyle *style)
{
  SgDiagram *self = g_new0 (SgDiagram, 1);
  g_autofree SgDiagramNode **node_of_box = g_new0 (SgDiagramNode *, scene->n_items);
  Builder builder = { self, scene, style, node_of_box };

  self->nodes = g_ptr_array_new_with_free_func (free_node);
  self->edges = g_array_new (FALSE, FALSE, sizeof (SgDiagramEdge));

  for (guint i = 0; i < scene->n_items; i++)
    add_item (&builder, &scene->items[i]);

  for (guint i = 0; i < scene->n_wires; i++)
    {
      const SgWire *wire = &scene->wires[i];

      add_edge (&builder, node_of_box[sg_scene_get_node_item (scene, wire->from)->box],
                node_of_box[sg_scene_get_node_item (scene, wire->to)->box], wire);
    }

  add_graph_note (&builder);
  group_by_frame (self->nodes);

  return self;
}

void
sg_diagram_free (SgDiagram *self)
{
  g_ptr_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_free (self);
}
