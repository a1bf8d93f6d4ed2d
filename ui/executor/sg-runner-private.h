#pragma once

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

struct _SgRunner
{
  SgTool parent_instance;

  SgPage *page;          /* the owner */
  GHashTable *arguments; /* for each document, a table from scope to GStrv; statics go by NULL */
  GHashTable *inputs;    /* likewise, from graph to GVariant */
  GArray *breakpoints;
  SgInputChoices *choices;
  SgRunLimits limits;
  SgNonfinite breaks_on_nonfinite;

  SgGraph *graph;
  SgRunWorker *worker;
  SgRunReport *report;
  SgGraph *pushed; /* the graph of a called method that this runner put on show */
  guint chosen_depth;

  GQueue queue;
  GCancellable *cancellable; /* of the job under way, or NULL */
  gboolean is_moving;        /* that job is more than a look */
  guint notice_source;
  gboolean is_noticeable;
  gboolean is_outdated; /* the report does not show the latest choices */
  gboolean reveals;     /* the canvas should go to where the next report stands */
};

/* The page's entry, and what its breakpoints and arguments belong to. */
SgEntryRef sg_runner_get_source (SgRunner *self);
const SgEntry *sg_runner_get_scope (SgRunner *self);

/* Removes a document's breakpoints and arguments when it is closed. */
void sg_runner_watch_documents (SgRunner *self);

GHashTable *sg_runner_get_arguments_of (SgRunner *self, SgDocument *document);
void sg_runner_store_inputs (SgRunner *self, GVariant *inputs);

void sg_runner_save (SgTool *tool, GVariantDict *state);
void sg_runner_restore (SgTool *tool, GVariant *state);

G_END_DECLS
