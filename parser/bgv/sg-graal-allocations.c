#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <string.h>

/* Escape analysis allocates several objects in one CommitAllocation. Its inputs are a virtual node
 * for each object, and then the values of all their fields in one list. An AllocatedObject picks
 * each result that is used.
 *
 * Here each object gets a box. The commit stands for the first, which is the outermost, and the
 * others line up before it. Each of those borrows its AllocatedObject or its virtual node. */

typedef struct
{
  const char *name;      /* such as "Point" or "int[4]"; NULL until it has been looked up */
  const SgValue *fields; /* NULL for an array */
  guint n_values;        /* G_MAXINT if the file does not say */
  guint box;             /* that the virtual node joins, or is; SG_NONE for none yet */
  guint commit;          /* the last that listed it, */
  guint object;          /* and as which of its objects */
} Virtual;

typedef struct
{
  guint edge; /* from its virtual node to the commit */
  guint result;
  guint box;
  guint64 first_value;
} Object;

typedef struct
{
  SgReduction *reduction;
  const SgGraph *graph;
  Virtual *virtuals; /* by node */
  guint commit;
  GArray *objects; /* of that commit */
} Splitter;

static Object *
get_object (const Splitter *self, guint index)
{
  return &g_array_index (self->objects, Object, index);
}

static Virtual *
get_virtual (const Splitter *self, const Object *object)
{
  return &self->virtuals[self->graph->edges[object->edge].from];
}

/* The object of the commit in hand that @node is the virtual node of, or NULL. */
static Object *
find_object (const Splitter *self, guint node)
{
  const Virtual *virtual = &self->virtuals[node];

  return virtual->commit == self->commit ? get_object (self, virtual->object) : NULL;
}

static void
describe_virtual (Virtual *virtual, const SgNode *node, SgArena *arena)
{
  const char *type = sg_graal_peek (&node->properties, "type", SG_TEXT_FULL);
  const char *component = sg_graal_peek (&node->properties, "componentType", SG_TEXT_FULL);
  const SgValue *fields = sg_properties_lookup (&node->properties, "fields");
  int length = sg_graal_get_count (node, "length");

  virtual->name = type != NULL ? sg_graal_shorten (type, arena) : "?";
  virtual->n_values = G_MAXINT;

  if (component != NULL && length >= 0)
    {
      const char *element = sg_graal_shorten (component, arena);
      int end = (int) strcspn (element, "[");

      virtual->name = sg_arena_printf (arena, "%.*s[%d]%s", end, element, length, element + end);
      virtual->n_values = length;
    }
  else if (fields != NULL && fields->kind == SG_VALUE_ARRAY)
    {
      virtual->fields = fields;
      virtual->n_values = fields->n_items;
    }
}

/* Says whether each value can be told to belong to one object. */
static gboolean
collect_objects (Splitter *self)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, self->commit);
  guint64 n_values = 0;

  g_array_set_size (self->objects, 0);
  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[incoming.items[i]];
      Virtual *virtual = &self->virtuals[edge->from];
      Object object = { incoming.items[i], SG_NONE, self->commit, n_values };

      if (g_strcmp0 (edge->port, "virtualObjects") != 0)
        continue;
      if (n_values >= G_MAXINT || edge->list_index != self->objects->len ||
          virtual->commit == self->commit ||
          !(self->graph->nodes[edge->from].flags & SG_NODE_IS_FLOATING))
        return FALSE;

      if (virtual->name == NULL)
        describe_virtual (virtual, &self->graph->nodes[edge->from], self->reduction->arena);
      virtual->commit = self->commit;
      virtual->object = self->objects->len;
      n_values += virtual->n_values;
      g_array_append_val (self->objects, object);
    }

  return self->objects->len > 0;
}

static void
collect_results (Splitter *self)
{
  const SgGraph *graph = self->graph;
  SgIndexes outgoing = sg_graph_get_outgoing (graph, self->commit);

  for (guint i = 0; i < outgoing.n_items; i++)
    {
      const SgEdge *use = &graph->edges[outgoing.items[i]];
      gboolean is_result = g_strcmp0 (use->port, "commit") == 0 &&
                           sg_graph_get_incoming (graph, use->to).n_items == 2;
      guint pick = is_result ? sg_simplify_find_input (graph, use->to, "virtualObject") : SG_NONE;
      Object *object = pick != SG_NONE ? find_object (self, graph->edges[pick].from) : NULL;

      if (object == NULL || object->result != SG_NONE)
        continue;

      object->result = use->to;
      sg_reduction_edit_edge (self->reduction, outgoing.items[i])->to = SG_NONE;
      sg_reduction_edit_edge (self->reduction, pick)->to = SG_NONE;
    }
}

/* Commits on several branches can share a virtual node, which only one of them can borrow. In the
 * others, the object stays in the commit's box. */
static void
make_boxes (Splitter *self)
{
  const SgNode *commit = &self->graph->nodes[self->commit];
  SgArena *arena = self->reduction->arena;
  g_autoptr (GString) others = g_string_new (NULL);

  for (guint i = 0; i < self->objects->len; i++)
    {
      Object *object = get_object (self, i);
      Virtual *virtual = get_virtual (self, object);
      guint virtual_node = self->graph->edges[object->edge].from;

      if (i > 0 && object->result != SG_NONE)
        object->box = object->result;
      else if (i > 0 && virtual->box != virtual_node)
        object->box = virtual_node;

      if (virtual->box != virtual_node)
        virtual->box = object->box;
      if (object->result != SG_NONE)
        sg_reduction_merge (self->reduction, object->result, object->box);

      if (i > 0 && object->box == self->commit)
        {
          g_string_append_printf (others, "%snew %s", others->len > 0 ? ", " : "with ",
                                  virtual->name);
        }
      else
        {
          SgNode *node = sg_reduction_edit_node (self->reduction, object->box);

          node->name = sg_arena_printf (arena, "new %s", virtual->name);
          node->category = commit->category;
          node->flags = commit->flags;
        }
    }

  if (others->len > 0)
    sg_reduction_edit_node (self->reduction, self->commit)->detail =
        sg_arena_strdup (arena, others->str);
}

/* The edges from the virtual nodes are free now, and carry control from box to box. */
static void
line_up (Splitter *self)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, self->commit);
  guint next = self->commit;

  for (guint i = 0; i < self->objects->len; i++)
    {
      const Object *object = get_object (self, i);
      SgEdge *edge = sg_reduction_edit_edge (self->reduction, object->edge);

      edge->to = SG_NONE;
      if (object->box == self->commit)
        continue;

      *edge = (SgEdge){ object->box, next, .kind = SG_EDGE_CONTROL, .flags = SG_EDGE_IS_SUCCESSOR,
                        .port = "next" };
      next = object->box;
    }

  /* The picture of a diff has both the old way in and the new. */
  for (guint i = 0; i < incoming.n_items; i++)
    if (self->graph->edges[incoming.items[i]].kind == SG_EDGE_CONTROL)
      sg_reduction_edit_edge (self->reduction, incoming.items[i])->to = next;
}

static gboolean
is_zero (const SgNode *node)
{
  static const char *const zeros[] = { "0", "0.0", "false", "null", NULL };

  return node->category == SG_NODE_CONSTANT && g_strv_contains (zeros, node->name);
}

static const char *
name_value (const Splitter *self, const Object *object, guint index)
{
  const Virtual *virtual = get_virtual (self, object);
  SgArena *arena = self->reduction->arena;
  const char *field = virtual->fields != NULL
                          ? sg_value_peek_text (&virtual->fields->items[index], SG_TEXT_SHORT)
                          : NULL;
  const char *name = field != NULL ? field : sg_arena_printf (arena, "[%u]", index);

  if (!sg_graal_is_short (name))
    return name;
  if (strrchr (name, '.') != NULL)
    name = strrchr (name, '.') + 1;

  if (object->box == self->commit && object != get_object (self, 0))
    return sg_arena_printf (arena, "%s%s%s", virtual->name, field != NULL ? "." : "", name);

  return name;
}

/* Control reaches the commit's box last, and the others from the end of the list. */
static guint
count_boxes_after (const Splitter *self, const Object *object)
{
  return object->box == self->commit ? 0 : get_virtual (self, object)->object;
}

static const Object *
find_owner (const Splitter *self, guint value)
{
  guint low = 0, high = self->objects->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (get_object (self, middle)->first_value <= value)
        low = middle;
      else
        high = middle;
    }

  return get_object (self, low);
}

static void
hand_out_values (Splitter *self)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, self->commit);

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *value = &self->graph->edges[incoming.items[i]];
      const Object *owner = find_owner (self, value->list_index);
      const Object *inner = find_object (self, value->from);
      SgEdge *edge;

      if (g_strcmp0 (value->port, "values") != 0)
        continue;

      if (value->list_index - owner->first_value >= get_virtual (self, owner)->n_values)
        continue;

      edge = sg_reduction_edit_edge (self->reduction, incoming.items[i]);
      edge->to = owner->box;
      edge->port = name_value (self, owner, value->list_index - owner->first_value);
      edge->flags = SG_EDGE_SHOWS_PORT;

      if (is_zero (&self->graph->nodes[value->from]) ||
          (inner != NULL && inner != owner && inner->box == owner->box))
        {
          edge->to = SG_NONE;
        }
      else if (inner != NULL)
        {
          edge->from = inner->box;
          if (count_boxes_after (self, inner) < count_boxes_after (self, owner))
            edge->flags |= SG_EDGE_IS_BACK;
        }
    }
}

void
sg_graal_split_allocations (SgReduction *reduction)
{
  const SgGraph *graph = reduction->graph;
  g_autofree Virtual *virtuals = g_new (Virtual, graph->n_nodes);
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (Object));
  Splitter self = { reduction, graph, virtuals, 0, objects };

  for (guint node = 0; node < graph->n_nodes; node++)
    virtuals[node] = (Virtual){ .box = SG_NONE, .commit = SG_NONE };

  for (; self.commit < graph->n_nodes; self.commit++)
    {
      if (!sg_graal_is (&graph->nodes[self.commit], "CommitAllocationNode") ||
          !collect_objects (&self))
        continue;

      collect_results (&self);
      make_boxes (&self);
      line_up (&self);
      hand_out_values (&self);
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    if (virtuals[node].box != SG_NONE)
      sg_reduction_merge (reduction, node, virtuals[node].box);
}
