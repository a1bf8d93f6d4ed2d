#include "config.h"

#include "executor/graal/sg-java-names.h"

struct _SgJavaNames
{
  GStringChunk *chunk;
  guint n_holders;
};

static SgJavaNames pool;
G_LOCK_DEFINE_STATIC (pool);

SgJavaNames *
sg_java_names_ref (void)
{
  G_LOCK (pool);
  if (pool.n_holders++ == 0)
    pool.chunk = g_string_chunk_new (4096);
  G_UNLOCK (pool);

  return &pool;
}

void
sg_java_names_unref (SgJavaNames *self)
{
  G_LOCK (pool);
  if (--self->n_holders == 0)
    g_clear_pointer (&self->chunk, g_string_chunk_free);
  G_UNLOCK (pool);
}

const char *
sg_java_intern (const char *name)
{
  if (name == NULL)
    return NULL;

  G_LOCK (pool);
  g_assert (pool.n_holders > 0);
  name = g_string_chunk_insert_const (pool.chunk, name);
  G_UNLOCK (pool);

  return name;
}
