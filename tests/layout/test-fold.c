#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

#define IN_F "@a.B.f:1 @a.B.main:2"
#define IN_G "@a.B.g:1 @a.B.f:3 @a.B.main:2"
#define CALLS                                                                                      \
  "0 Start next>2 @a.B.main:1; 1 Param @a.B.main:1; 2 Load x<1 next>3 " IN_F "; "                  \
  "3 Load x<1 next>4 " IN_F "; 4 Load x<1 next>5 " IN_G "; 5 Load x<4 next>6 " IN_G "; "           \
  "6 Return v<5 @a.B.main:3"

static SgScene *
lay_out (SgGraph *graph, const SgFoldState *state)
{
  return sg_test_lay_out (graph, (SgViewOptions){ .fold = *state });
}

static const SgItem *
find_item (const SgScene *scene, int id)
{
  return sg_scene_get_node_item (scene, sg_graph_find_node (scene->graph, id));
}

static void
choose (SgFoldState *state, const SgScope *scope, gboolean is_open)
{
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  g_ptr_array_add (scopes, (gpointer) scope);
  sg_fold_state_choose (state, scopes, is_open);
}

/* Of an unfiltered scene: each node is in one box, and each edge between boxes is counted once. */
static guint
check_partition (const SgScene *scene)
{
  const SgGraph *graph = scene->graph;
  guint n_boxes = 0, n_nodes = 0, n_edges = 0;

  for (const SgItem *item = scene->items; item < scene->items + scene->n_items; item++)
    if (item->kind == SG_ITEM_BODY)
      {
        n_boxes++;
        n_nodes += item->merged != NULL ? item->merged->members.n_items : 1;
        g_assert_true (sg_scene_get_node_item (scene, item->node) == item);
      }
  g_assert_cmpuint (n_nodes, ==, graph->n_nodes);

  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    {
      const SgItem *from = sg_scene_get_node_item (scene, edge->from);

      n_edges += from->fold == NULL || from != sg_scene_get_node_item (scene, edge->to);
    }
  for (guint i = 0; i < scene->n_wires; i++)
    n_edges -= scene->wires[i].n_others + 1;
  g_assert_cmpuint (n_edges, ==, 0);

  return n_boxes;
}

static void
test_methods (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (CALLS);
  g_autoptr (SgGraph) later = sg_mock_graph ("9 Param @a.B.main:1; " CALLS);
  g_auto (SgFoldState) state = { SG_FOLD_METHODS };
  g_autoptr (SgScene) closed = lay_out (graph, &state);
  g_autoptr (SgScene) small = lay_out (graph, &(SgFoldState){ SG_FOLD_AUTO });
  g_autoptr (SgScene) open = NULL;
  g_autoptr (SgScene) entered = NULL;
  const SgFold *fold = find_item (closed, 5)->fold;

  g_assert_null (small->folding);
  g_assert_cmpuint (check_partition (closed), ==, 4);
  g_assert_cmpuint (closed->n_wires, ==, 4);
  g_assert_cmpstr (fold->name, ==, "B.f");
  g_assert_cmpstr (fold->size, ==, "4 nodes · 57 %");
  g_assert_cmpstr (fold->bulk, ==, "50 % from B.g");

  choose (&state, fold->scope, TRUE);
  open = lay_out (later, &state);
  g_assert_cmpuint (check_partition (open), ==, 7);
  g_assert_true (sg_scene_pick_frame (open, sg_rect_get_middle (&find_item (open, 2)->rect)) ==
                 &open->items[0]);
  g_assert_cmpstr (find_item (open, 5)->fold->name, ==, "B.g");

  state.entered = fold->scope->key;
  entered = lay_out (graph, &state);
  g_assert_null (find_item (entered, 0));
  g_assert_cmpuint (entered->n_hidden_nodes, ==, 3);
}

static void
test_groups_and_saving (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (CALLS);
  g_auto (SgFoldState) state = { SG_FOLD_METHODS };
  g_auto (SgFoldState) restored = { 0 };
  g_autoptr (SgScene) scene = NULL;
  g_autoptr (GVariant) saved = NULL;
  g_autoptr (GVariant) wrong =
      g_variant_ref_sink (g_variant_new_parsed ("('x', @t 0, @a(tb) [], @aai [])"));

  sg_fold_state_add_group (&state, graph, (SgIndexes){ (guint[]){ 0, 1, 2 }, 3 });
  scene = lay_out (graph, &state);
  g_assert_cmpuint (check_partition (scene), ==, 3);
  g_assert_cmpuint (find_item (scene, 2)->fold->n_nodes, ==, 3);

  choose (&state, find_item (scene, 3)->fold->scope, TRUE);
  saved = g_variant_ref_sink (sg_fold_state_serialize (&state));
  g_assert_true (sg_fold_state_deserialize (&restored, saved));
  g_assert_false (sg_fold_state_deserialize (&restored, wrong));
  g_assert_true (sg_fold_state_equal (&restored, &state));

  sg_fold_state_remove_group (&restored, 0);
  g_assert_false (sg_fold_state_equal (&restored, &state));
}

/* A chain of nodes, along which calls begin and end at random. */
static SgGraph *
make_inlined_chain (GRand *rand, guint n_nodes)
{
  g_autoptr (GString) sketch = g_string_new ("0 Start @a.B.main:0");
  int stack[12] = { 0 }, depth = 0;

  for (guint id = 1; id < n_nodes; id++)
    {
      int turn = g_rand_int_range (rand, 0, 8);

      if (turn == 0 && depth < (int) G_N_ELEMENTS (stack))
        stack[depth++] = (int) id;
      depth -= turn == 1 && depth > 0;

      g_string_append_printf (sketch, "; %u Step x<%u y<%d", id, id - 1,
                              g_rand_int_range (rand, 0, (int) id));
      for (int i = depth; i-- > 0;)
        g_string_append_printf (sketch, " @a.B.m%d:1", stack[i]);
      g_string_append (sketch, " @a.B.main:0");
    }

  return sg_mock_graph (sketch->str);
}

static void
test_random_opening (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (15);

  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (SgGraph) graph = make_inlined_chain (rand, 210 + 40 * round);
      g_auto (SgFoldState) state = { SG_FOLD_AUTO };
      guint n_before = 9;

      for (guint step = 0; step < 4; step++)
        {
          g_autoptr (SgScene) scene = lay_out (graph, &state);
          guint n_boxes = check_partition (scene);

          g_assert_cmpuint (n_boxes, >=, n_before + (step == 0));
          g_assert_true (step > 0 || n_boxes <= SG_MAX_READABLE_BOXES);
          n_before = n_boxes;
          choose (&state, scene->folding->boxes[g_rand_int (rand) % scene->folding->n_boxes].scope,
                  TRUE);
        }
    }
}

/* Each method has a fifth of what remains, and calls the next. */
static void
test_wrappers (void)
{
  g_autoptr (GString) sketch = g_string_new ("0 Start @a.B.m0:1");
  g_autoptr (GString) stack = g_string_new (" @a.B.m0:1");
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgScene) scene = NULL;

  for (guint id = 1, n_left = 1000, n_own = 200; id < 1000; id++)
    {
      g_string_append_printf (sketch, "; %u Step x<%u%s", id, id - 1, stack->str);
      n_left--;
      if (--n_own == 0)
        {
          g_autofree char *frame = g_strdup_printf (" @a.B.m%u:1", id);

          g_string_prepend (stack, frame);
          n_own = MAX (n_left / 5, 10);
        }
    }

  graph = sg_mock_graph (sketch->str);
  scene = lay_out (graph, &(SgFoldState){ SG_FOLD_AUTO });
  g_assert_cmpuint (check_partition (scene), >=, 10);
  for (guint i = 0; i < scene->folding->n_boxes; i++)
    g_assert_cmpfloat (scene->folding->boxes[i].share, <=, 0.5);
}

static void
test_namesakes (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph (
      "0 Start @a.M.main:1; 1 Step x<0 @a.B.f:1 @a.M.main:2; 2 Step x<1 @a.B.f:1 @a.M.main:2; "
      "3 Step x<2 @b.B.f:1 @a.M.main:3");
  g_autoptr (SgScene) scene = lay_out (graph, &(SgFoldState){ SG_FOLD_METHODS });

  g_assert_cmpstr (scene->folding->bulk, ==, "50 % from B.f");
}

static void
test_huge_graph (void)
{
  g_autofree char *path = sg_test_need_corpus ("bgv/large/python-type-call.bgv.gz");
  g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;
  g_autoptr (SgGraph) graph = path != NULL ? sg_test_load (document, 2) : NULL;
  g_autoptr (SgScene) scene = NULL;
  guint n_boxes;

  if (graph == NULL)
    return;

  scene = lay_out (graph, &(SgFoldState){ SG_FOLD_AUTO });
  n_boxes = check_partition (scene);
  g_assert_true (n_boxes >= 10 && n_boxes <= SG_MAX_READABLE_BOXES);
  g_assert_true (g_str_has_suffix (scene->folding->bulk, "EqualNode.checkContentEquals"));
}

void
sg_add_fold_tests (void)
{
  g_test_add_func ("/fold/methods", test_methods);
  g_test_add_func ("/fold/groups-and-saving", test_groups_and_saving);
  g_test_add_func ("/fold/random-opening", test_random_opening);
  g_test_add_func ("/fold/wrappers", test_wrappers);
  g_test_add_func ("/fold/namesakes", test_namesakes);
  g_test_add_func ("/fold/huge-graph", test_huge_graph);
}
