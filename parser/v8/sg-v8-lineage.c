#include "config.h"

#include "parser/v8/sg-v8-lineage.h"

typedef struct
{
  guint64 identity;
  guint opcode; /* a hash */
} Member;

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

  self->members = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (const SgV8Json *node = get_nodes (phase); node != NULL; node = node->next)
    {
      const char *opcode = sg_v8_json_get_text (node, opcode_key);
      Member member = { make_identity (generation, get_id (node)),
                        opcode != NULL ? g_str_hash (opcode) : 0 };

      g_hash_table_insert (self->members, GINT_TO_POINTER (get_id (node)),
                           g_memdup2 (&member, sizeof member));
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
      const Member *rival = g_hash_table_lookup (heirs, origin);

      if (origin != NULL && (rival == NULL || rival->opcode != origin->opcode))
        g_hash_table_insert (heirs, origin, find_member (self, get_id (node)));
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
