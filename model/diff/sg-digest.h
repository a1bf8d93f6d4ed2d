#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Reduces what a comparison cares about to 64-bit hashes. Only what the file itself says goes in:
 * a node's name, category and flags are derived, and so left out.
 *
 * A digest remembers addresses, so it must not outlive any graph that it has seen. */
typedef struct _SgDigest SgDigest;

typedef struct
{
  gboolean counts_volatile; /* ids, blocks, frequencies and object addresses */
  GStrv ignored_keys;       /* may be NULL */
} SgDigestRules;

/* Borrows the keys of @rules, which may be NULL for the defaults. */
SgDigest *sg_digest_new (const SgDigestRules *rules);
void sg_digest_free (SgDigest *self);

/* Its class, properties and source position. */
guint64 sg_digest_node (SgDigest *self, const SgGraph *graph, guint index);

/* Its port and place there, but not its ends. */
guint64 sg_digest_edge (SgDigest *self, const SgEdge *edge);

/* 0 for a property that does not count, or that is null. */
guint64 sg_digest_property (SgDigest *self, const SgGraph *graph, const SgProperty *property);

/* The same for a property of the graph itself. Those count that change what its nodes mean. */
guint64 sg_digest_graph_property (SgDigest *self, const SgGraph *graph, const SgProperty *property);

/* What the digest has met so far and could not read: messages, each once. */
GPtrArray *sg_digest_get_unread (SgDigest *self);

/* Says whether two nodes differ in nothing but tensors, of which some could not be read. */
gboolean sg_digest_may_agree (SgDigest *self,
                              const SgGraph *a,
                              guint a_index,
                              const SgGraph *b,
                              guint b_index);

guint64 sg_digest_class (SgDigest *self, const SgNode *node);
guint64 sg_digest_position (SgDigest *self, const SgSourcePosition *position);

/* What a node has besides its properties and that counts like one: a source position that no
 * property holds, and its block if volatile things count. Returns how many it stored. */
#define SG_MAX_IMPLIED_PROPERTIES 2
guint sg_digest_list_implied (SgDigest *self,
                              const SgGraph *graph,
                              guint index,
                              SgProperty implied[SG_MAX_IMPLIED_PROPERTIES]);

/* Equal for two graphs if a diff by id under the default rules would find nothing. */
guint64 sg_digest_fingerprint (const SgGraph *graph);

guint64 sg_hash_bytes (gconstpointer data, gsize size);

/* Depends on the order of its arguments. Adding results gives the hash of an unordered set. */
static inline guint64
sg_hash_mix (guint64 a, guint64 b)
{
  guint64 x = (a ^ a >> 29) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9) + b + 1;

  x = (x ^ x >> 32) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return x ^ x >> 29;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDigest, sg_digest_free)

G_END_DECLS
