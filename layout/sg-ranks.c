#include "config.h"

#include "layout/sg-ranks.h"

#include <string.h>

static const SgRank *
skip_run (const SgRank *rank, const SgRank *end)
{
  while (rank < end && ++rank < end && rank[-1].key <= rank->key)
    ;

  return rank;
}

static void
merge (const SgRank *left, const SgRank *middle, const SgRank *end, SgRank *out)
{
  const SgRank *right = middle;

  while (left < middle && right < end)
    {
      gboolean takes_right = right->key < left->key;

      *out++ = *(takes_right ? right : left);
      right += takes_right;
      left += !takes_right;
    }

  while (left < middle)
    *out++ = *left++;
  while (right < end)
    *out++ = *right++;
}

void
sg_ranks_sort (SgRank *ranks, guint n_ranks, SgRank *spare)
{
  SgRank *from = ranks;

  while (skip_run (from, from + n_ranks) < from + n_ranks)
    {
      SgRank *to = from == ranks ? spare : ranks;

      for (const SgRank *left = from, *end; left < from + n_ranks; left = end)
        {
          const SgRank *middle = skip_run (left, from + n_ranks);

          end = skip_run (middle, from + n_ranks);
          merge (left, middle, end, to + (left - from));
        }

      from = to;
    }

  if (from != ranks)
    memcpy (ranks, from, n_ranks * sizeof *ranks);
}
