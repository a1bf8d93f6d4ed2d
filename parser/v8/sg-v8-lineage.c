#include "config.h"

#include "parser/v8/sg-v8-lineage.h"

#define MAX_RESULTS 4

typedef struct _Member Member;

struct _Member
{
  guint64 identity;
  guint opcode;   /* a hash */
  Member *before; /* in the file's order */
  Member *after;
};

struct _SgV8Lineage
{
  GHashTable *members; /* by id */
};

static const SgV8Json *
get_nodes (const SgV8Json *phase)
{
  return sg_v8_json_get_first (sg_v8_json_get (phase, "data"), "nodes");
}

static int
get_id (const SgV8Json *node)
{
  return sg_v8_json_get_number (node, "id");
}

static Member *
find_member (const SgV8Lineage *self, int id)
{
  return g_hash_table_lookup (self->members, GINT_TO_POINTER (id));
}

static guint64
make_identity (guint generation, int id)
{
  return ((guint64) generation << 32) + (guint) id + 1;
}

static SgV8Lineage *
list_members (const SgV8Json *phase, const char *opcode_key, guint generation)
{
  SgV8Lineage *self = g_new (SgV8Lineage, 1);
  Member *last = NULL;

  self->members = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (const SgV8Json *node = get_nodes (phase); node != NULL; node = node->next)
    {
      const char *opcode = sg_v8_json_get_text (node, opcode_key);
      Member *member;

      if (find_member (self, get_id (node)) != NULL)
        continue;

      member = g_new (Member, 1);
      *member = (Member){ make_identity (generation, get_id (node)),
                          opcode != NULL ? g_str_hash (opcode) : 0, last };
      if (last != NULL)
        last->after = member;
      g_hash_table_insert (self->members, GINT_TO_POINTER (get_id (node)), last = member);
    }

  return self;
}

SgV8Lineage *
sg_v8_lineage_new (const SgV8Json *phase)
{
  return list_members (phase, "opcode", 0);
}

/* A phase that copies the graph puts its name on the origins that differ from what their ids had
 * before, so the others hold too. One that works in place leaves them all out of date. */
static gboolean
works_in_place (const SgV8Lineage *self, const SgV8Lineage *previous, const SgV8Json *phase)
{
  const char *name = sg_v8_json_get_text (phase, "name");

  for (const SgV8Json *node = get_nodes (phase); node != NULL; node = node->next)
    {
      const Member *before = find_member (previous, get_id (node));

      if (before == NULL || before->opcode != find_member (self, get_id (node))->opcode ||
          g_strcmp0 (sg_v8_json_get_text (sg_v8_json_get (node, "origin"), "phase"), name) == 0)
        return FALSE;
    }

  return TRUE;
}

/* Turboshaft copies a call along with the DidntThrow after it, and projections along with their
 * operation, and names that as their origin. This finds the one that @member is really a copy of.
 */
static Member *
correct_origin (Member *origin, const Member *member, GHashTable *heirs)
{
  Member *result = origin->after;

  if (origin->opcode == member->opcode)
    return origin;

  if (origin->opcode == g_str_hash ("DidntThrow") && origin->before != NULL &&
      origin->before->opcode == member->opcode)
    return origin->before;

  if (member->opcode != g_str_hash ("Projection") && member->opcode != g_str_hash ("Tuple") &&
      member->opcode != g_str_hash ("MakeTuple"))
    return origin;

  for (guint i = 0; i < MAX_RESULTS && result != NULL; i++, result = result->after)
    if (result->opcode == member->opcode && !g_hash_table_contains (heirs, result))
      return result;

  return origin;
}

/* Of several nodes made from one, the heir is the first with its opcode. Failing that it is the
 * last, which gives the result. */
static void
inherit (SgV8Lineage *self, const SgV8Lineage *previous, const SgV8Json *phase)
{
  g_autoptr (GHashTable) heirs = g_hash_table_new (NULL, NULL);
  gboolean is_in_place = works_in_place (self, previous, phase);
  gpointer ancestor, member;
  GHashTableIter iter;

  for (const SgV8Json *node = get_nodes (phase); node != NULL; node = node->next)
    {
      int id = is_in_place ? get_id (node)
                           : sg_v8_json_get_number (sg_v8_json_get (node, "origin"), "nodeId");
      Member *origin = find_member (previous, id);
      Member *heir = find_member (self, get_id (node));
      const Member *rival;

      if (origin == NULL)
        continue;

      origin = correct_origin (origin, heir, heirs);
      rival = g_hash_table_lookup (heirs, origin);
      if (rival == NULL || rival->opcode != origin->opcode)
        g_hash_table_insert (heirs, origin, heir);
    }

  g_hash_table_iter_init (&iter, heirs);
  while (g_hash_table_iter_next (&iter, &ancestor, &member))
    ((Member *) member)->identity = ((Member *) ancestor)->identity;
}

SgV8Lineage *
sg_v8_lineage_follow (const SgV8Lineage *previous, const SgV8Json *phase, guint number)
{
  SgV8Lineage *self = list_members (phase, "title", number + 1);

  if (previous != NULL)
    inherit (self, previous, phase);

  return self;
}

void
sg_v8_lineage_free (SgV8Lineage *self)
{
  g_hash_table_unref (self->members);
  g_free (self);
}

guint64
sg_v8_lineage_get_identity (const SgV8Lineage *self, int id)
{
  const Member *member = self != NULL ? find_member (self, id) : NULL;

  return member != NULL ? member->identity : make_identity (0, id);
}
