#pragma once

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

typedef enum
{
  SG_PAGE_ENTRY_CHANGED,
  SG_PAGE_GRAPH_CHANGED,
  SG_PAGE_SELECTION_CHANGED,
  SG_PAGE_OPTIONS_CHANGED,
  SG_PAGE_OVERLAYS_CHANGED,
  SG_PAGE_PHASE_MARKS_CHANGED,
  SG_PAGE_REVEAL,
  SG_N_PAGE_SIGNALS,
} SgPageSignal;

struct _SgPage
{
  GObject parent_instance;

  SgWorkspace *workspace;
  GPtrArray *tools;
  SgViewOptions options;
  SgPresentation presentation;
  gboolean is_asleep;
  gboolean is_guest; /* its options and rules are not those of the settings */

  SgDocument *document;
  const SgEntry *entry;
  GCancellable *loading;
  GError *load_error;
  SgGraph *entry_graph;
  SgGraph *group;
  GArray *pushed;
  guint id_space;
  gboolean reveals_when_loaded;
  gboolean is_stepping;
  GSignalGroup *growing; /* on the document */
  guint64 revision;      /* of the entry, when its graph was loaded */
  GSignalGroup *awaited; /* its target is the document that has yet to index the next */
  guint awaited_index;

  /* The keys outlast a phase that lacks their nodes, so that stepping back finds them again. */
  GArray *selected_keys;
  GArray *selected_nodes;
  guint selected_edge;

  GPtrArray *fold_keys; /* the keys of each folded selection, or NULL */

  SgOverlay *overlays[SG_N_LAYERS];
  GHashTable *phase_marks;
};

void sg_page_emit (SgPage *self, SgPageSignal signal);

void sg_page_class_init_properties (GObjectClass *klass);
void sg_page_bind_settings (SgPage *self);
void sg_page_become_guest (SgPage *self);
void sg_page_init_graphs (SgPage *self);

/* As sg_page_show(), and selects these ids. */
void sg_page_show_keys (SgPage *self, SgDocument *document, const SgEntry *entry, GArray *keys);
gboolean sg_page_has_foreign_ids (SgPage *self);

/* Gives the folded selections the ids that their nodes have in the graph on show. */
void sg_page_resolve_folds (SgPage *self);

/* Finds the selected keys in the graph on show, without a signal. */
void sg_page_resolve_selection (SgPage *self);

G_END_DECLS
