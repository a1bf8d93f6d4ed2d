#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include <math.h>

#include "layout/export/sg-diagram.h"
#include "layout/paint/sg-painter.h"
#include "model/sg-graph-builder.h"
#include "parser/bgv/sg-graal-dialect.h"
#include "parser/onnx/sg-onnx-document.h"
#include "parser/spirv/sg-spirv-document.h"

#define MAX_NODES 48
#define SLACK 0.51

typedef struct
{
  const guint8 *at;
  const guint8 *end;
} Dice;

static guint
roll (Dice *dice, guint n_sides)
{
  return dice->at < dice->end ? *dice->at++ % n_sides : 0;
}

static const char *
roll_text (Dice *dice)
{
  static const char *const texts[] = {
    "",
    "+",
    "If",
    "a\nb",
    "<b>&\"\\N",
    "שלום 漢字",
    "A name so long that no box could show all of it",
  };

  return texts[roll (dice, G_N_ELEMENTS (texts))];
}

static void
roll_blocks (Dice *dice, SgGraphBuilder *builder, guint n_nodes)
{
  guint n_blocks = roll (dice, 6);

  for (guint block = 0; block < n_blocks; block++)
    {
      int members[8], successors[3];

      for (guint i = 0; i < G_N_ELEMENTS (members); i++)
        members[i] = (int) roll (dice, n_nodes);
      for (guint i = 0; i < G_N_ELEMENTS (successors); i++)
        successors[i] = (int) roll (dice, n_blocks);
      sg_graph_builder_add_block (builder, (int) block, members, roll (dice, 9), successors,
                                  roll (dice, 4));
    }
}

static SgGraph *
roll_graph (Dice *dice)
{
  static const SgDialect *const dialects[] = {
    &sg_plain_dialect, &sg_graal_dialect, &sg_tree_dialect, &sg_onnx_dialect, &sg_spirv_dialect,
  };
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  const SgDialect *dialect = dialects[roll (dice, G_N_ELEMENTS (dialects))];
  guint n_nodes = 1 + roll (dice, MAX_NODES);
  guint n_edges = roll (dice, 3 * n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    {
      SgNode node = { .id = (int) i, .class_name = "Node" };

      node.category = roll (dice, SG_N_NODE_CATEGORIES);
      node.flags = roll (dice, 128);
      node.name = roll_text (dice);
      node.detail = roll (dice, 3) == 1 ? roll_text (dice) : NULL;
      sg_graph_builder_add_node (builder, &node);
    }

  for (guint i = 0; i < n_edges; i++)
    {
      SgEdge edge = { .port = "port" };

      edge.from = roll (dice, n_nodes);
      edge.to = roll (dice, n_nodes);
      edge.output = roll (dice, 2);
      edge.kind = roll (dice, SG_N_EDGE_KINDS);
      edge.flags = roll (dice, 8);
      edge.caption = roll (dice, 4) == 1 ? roll_text (dice) : NULL;
      sg_graph_builder_add_edge (builder, &edge);
    }

  roll_blocks (dice, builder, n_nodes);

  return sg_graph_builder_finish (builder, dialect, "Random", (SgProperties){ 0 });
}

static GArray *
roll_ids (Dice *dice)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint n_left = roll (dice, 6); n_left > 3; n_left--)
    g_array_append_vals (ids, &(int){ (int) roll (dice, MAX_NODES) }, 1);

  return ids;
}

SgScene *
sg_test_lay_out (SgGraph *graph, SgViewOptions options)
{
  g_autoptr (GError) error = NULL;
  SgScene *scene;

  options.engine = SG_ENGINE_LAYERED;
  scene = sg_scene_new (graph, &options, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);

  return scene;
}

static gboolean
overlap (const SgRect *a, const SgRect *b)
{
  return MIN (a->x + a->width, b->x + b->width) - MAX (a->x, b->x) > SLACK &&
         MIN (a->y + a->height, b->y + b->height) - MAX (a->y, b->y) > SLACK;
}

static void
check_items (const SgScene *scene)
{
  for (guint i = 0; i < scene->n_items; i++)
    {
      const SgItem *item = &scene->items[i];

      if (item->node == SG_NONE || item->rect.width == 0)
        continue;

      g_assert_true (item->rect.x >= 0 && item->rect.x + item->rect.width <= scene->width);
      g_assert_true (item->rect.y >= 0 && item->rect.y + item->rect.height <= scene->height);
      g_assert_true (sg_scene_pick_item (scene, sg_rect_get_middle (&item->rect), 0) == item);

      for (guint j = 0; j < i; j++)
        g_assert_false (scene->items[j].node != SG_NONE &&
                        overlap (&item->rect, &scene->items[j].rect));
    }
}

guint
sg_scene_check_shades (const SgScene *scene)
{
  const SgFlow *flow = sg_graph_get_flow (scene->graph);
  guint n_missed = 0;

  for (const SgItem *item = scene->items; item < scene->items + scene->n_items; item++)
    {
      guint depth = 0, expected;

      if ((item->kind != SG_ITEM_BODY && item->kind != SG_ITEM_ROW) ||
          (item->merged != NULL && item->merged->is_fold))
        continue;

      for (guint i = 0; i < scene->n_shades; i++)
        if (overlap (&item->rect, &scene->shades[i].rect))
          depth = MAX (depth, scene->shades[i].depth);

      expected = MIN (sg_flow_get_node_depth (flow, item->node), SG_MAX_SHADE_DEPTH);
      g_assert_cmpuint (depth, <=, expected);
      n_missed += depth < expected;
    }

  return n_missed;
}

static void
assert_on_side (SgPoint point, const SgItem *item, gboolean is_bottom)
{
  g_assert_nonnull (item);
  if (item->kind != SG_ITEM_BODY)
    return;

  g_assert_cmpfloat_with_epsilon (point.y, item->rect.y + is_bottom * item->rect.height, SLACK);
  g_assert_true (point.x > item->rect.x && point.x < item->rect.x + item->rect.width);
}

static void
check_wires (const SgScene *scene)
{
  for (guint i = 0; i < scene->n_wires; i++)
    {
      const SgWire *wire = &scene->wires[i];
      const SgPoint *points = scene->points + wire->route.first_point;

      assert_on_side (points[0], sg_scene_get_node_item (scene, wire->from), TRUE);
      assert_on_side (points[wire->route.n_points - 1], sg_scene_get_node_item (scene, wire->to),
                      FALSE);
      g_assert_nonnull (sg_scene_pick_wire (scene, points[1], 0.1));
    }
}

static void
check_output (const SgScene *scene, Dice *dice)
{
  static SgPainter *painter;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 96, 96);
  g_autoptr (SgOverlay) overlay = sg_overlay_new (scene->graph);
  SgStyle style = sg_style_for_theme (roll (dice, 4));
  double zoom = ldexp (1, (int) roll (dice, 8) - 6);
  g_autoptr (SgDiagram) diagram = NULL;

  if (painter == NULL)
    painter = sg_painter_new ();

  for (guint node = 0; node < scene->graph->n_nodes; node += 3)
    {
      sg_overlay_mark_node (overlay, node, 1u << roll (dice, 10));
      sg_overlay_set_badge (overlay, node, roll_text (dice));
      sg_overlay_set_count (overlay, node, roll (dice, 3));
    }

  style.overlays = (SgOverlays){ { overlay }, 1 };
  sg_painter_paint_image (painter, image, scene, &style, zoom, scene->width * zoom / 2 - 48,
                          scene->height * zoom / 2 - 48);
  g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (image);

  diagram = sg_diagram_new (scene, &style);
  g_assert_cmpuint (diagram->edges->len, >=, scene->n_wires);
}

static SgRules *
roll_rules (Dice *dice)
{
  static const char *const actions[] = {
    "hide", "bypass", "chip", "fold", "label {p#name}{i#x}", "colour red"
  };
  g_autoptr (GString) text = g_string_new (NULL);
  SgRules *rules;

  for (guint n_rules = roll (dice, 2) * roll (dice, 6); n_rules > 0; n_rules--)
    {
      g_string_append (text, actions[roll (dice, G_N_ELEMENTS (actions))]);
      g_string_append_printf (text, " id~[%u-9]$\n", roll (dice, 10));
    }

  rules = sg_rules_from_text (text->str, -1, "", NULL);
  g_assert_nonnull (rules);
  return rules;
}

void
sg_scene_check_bytes (const guint8 *data, gsize size)
{
  Dice dice = { data, data + size };
  g_auto (SgViewOptions) options = { 0 };
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgScene) scene = NULL;

  options.filters = roll (&dice, 32);
  options.blocks = roll (&dice, 3);
  options.focus = roll_ids (&dice);
  options.revealed = roll_ids (&dice);
  options.rules = roll_rules (&dice);
  graph = roll_graph (&dice);
  options.fold.mode = size % 2 ? size / 2 % SG_N_FOLD_MODES : SG_FOLD_OFF;
  scene = sg_test_lay_out (graph, options);

  check_items (scene);
  check_wires (scene);
  sg_scene_check_shades (scene);
  check_output (scene, &dice);

  if (options.filters == 0 && sg_rules_get_length (options.rules) == 0 && options.focus->len == 0 &&
      options.blocks != SG_BLOCKS_LISTED)
    {
      g_assert_cmpuint (scene->n_hidden_nodes, ==, 0);
      g_assert_true (scene->folding != NULL || scene->n_wires == graph->n_edges);
    }
}
