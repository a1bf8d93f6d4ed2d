#pragma once

#include "ui/sg-recent-cache.h"
#include "ui/sg-session.h"

G_BEGIN_DECLS

typedef enum
{
  SG_SESSION_ENTRY_CHANGED,
  SG_SESSION_GRAPH_CHANGED,
  SG_SESSION_SELECTION_CHANGED,
  SG_SESSION_OVERLAYS_CHANGED,
  SG_SESSION_PHASE_MARKS_CHANGED,
  SG_SESSION_REVEAL,
  SG_SESSION_MESSAGE,
  SG_N_SESSION_SIGNALS,
} SgSessionSignal;

struct _SgSession
{
  GObject parent_instance;

  GListStore *documents;
  GHashTable *origins; /* by document */
  GHashTable *by_path[SG_N_ORIGINS];

  SgDocument *document;
  const SgEntry *entry;
  GCancellable *loading;
  GError *load_error;
  SgRecentCache *loaded;
  SgGraph *entry_graph;
  SgGraph *group;
  GArray *pushed;
  guint lineage;
  gboolean reveals_when_loaded;

  /* The ids outlast a phase that lacks their nodes, so that stepping back finds them again. */
  GArray *selected_ids;
  GArray *selected_nodes;
  guint selected_edge;

  SgOverlay *overlays[SG_N_LAYERS];
  GHashTable *phase_marks;
};

void sg_session_emit (SgSession *self, SgSessionSignal signal);

void sg_session_init_graphs (SgSession *self);

/* Finds the selected ids in the graph on show, without a signal. */
void sg_session_resolve_selection (SgSession *self);

G_END_DECLS
