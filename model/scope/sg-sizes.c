#include "config.h"

#include "model/scope/sg-sizes.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/diff/sg-digest.h"
#include "model/flow/sg-flow.h"
#include "model/sg-dialect.h"
#include "model/source/sg-frame.h"

#define MAX_NAME_LENGTH 1024
#define MAX_FREQUENCY 1e100 /* so that sums stay finite */

static const char *const words[SG_N_SIZE_GROUPINGS] = {
  "method", "holder", "line", "loop", "scope", "class",
};

typedef struct
{
  SgSizes *sizes;
  GArray *rows;
  GHashTable *row_by_identity;
} Table;

const char *
sg_size_grouping_to_string (SgSizeGrouping self)
{
  return words[self];
}

gboolean
sg_size_grouping_from_string (const char *word, SgSizeGrouping *grouping)
{
  for (SgSizeGrouping by = 0; by < SG_N_SIZE_GROUPINGS; by++)
    if (g_strcmp0 (word, words[by]) == 0)
      {
        *grouping = by;
        return TRUE;
      }

  return FALSE;
}

static SgScopesKind
choose_kind (SgSizeGrouping by, const SgGraph *graph, gboolean is_guest)
{
  if (by == SG_SIZE_BY_LOOP)
    return SG_SCOPES_LOOPS;
  if (by == SG_SIZE_BY_LINE)
    return is_guest ? SG_SCOPES_GUEST_LINES : SG_SCOPES_LINES;
  if (is_guest && by != SG_SIZE_BY_HOLDER)
    return SG_SCOPES_FUNCTIONS;

  return by <= SG_SIZE_BY_HOLDER ? SG_SCOPES_METHODS : sg_scopes_choose_kind (graph);
}

gboolean
sg_size_grouping_applies (SgSizeGrouping self, const SgGraph *graph, gboolean is_guest)
{
  if (self == SG_SIZE_BY_CLASS || (self == SG_SIZE_BY_SCOPE && !is_guest))
    return TRUE;
  if (self == SG_SIZE_BY_HOLDER && is_guest)
    return FALSE;

  return sg_scopes_get (graph, choose_kind (self, graph, is_guest), SG_SCOPES_EXACT)->n_scopes > 1;
}

guint
sg_sizes_get_node_scope (const SgSizes *self, guint node)
{
  if (self->options.by <= SG_SIZE_BY_LINE && !self->tree->is_estimate &&
      self->graph->nodes[node].position == NULL)
    return 0;

  return self->tree->scope_of_node[node];
}

double
sg_sizes_weigh_node (const SgSizes *self, guint node)
{
  if (self->options.by_bits)
    return self->bits[node];
  if (!self->options.by_frequency)
    return 1;

  return fmin (sg_flow_get_node_block (sg_graph_get_flow (self->graph), node)->frequency,
               MAX_FREQUENCY);
}

static guint64
hash_name (const char *name, gsize max_length)
{
  return sg_hash_bytes (name, strnlen (name, MIN (max_length, MAX_NAME_LENGTH)));
}

/* Finds or adds the row that has the identity of @row. */
static guint
ensure_row (Table *self, const SgSizeRow *row)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (self->row_by_identity, &row->identity)) - 1;

  if (index == SG_NONE)
    {
      index = self->rows->len;
      g_array_append_vals (self->rows, row, 1);
      g_hash_table_insert (self->row_by_identity, g_memdup2 (&row->identity, sizeof (guint64)),
                           GUINT_TO_POINTER (index + 1));
    }

  return index;
}

static SgSizeRow *
get_row (Table *self, guint index)
{
  return &g_array_index (self->rows, SgSizeRow, index);
}

static const char *
name_rest (const SgSizeOptions *options)
{
  if (options->by == SG_SIZE_BY_LOOP)
    return _ ("(outside loops)");

  return options->is_guest ? _ ("(no guest position)") : _ ("(no source position)");
}

static const char *
drop_method (SgArena *arena, const char *name)
{
  const char *dot = g_strrstr_len (name, (gssize) strnlen (name, MAX_NAME_LENGTH), ".");

  return dot != NULL ? sg_arena_add_text (arena, name, dot - name) : name;
}

static const char *
qualify_line (SgArena *arena, const char *method, const char *line)
{
  const char *start = sg_arena_add_text (arena, method, strnlen (method, MAX_NAME_LENGTH));

  return sg_arena_printf (arena, "%s (%s)", start, line);
}

/* Files of one name differ in their folder, or in the package of their methods. */
static guint64
hash_file (const SgSizeRow *row)
{
  guint64 hash = hash_name (row->location->uri, G_MAXSIZE);

  if (row->detail == NULL)
    return hash;

  return sg_hash_mix (
      hash, hash_name (row->detail, sg_frame_get_short_method (row->frame) - row->detail));
}

static SgSizeRow
describe_scope (SgSizes *self, const SgScope *scope)
{
  SgSizeRow row = { scope->name, scope->full_name, scope->detail, scope->frame, scope->location };

  if (self->options.by == SG_SIZE_BY_SCOPE)
    {
      row.identity = scope->key;
      if (scope->kind == SG_SCOPE_MODULE)
        row.name = row.full_name;
      return row;
    }

  if (scope->kind == SG_SCOPE_GRAPH)
    {
      row.name = row.full_name = name_rest (&self->options);
    }
  else if (scope->kind == SG_SCOPE_LINE && scope->location == NULL)
    {
      row.name = qualify_line (self->arena, sg_frame_get_short_method (row.frame), row.name);
      row.full_name = qualify_line (self->arena, row.detail, row.full_name);
      row.detail = NULL;
    }
  else if (self->options.by == SG_SIZE_BY_HOLDER)
    {
      row.name = drop_method (self->arena, row.name);
      row.full_name = drop_method (self->arena, row.full_name);
    }

  row.file = row.location != NULL ? hash_file (&row) : 0;
  row.identity = sg_hash_mix (hash_name (row.full_name, G_MAXSIZE), row.file);
  return row;
}

/* Within a row's outermost scope, recursion adds copies and nothing to the total. */
static void
add_scopes (Table *self)
{
  SgSizes *sizes = self->sizes;
  g_autofree guint *counted_ends = g_new0 (guint, sizes->tree->n_scopes);

  for (guint i = 0; i < sizes->tree->n_scopes; i++)
    {
      SgSizeRow row = describe_scope (sizes, &sizes->tree->scopes[i]);
      guint index = sizes->row_of_scope[i] = ensure_row (self, &row);

      get_row (self, index)->size.copies++;
      if (i >= counted_ends[index])
        {
          get_row (self, index)->size.total += sizes->totals[i];
          counted_ends[index] = sizes->tree->scopes[i].end;
        }
    }

  for (guint i = 0; i < sizes->graph->n_nodes; i++)
    {
      sizes->row_of_node[i] = sizes->row_of_scope[sg_sizes_get_node_scope (sizes, i)];
      get_row (self, sizes->row_of_node[i])->size.self += sg_sizes_weigh_node (sizes, i);
    }

  /* The root's row is then only what no other row has. */
  if (sizes->options.by != SG_SIZE_BY_SCOPE)
    {
      SgSize *rest = &get_row (self, sizes->row_of_scope[0])->size;

      *rest = (SgSize){ rest->self, rest->self, rest->self > 0 };
      sizes->row_of_scope[0] = SG_NONE;
    }
}

static void
add_classes (Table *self)
{
  SgSizes *sizes = self->sizes;
  g_autoptr (GHashTable) row_by_class = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < sizes->tree->n_scopes; i++)
    sizes->row_of_scope[i] = SG_NONE;

  for (guint i = 0; i < sizes->graph->n_nodes; i++)
    {
      const SgNode *node = &sizes->graph->nodes[i];
      guint index = GPOINTER_TO_UINT (g_hash_table_lookup (row_by_class, node->class_name)) - 1;
      SgSize *size;

      if (index == SG_NONE)
        {
          SgSizeRow row = { sg_node_get_simple_class (node), node->class_name,
                            .identity = hash_name (node->class_name, G_MAXSIZE) };

          index = ensure_row (self, &row);
          g_hash_table_insert (row_by_class, (gpointer) node->class_name,
                               GUINT_TO_POINTER (index + 1));
        }

      sizes->row_of_node[i] = index;
      size = &get_row (self, index)->size;
      size->total = size->self += sg_sizes_weigh_node (sizes, i);
      size->copies++;
    }
}

static gboolean
count_bits (SgSizes *self)
{
  const SgDialect *dialect = self->graph->dialect;

  if (dialect->count_bits == NULL)
    return FALSE;

  self->bits = sg_arena_new0 (self->arena, guint, self->graph->n_nodes);
  return dialect->count_bits (self->graph, self->bits);
}

static void
weigh_scopes (SgSizes *self)
{
  for (guint i = 0; i < self->graph->n_nodes; i++)
    self->totals[sg_sizes_get_node_scope (self, i)] += sg_sizes_weigh_node (self, i);
  for (guint i = self->tree->n_scopes; i-- > 1;)
    self->totals[self->tree->scopes[i].parent] += self->totals[i];
}

static void
subtract_baseline (Table *self)
{
  const SgSizes *sizes = self->sizes, *baseline = sizes->baseline;
  g_autoptr (GHashTable) total_by_key = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < self->rows->len; i++)
    get_row (self, i)->growth = get_row (self, i)->size;

  for (const SgSizeRow *old = baseline->rows; old < baseline->rows + baseline->n_rows; old++)
    {
      SgSizeRow gone = *old;
      SgSize *growth;

      gone.size = (SgSize){ 0 };
      growth = &get_row (self, ensure_row (self, &gone))->growth;
      growth->self -= old->size.self;
      growth->total -= old->size.total;
      growth->copies -= old->size.copies;
    }

  for (guint i = 0; i < baseline->tree->n_scopes; i++)
    g_hash_table_insert (total_by_key, (gpointer) &baseline->tree->scopes[i].key,
                         &baseline->totals[i]);

  for (guint i = 0; i < sizes->tree->n_scopes; i++)
    {
      const double *old = g_hash_table_lookup (total_by_key, &sizes->tree->scopes[i].key);

      sizes->growths[i] = sizes->totals[i] - (old != NULL ? *old : 0);
    }
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer rows)
{
  const SgSizeRow *x = (SgSizeRow *) rows + *(const guint *) a;
  const SgSizeRow *y = (SgSizeRow *) rows + *(const guint *) b;

  if (x->growth.self != y->growth.self)
    return x->growth.self > y->growth.self ? -1 : 1;
  if (x->size.self != y->size.self)
    return x->size.self > y->size.self ? -1 : 1;

  return (x->size.total < y->size.total) - (x->size.total > y->size.total);
}

/* Sorts the rows, and leaves out that of the rest if there is none. */
static void
take_rows (Table *self)
{
  SgSizes *sizes = self->sizes;
  g_autofree guint *order = g_new (guint, self->rows->len);
  g_autofree guint *places = g_new (guint, self->rows->len);

  for (guint i = 0; i < self->rows->len; i++)
    {
      places[i] = SG_NONE;
      if (get_row (self, i)->size.copies > 0 || get_row (self, i)->growth.copies < 0)
        order[sizes->n_rows++] = i;
    }

  g_qsort_with_data (order, (int) sizes->n_rows, sizeof *order, compare_rows, self->rows->data);
  sizes->rows = sg_arena_new0 (sizes->arena, SgSizeRow, sizes->n_rows);
  for (guint i = 0; i < sizes->n_rows; i++)
    {
      sizes->rows[i] = *get_row (self, order[i]);
      places[order[i]] = i;
      /* They were rounded in different orders. */
      sizes->rows[i].size.total = MAX (sizes->rows[i].size.total, sizes->rows[i].size.self);
    }

  for (guint i = 0; i < sizes->graph->n_nodes; i++)
    sizes->row_of_node[i] = places[sizes->row_of_node[i]];
  for (guint i = 0; i < sizes->tree->n_scopes; i++)
    if (sizes->row_of_scope[i] != SG_NONE)
      sizes->row_of_scope[i] = places[sizes->row_of_scope[i]];
}

static SgSizes *
measure (SgGraph *graph, SgScopesKind kind, SgSizes *baseline, const SgSizeOptions *options)
{
  SgSizes *self = g_atomic_rc_box_new0 (SgSizes);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SgSizeRow));
  g_autoptr (GHashTable) row_by_identity =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Table table = { self, rows, row_by_identity };

  self->graph = sg_graph_ref (graph);
  self->options = *options;
  self->baseline = baseline;
  self->tree = sg_scopes_get (graph, kind, SG_SCOPES_EXACT);
  self->arena = sg_arena_new ();
  self->totals = sg_arena_new0 (self->arena, double, self->tree->n_scopes);
  self->growths = sg_arena_new0 (self->arena, double, self->tree->n_scopes);
  self->row_of_scope = sg_arena_new0 (self->arena, guint, self->tree->n_scopes);
  self->row_of_node = sg_arena_new0 (self->arena, guint, graph->n_nodes);

  self->options.by_bits = options->by_bits && !options->by_frequency && count_bits (self);
  weigh_scopes (self);
  (options->by == SG_SIZE_BY_CLASS ? add_classes : add_scopes) (&table);
  if (baseline != NULL)
    subtract_baseline (&table);
  take_rows (&table);
  return self;
}

SgSizes *
sg_sizes_new (SgGraph *graph, SgGraph *baseline, const SgSizeOptions *options)
{
  SgScopesKind kind = choose_kind (options->by, graph, options->is_guest);

  return measure (graph, kind, baseline != NULL ? measure (baseline, kind, NULL, options) : NULL,
                  options);
}

SgSizes *
sg_sizes_ref (SgSizes *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_sizes_clear (gpointer data)
{
  SgSizes *self = data;

  g_clear_pointer (&self->baseline, sg_sizes_unref);
  sg_arena_unref (self->arena);
  sg_graph_unref (self->graph);
}

void
sg_sizes_unref (SgSizes *self)
{
  g_atomic_rc_box_release_full (self, sg_sizes_clear);
}

static void
append_scope_nodes (const SgSizes *self, guint scope, GArray *nodes)
{
  SgIndexes held = self->tree->scopes[scope].nodes;

  for (guint i = 0; i < held.n_items; i++)
    if (sg_scopes_contains (self->tree, scope, sg_sizes_get_node_scope (self, held.items[i])))
      g_array_append_val (nodes, held.items[i]);
}

GArray *
sg_sizes_list_scope_nodes (const SgSizes *self, guint scope)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  append_scope_nodes (self, scope, nodes);
  return nodes;
}

GArray *
sg_sizes_list_row_nodes (const SgSizes *self, guint row)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->tree->n_scopes;)
    if (self->row_of_scope[i] == row)
      {
        append_scope_nodes (self, i, nodes);
        i = self->tree->scopes[i].end;
      }
    else
      {
        i++;
      }

  /* A class has no scope, and neither has the rest. */
  if (nodes->len == 0)
    for (guint i = 0; i < self->graph->n_nodes; i++)
      if (self->row_of_node[i] == row)
        g_array_append_val (nodes, i);

  return nodes;
}

char *
sg_size_to_text (double size, gboolean is_growth)
{
  const char *sign = size < 0 ? "−" : is_growth && size > 0 ? "+" : "";
  double magnitude = fabs (size);

  if (magnitude < 1e9 && (magnitude >= 100 || magnitude == floor (magnitude)))
    return g_strdup_printf ("%s%'.0f", sign, magnitude);

  return g_strdup_printf ("%s%.3g", sign, magnitude);
}
