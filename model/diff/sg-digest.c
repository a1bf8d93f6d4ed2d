#include "config.h"

#include "model/diff/sg-digest.h"

#include <math.h>
#include <string.h>

#include "model/sg-dialect.h"
#include "model/tensor/sg-dataflow.h"

#define N_TEXT_MEMOS 8192
#define N_KEY_MEMOS 512
#define MAX_UNREAD 20

typedef struct
{
  gconstpointer address;
  guint64 hash;
} Memo;

struct _SgDigest
{
  SgDigestRules rules;
  const SgDialect *dialect; /* of the graph at hand */
  GPtrArray *unread;
  guint n_failures;
  gboolean skips_elements;
  GHashTable *hash_by_position;
  GPtrArray *frames;
  SgArena *arena;
  Memo keys[N_KEY_MEMOS];
  Memo texts[N_TEXT_MEMOS];
};

SgDigest *
sg_digest_new (const SgDigestRules *rules)
{
  SgDigest *self = g_new0 (SgDigest, 1);

  if (rules != NULL)
    self->rules = *rules;
  self->dialect = &sg_plain_dialect;
  self->hash_by_position = g_hash_table_new (NULL, NULL);
  self->unread = g_ptr_array_new_with_free_func (g_free);
  self->frames = g_ptr_array_new ();
  self->arena = sg_arena_new ();
  return self;
}

void
sg_digest_free (SgDigest *self)
{
  g_hash_table_unref (self->hash_by_position);
  g_ptr_array_unref (self->frames);
  g_ptr_array_unref (self->unread);
  sg_arena_unref (self->arena);
  g_free (self);
}

guint64
sg_hash_bytes (gconstpointer data, gsize size)
{
  const char *next = data;
  guint64 hash = size;
  guint64 word;

  for (; size >= sizeof word; size -= sizeof word, next += sizeof word)
    {
      memcpy (&word, next, sizeof word);
      hash = sg_hash_mix (hash, word);
    }

  for (word = 0; size > 0; size--)
    word = word << 8 | (guchar) *next++;

  return sg_hash_mix (hash, word);
}

static Memo *
find_memo (Memo *memos, guint n_memos, gconstpointer address)
{
  return &memos[(GPOINTER_TO_SIZE (address) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 40) %
                n_memos];
}

static guint64
hash_lasting_text (SgDigest *self, const char *text)
{
  const char *start = text;
  const char *cut, *end;
  guint64 hash = 0;

  for (; (cut = self->dialect->find_volatile_text (text, start, &end)) != NULL; start = end)
    hash = sg_hash_mix (hash, sg_hash_bytes (start, cut - start));

  return sg_hash_mix (hash, sg_hash_bytes (start, strlen (start)));
}

static guint64
hash_text (SgDigest *self, const char *text)
{
  Memo *memo = find_memo (self->texts, N_TEXT_MEMOS, text);

  if (memo->address != text)
    *memo = (Memo){ text, self->rules.counts_volatile || self->dialect->find_volatile_text == NULL
                              ? sg_hash_bytes (text, strlen (text))
                              : hash_lasting_text (self, text) };

  return memo->hash;
}

static gboolean
is_ignored (SgDigest *self, const char *key)
{
  const char *const *ignored = (const char *const *) self->rules.ignored_keys;

  return (ignored != NULL && g_strv_contains (ignored, key)) ||
         (!self->rules.counts_volatile && self->dialect->is_volatile_key != NULL &&
          self->dialect->is_volatile_key (key));
}

/* 0 for a key that does not count. */
static guint64
hash_key (SgDigest *self, const char *key)
{
  Memo *memo = find_memo (self->keys, N_KEY_MEMOS, key);

  if (memo->address != key)
    *memo = (Memo){ key, is_ignored (self, key) ? 0 : sg_hash_bytes (key, strlen (key)) };

  return memo->hash;
}

static guint64
hash_frame (SgDigest *self, const SgSourcePosition *frame)
{
  guint64 hash = sg_hash_mix (hash_text (self, frame->method->text[SG_TEXT_MEDIUM]), frame->bci);

  for (guint i = 0; i < frame->n_locations; i++)
    hash = sg_hash_mix (hash + hash_text (self, frame->locations[i].uri), frame->locations[i].line);

  return hash;
}

guint64
sg_digest_position (SgDigest *self, const SgSourcePosition *position)
{
  const guint64 *known = NULL;
  guint64 hash;

  while (position != NULL &&
         (known = g_hash_table_lookup (self->hash_by_position, position)) == NULL)
    {
      g_ptr_array_add (self->frames, (gpointer) position);
      position = position->caller;
    }

  for (hash = known != NULL ? *known : 0; self->frames->len > 0;)
    {
      SgSourcePosition *frame = g_ptr_array_remove_index (self->frames, self->frames->len - 1);

      hash = sg_hash_mix (hash, hash_frame (self, frame));
      g_hash_table_insert (self->hash_by_position, frame,
                           sg_arena_memdup (self->arena, &hash, sizeof hash));
    }

  return hash;
}

static guint64
lasting_id (const SgNode *node)
{
  return node->identity != 0 ? node->identity : (guint64) node->id;
}

/* The same whatever the order of the nodes and edges. */
static guint64
hash_graph (SgDigest *self, const SgGraph *graph, gboolean counts_ids)
{
  g_autofree guint64 *nodes = g_new (guint64, graph->n_nodes);
  guint64 hash = 0;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      nodes[i] = sg_hash_mix (sg_digest_node (self, graph, i),
                              counts_ids ? lasting_id (&graph->nodes[i]) : 0);
      hash += nodes[i];
    }

  /* Operators follow their operands, so one pass gives each a hash of all that it depends on. */
  for (guint i = 0; graph->dialect->is_dataflow && i < graph->n_nodes; i++)
    {
      SgIndexes in = sg_graph_get_incoming (graph, i);

      for (guint k = 0; k < in.n_items; k++)
        nodes[i] += sg_hash_mix (nodes[graph->edges[in.items[k]].from],
                                 sg_digest_edge (self, &graph->edges[in.items[k]]));
    }

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const SgEdge *edge = &graph->edges[i];

      hash += sg_hash_mix (sg_hash_mix (nodes[edge->from], nodes[edge->to]),
                           sg_digest_edge (self, edge));
    }

  return hash;
}

static void
note_unread (SgDigest *self, const char *message)
{
  self->n_failures++;
  if (self->unread->len < MAX_UNREAD &&
      !g_ptr_array_find_with_equal_func (self->unread, message, g_str_equal, NULL))
    g_ptr_array_add (self->unread, g_strdup (message));
}

static guint64
hash_payload (SgDigest *self, const SgValue *value)
{
  SgStoredTensor *stored = sg_dataflow_get_stored (value);
  g_autoptr (GError) error = NULL;
  guint64 elements = 0;

  if (stored == NULL)
    return hash_text (self, value->payload->text);

  if (!self->skips_elements && !sg_stored_tensor_hash_elements (stored, &elements, &error))
    note_unread (self, error->message);

  return sg_hash_mix (sg_stored_tensor_get_form (stored), error == NULL ? elements : 0);
}

/* Which results an operator gives matters, as to Split, but not what they are called. */
static guint64
hash_results (const SgValue *names)
{
  guint64 hash = 0;

  for (guint i = 0; i < names->n_items; i++)
    if (g_strcmp0 (sg_value_peek_text (&names->items[i], SG_TEXT_FULL), "") != 0)
      hash = sg_hash_mix (hash, i);

  return hash;
}

static guint64
hash_value (SgDigest *self, const SgValue *value)
{
  guint64 hash = value->kind;
  const char *text;

  if (value->kind == SG_VALUE_SYMBOL && value->symbol->is_summary)
    return value->symbol->identity +
           (self->rules.counts_volatile ? hash_text (self, value->symbol->text[SG_TEXT_FULL]) : 0);

  switch (value->kind)
    {
    case SG_VALUE_NULL:
      break;
    case SG_VALUE_BOOLEAN:
      return sg_hash_mix (hash, value->boolean != FALSE);
    case SG_VALUE_INTEGER:
      return sg_hash_mix (hash, value->integer);
    case SG_VALUE_FLOAT:
    case SG_VALUE_DOUBLE:
      return isnan (value->real) ? hash : sg_hash_bytes (&value->real, sizeof value->real);
    case SG_VALUE_STRING:
    case SG_VALUE_SYMBOL:
      return hash_text (self, sg_value_peek_text (value, SG_TEXT_FULL));
    case SG_VALUE_NODE:
      text = value->symbol->text[SG_TEXT_FULL];
      return hash_text (self,
                        text + (self->rules.counts_volatile ? 0 : strspn (text, "-0123456789")));
    case SG_VALUE_POSITION:
      return sg_digest_position (self, value->position);
    case SG_VALUE_ARRAY:
      for (guint i = 0; i < value->n_items; i++)
        hash = self->dialect->ignores_list_order
                   ? hash + hash_value (self, &value->items[i])
                   : sg_hash_mix (hash, hash_value (self, &value->items[i]));
      break;
    case SG_VALUE_GRAPH:
      return hash_graph (self, value->graph, self->rules.counts_volatile);
    case SG_VALUE_PAYLOAD:
      return hash_payload (self, value);
    }

  return hash;
}

guint64
sg_digest_property (SgDigest *self, const SgGraph *graph, const SgProperty *property)
{
  guint64 key;

  self->dialect = graph->dialect;
  key = property->value.kind != SG_VALUE_NULL ? hash_key (self, property->key) : 0;
  if (key == 0)
    return 0;

  if (graph->dialect->is_dataflow && !self->rules.counts_volatile &&
      g_str_equal (property->key, SG_DATAFLOW_OUTPUTS) && property->value.kind == SG_VALUE_ARRAY)
    return sg_hash_mix (key, hash_results (&property->value));

  return sg_hash_mix (key, hash_value (self, &property->value));
}

guint64
sg_digest_graph_property (SgDigest *self, const SgGraph *graph, const SgProperty *property)
{
  self->dialect = graph->dialect;
  if (graph->dialect->is_dataflow && g_str_equal (property->key, SG_DATAFLOW_UNREAD) &&
      !is_ignored (self, property->key))
    note_unread (self, sg_value_peek_text (&property->value, SG_TEXT_FULL));

  for (const char *const *key = graph->dialect->graph_keys; key != NULL && *key != NULL; key++)
    if (g_str_has_prefix (property->key, *key))
      return sg_digest_property (self, graph, property);

  return 0;
}

GPtrArray *
sg_digest_get_unread (SgDigest *self)
{
  return self->unread;
}

gboolean
sg_digest_may_agree (SgDigest *self,
                     const SgGraph *a,
                     guint a_index,
                     const SgGraph *b,
                     guint b_index)
{
  guint n_failures = self->n_failures;
  gboolean agree;

  if (n_failures == 0)
    return FALSE;

  agree = sg_digest_node (self, a, a_index) == sg_digest_node (self, b, b_index);
  if (self->n_failures > n_failures)
    {
      self->skips_elements = TRUE;
      agree = sg_digest_node (self, a, a_index) == sg_digest_node (self, b, b_index);
      self->skips_elements = FALSE;
    }

  return agree;
}

static gboolean
holds_position (const SgNode *node)
{
  for (guint i = 0; i < node->properties.n_items; i++)
    if (node->properties.items[i].value.kind == SG_VALUE_POSITION)
      return TRUE;

  return FALSE;
}

guint
sg_digest_list_implied (SgDigest *self,
                        const SgGraph *graph,
                        guint index,
                        SgProperty implied[SG_MAX_IMPLIED_PROPERTIES])
{
  const SgNode *node = &graph->nodes[index];
  guint n = 0;

  if (node->position != NULL && !holds_position (node))
    implied[n++] = (SgProperty){ "position", { SG_VALUE_POSITION, .position = node->position } };

  if (self->rules.counts_volatile && node->block != SG_NONE)
    implied[n++] =
        (SgProperty){ "block", { SG_VALUE_INTEGER, .integer = graph->blocks[node->block].id } };

  return n;
}

guint64
sg_digest_class (SgDigest *self, const SgNode *node)
{
  return hash_text (self, self->dialect->ignores_packages ? sg_node_get_simple_class (node)
                                                          : node->class_name);
}

guint64
sg_digest_node (SgDigest *self, const SgGraph *graph, guint index)
{
  const SgNode *node = &graph->nodes[index];
  SgProperty implied[SG_MAX_IMPLIED_PROPERTIES];
  guint n_implied = sg_digest_list_implied (self, graph, index, implied);
  guint64 hash;

  self->dialect = graph->dialect;
  hash = sg_digest_class (self, node);
  for (guint i = 0; i < node->properties.n_items; i++)
    hash += sg_digest_property (self, graph, &node->properties.items[i]);
  for (guint i = 0; i < n_implied; i++)
    hash += sg_digest_property (self, graph, &implied[i]);

  return hash;
}

guint64
sg_digest_edge (SgDigest *self, const SgEdge *edge)
{
  guint64 port = hash_text (self, edge->port) + (edge->flags & SG_EDGE_IS_SUCCESSOR);

  return sg_hash_mix (port, (guint64) edge->list_index << 32 | edge->output);
}

guint64
sg_digest_fingerprint (const SgGraph *graph)
{
  g_autoptr (SgDigest) digest = sg_digest_new (NULL);

  return hash_graph (digest, graph, TRUE);
}
