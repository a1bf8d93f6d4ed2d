#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

typedef struct _SgColorRules SgColorRules;
typedef struct _SgListingRules SgListingRules;
typedef struct _SgReduction SgReduction;
typedef struct _SgScopeRules SgScopeRules;
typedef struct _SgSummary SgSummary;

typedef enum
{
  SG_FILTER_HIDE_STATE = 1 << 0,
  SG_FILTER_CHIPS = 1 << 1, /* constants and parameters sit on their users */
  SG_FILTER_HIDE_FLOATING = 1 << 2,
  SG_FILTER_SKIP_TRIVIAL = 1 << 3,
  SG_FILTER_HIDE_PASS_THROUGH = 1 << 4,
  SG_PLAIN_FILTERS = (1 << 5) - 1, /* those that go by categories and flags alone */
  SG_FILTER_SIMPLIFY = 1 << 5,     /* for a dialect that has `simplify` */
  SG_ALL_FILTERS = (1 << 6) - 1,   /* of a compiler's IR */
  SG_FILTER_HIDE_DEBUG = 1 << 6,   /* for a format with debug instructions */
  SG_FILTER_HIDE_INVISIBLE = 1 << 7,
} SgFilters;

typedef struct
{
  const char *word;  /* for scripts and queries */
  const char *title; /* marked with NC_ ("kind of node", …) */
} SgCategoryName;

/* A run of phases, such as those that work on one level of the IR. */
typedef struct
{
  const char *word;  /* for scripts */
  const char *title; /* marked with N_() */
} SgTier;

/* What a phase's name tells. */
typedef struct
{
  const char *brief;        /* the part that sets it apart from the others */
  gboolean is_subphase;     /* a step within a phase */
  const SgTier *ended_tier; /* the one whose last phase it is, or NULL */
} SgPhaseName;

/* All that the rest of the program must know of one compiler's graphs. Each is a constant beside
 * its format, and may leave out any field but the name. */
struct _SgDialect
{
  const char *name;
  const char *machine;         /* the name of the one that runs its graphs */
  const char *sibling_machine; /* or of the one that runs the other graphs of their groups */
  gboolean has_phases;  /* its graphs are one program over time, and not the parts of a program */
  gboolean is_tree;     /* edges lead from parent to child */
  gboolean is_dataflow; /* laid out as model/tensor/sg-dataflow.h says, with no control flow */
  gboolean has_fresh_blocks; /* the file's blocks hold, whichever way the control edges run */
  const char *source_hint;   /* how to get source positions, marked with N_() */

  /* Drawing */
  SgFilters filters;                               /* those that mean something for it */
  SgCategoryName categories[SG_N_NODE_CATEGORIES]; /* where they differ from the plain ones */
  gboolean chips_show_detail;                      /* in place of the name */
  gboolean frames_modules;                         /* even in a graph too small to need folding */
  const char *lines_key; /* of a list of strings, which a node's box and the listing show */
  const SgColorRules *colors;
  /* Gives a copy of a node the name and detail that tell most. New text goes in @arena. */
  void (*label) (SgNode *node, SgArena *arena);
  /* Makes the graph read like its program; model/pass/sg-simplify.h has the common steps. */
  void (*simplify) (SgReduction *reduction);

  /* Profiles. Each says whether the file tells. A branch has a probability for each of its outgoing
   * edges, of which those of control count; a frequency is in runs for each run of the graph. */
  gboolean (*get_probabilities) (const SgGraph *graph, guint node, double *probabilities);
  gboolean (*get_frequency) (const SgNode *node, double *frequency);

  const SgListingRules *listing;
  const SgScopeRules *scopes;

  /* Explaining */
  void (*summarize) (SgSummary *summary); /* see model/summary/sg-summary.h */
  /* Fills in what each node takes in compressed form, and says whether it could. Blocks. */
  gboolean (*count_bits) (const SgGraph *graph, guint *bits);
  SgPhaseName (*read_phase_name) (const char *name);

  /* Comparing. What is volatile varies between runs and phases of an unchanged program. */
  gboolean (*is_volatile_key) (const char *key);
  /* Returns the start of the first such part of @text at or after @from, or NULL. */
  const char *(*find_volatile_text) (const char *text, const char *from, const char **end);
  const char *const *graph_keys; /* how those of a graph's own properties begin that count */
  gboolean ignores_packages;     /* of classes */
  gboolean ignores_list_order;
};

/* For a graph of which nothing more is known. */
extern const SgDialect sg_plain_dialect;

const char *sg_dialect_get_category_word (const SgDialect *self, SgNodeCategory category);
const char *sg_dialect_get_category_title (const SgDialect *self, SgNodeCategory category);

/* The strings under its `lines_key`, as an array that may be empty. */
SgValue sg_dialect_get_lines (const SgDialect *self, const SgNode *node);

/* A copy of @node with its telling name and detail, which live as long as it and @arena do. */
SgNode sg_dialect_label_node (const SgDialect *self, const SgNode *node, SgArena *arena);

G_END_DECLS
