#include "config.h"

#include "layout/view/sg-view-options.h"

#include <string.h>

SgViewOptions
sg_view_options_copy (const SgViewOptions *self)
{
  if (self->focus != NULL)
    g_array_ref (self->focus);
  if (self->revealed != NULL)
    g_array_ref (self->revealed);
  sg_rules_ref (self->rules);
  sg_fold_state_copy (&self->fold);

  return *self;
}

void
sg_view_options_clear (SgViewOptions *self)
{
  g_clear_pointer (&self->rules, sg_rules_unref);
  sg_fold_state_clear (&self->fold);
  g_clear_pointer (&self->focus, g_array_unref);
  g_clear_pointer (&self->revealed, g_array_unref);
}

static gboolean
ids_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || b == NULL)
    return a == b;

  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (int)) == 0);
}

gboolean
sg_view_options_equal (const SgViewOptions *self, const SgViewOptions *other)
{
  return self->filters == other->filters && self->blocks == other->blocks &&
         self->engine == other->engine && self->cut_long_edges == other->cut_long_edges &&
         sg_rules_equal (self->rules, other->rules) && ids_equal (self->focus, other->focus) &&
         ids_equal (self->revealed, other->revealed) &&
         sg_fold_state_equal (&self->fold, &other->fold);
}

gboolean
sg_block_modes_apply (const SgGraph *graph)
{
  if (graph == NULL)
    return TRUE;
  if (graph->dialect->is_dataflow || graph->dialect->is_tree)
    return graph->n_blocks > 0;

  return graph->dialect->lines_key == NULL;
}

SgBlockMode
sg_view_options_get_blocks (const SgViewOptions *self, const SgGraph *graph)
{
  return sg_block_modes_apply (graph) ? self->blocks : SG_BLOCKS_OFF;
}
