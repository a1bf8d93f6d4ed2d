#pragma once

#include "model/pass/sg-reduction.h"
#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* A pass that the user turns on and off. The menu, the settings and render's flags all come from
 * the table of them. */
typedef struct
{
  SgFilters flag;
  SgPassFunc run;
  const char *key;    /* in the settings, and of the action */
  const char *label;  /* in the menu; marked with N_() */
  const char *option; /* on the command line, where it does the opposite of the default */
  const char *help;   /* of that option; marked with N_() */
} SgFilter;

#define SG_DEFAULT_FILTERS                                                                         \
  (SG_FILTER_HIDE_STATE | SG_FILTER_HIDE_DEBUG | SG_FILTER_HIDE_INVISIBLE | SG_FILTER_CHIPS)

/* In the order in which they run. The last has no flag. */
extern const SgFilter sg_filters[];

/* Runs those of @filters that the graph's dialect offers. */
void sg_filters_apply (SgFilters filters, SgReduction *reduction);

/* Keeps the nodes with these @ids, which may be NULL, and their neighbours. */
void sg_focus_apply (const GArray *ids, SgReduction *reduction);

G_END_DECLS
