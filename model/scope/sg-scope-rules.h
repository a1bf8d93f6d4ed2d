#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

typedef struct _SgScopeBuilder SgScopeBuilder;

#define SG_ROOT_SCOPE 0

/* What a dialect knows about the scopes of its nodes. It may leave out any of these. */
struct _SgScopeRules
{
  /* For a graph without source positions: sets the frames of those nodes for which something else
   * tells. New frames go in @arena, and those of one stack are shared. */
  void (*estimate_frames) (const SgGraph *graph, SgArena *arena, const SgSourcePosition **frames);

  /* Says whether what this method calls is a function of the guest language. */
  gboolean (*calls_guest) (const SgSymbol *method);

  /* Returns the node's module or cluster, adding it and those around it; SG_NONE if unknown. */
  guint (*find_module) (const SgGraph *graph, guint node, SgScopeBuilder *builder);

  gboolean (*is_allocation) (const SgNode *node);
};

/* Finds or adds the module with this @full_name. Text is copied, and @detail may be NULL. */
guint sg_scope_builder_add_module (SgScopeBuilder *self,
                                   guint parent,
                                   const char *name,
                                   const char *full_name,
                                   const char *detail);

G_END_DECLS
