#include "config.h"

#include "model/diff/sg-divergence.h"

/* How many phases of each side are aligned at a time, at a cost of its square. */
#define WINDOW 1024

/* Two phases to compare, by their places in the id spaces. */
typedef struct
{
  guint places[SG_N_SIDES];
  gboolean is_shared; /* they have the same title, and are not merely the last two */
} Step;

static const SgEntry *
get_entry (const SgDivergenceSearch *self, SgSide side, guint place)
{
  return self->id_spaces[side]->pdata[place];
}

static const char *
get_title (const SgDivergenceSearch *self, SgSide side, guint place)
{
  return get_entry (self, side, place)->name;
}

static guint
count_from (const SgDivergenceSearch *self, SgSide side, guint place)
{
  return self->id_spaces[side]->len - place;
}

/* Adds the longest common subsequence of the titles in one window, and moves @next past it. */
static void
align_window (const SgDivergenceSearch *self, guint next[SG_N_SIDES], GArray *steps)
{
  guint n_old = MIN (count_from (self, SG_OLD, next[SG_OLD]), WINDOW);
  guint n_new = MIN (count_from (self, SG_NEW, next[SG_NEW]), WINDOW);
  gboolean is_old_longer =
      count_from (self, SG_OLD, next[SG_OLD]) >= count_from (self, SG_NEW, next[SG_NEW]);
  gsize row = n_new + 1;
  g_autofree guint16 *lengths = g_new0 (guint16, (n_old + 1) * row);
  const char *old[WINDOW], *new[WINDOW];
  guint i, j;

  for (i = 0; i < n_old; i++)
    old[i] = get_title (self, SG_OLD, next[SG_OLD] + i);
  for (j = 0; j < n_new; j++)
    new[j] = get_title (self, SG_NEW, next[SG_NEW] + j);

  for (i = n_old; i-- > 0;)
    for (j = n_new; j-- > 0;)
      {
        guint16 *cell = &lengths[i * row + j];

        *cell = g_str_equal (old[i], new[j]) ? cell[row + 1] + 1 : MAX (cell[row], cell[1]);
      }

  /* In a tie, the side with more phases left gives way. */
  for (i = j = 0; i < n_old && j < n_new;)
    if (g_str_equal (old[i], new[j]))
      g_array_append_vals (steps, &(Step){ { next[SG_OLD] + i++, next[SG_NEW] + j++ }, TRUE }, 1);
    else if (lengths[(i + 1) * row + j] + is_old_longer > lengths[i * row + j + 1])
      i++;
    else
      j++;

  next[SG_OLD] += i;
  next[SG_NEW] += j;
}

/* Adds the steps that follow those in @steps. */
static void
align (const SgDivergenceSearch *self, GArray *steps)
{
  Step end = { { self->id_spaces[SG_OLD]->len - 1, self->id_spaces[SG_NEW]->len - 1 } };
  guint next[SG_N_SIDES] = { 0, 0 };
  const Step *last;

  for (SgSide s = 0; steps->len > 0 && s < SG_N_SIDES; s++)
    next[s] = g_array_index (steps, Step, steps->len - 1).places[s] + 1;

  while (next[SG_OLD] <= end.places[SG_OLD] && next[SG_NEW] <= end.places[SG_NEW])
    align_window (self, next, steps);

  last = steps->len > 0 ? &g_array_index (steps, Step, steps->len - 1) : NULL;
  if (last == NULL || last->places[SG_OLD] != end.places[SG_OLD] ||
      last->places[SG_NEW] != end.places[SG_NEW])
    g_array_append_val (steps, end);
}

guint
sg_divergence_align (GPtrArray *own, GPtrArray *others, guint place)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  /* The shorter first, so that the way back leads to the same phase. */
  SgSide side = own->len > others->len ? SG_NEW : SG_OLD;
  SgDivergenceSearch search = { 0 };
  guint found = SG_NONE;

  search.id_spaces[side] = own;
  search.id_spaces[!side] = others;
  align (&search, steps);

  for (guint i = 0; i < steps->len; i++)
    {
      const Step *step = &g_array_index (steps, Step, i);

      if (step->is_shared && (found == SG_NONE || step->places[side] <= place))
        found = step->places[!side];
    }

  return found;
}

static void
list_lone_phases (const SgDivergenceSearch *self, SgSide side, GArray *steps)
{
  const Step *step = (const Step *) steps->data, *end = step + steps->len;

  for (guint place = 0; place < self->id_spaces[side]->len; place++)
    if (step < end && step->is_shared && step->places[side] == place)
      step++;
    else
      g_ptr_array_add (self->lone_phases[side], self->id_spaces[side]->pdata[place]);
}

static SgDiff *
compare (const SgDivergenceSearch *self, const Step *step, GError **error)
{
  SgEntryRef phases[SG_N_SIDES];

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    phases[s] = (SgEntryRef){ self->documents[s], get_entry (self, s, step->places[s]) };

  return sg_phases_compare (phases, self->mode, self->rules, self->cancellable, error);
}

/* A more detailed dump also has the phases that run within others, under the same titles. So if
 * the step at @index differs, a later namesake on the longer side may be the true twin. */
static SgDiff *
take_step (const SgDivergenceSearch *self, GArray *steps, guint index, GError **error)
{
  Step step = g_array_index (steps, Step, index);
  guint n_left[] = { count_from (self, SG_OLD, step.places[SG_OLD]),
                     count_from (self, SG_NEW, step.places[SG_NEW]) };
  SgSide longer = n_left[SG_NEW] > n_left[SG_OLD] ? SG_NEW : SG_OLD;
  const char *title = get_title (self, longer, step.places[longer]);
  g_autoptr (SgDiff) diff = compare (self, &step, error);

  if (diff == NULL || sg_diff_is_empty (diff))
    return g_steal_pointer (&diff);

  for (guint n = n_left[longer] - n_left[!longer]; n > 0; n--)
    {
      g_autoptr (SgDiff) other = NULL;

      if (!g_str_equal (get_title (self, longer, ++step.places[longer]), title))
        continue;

      other = compare (self, &step, error);
      if (other == NULL)
        return NULL;

      if (sg_diff_is_empty (other))
        {
          g_array_set_size (steps, index);
          g_array_append_val (steps, step);
          align (self, steps);
          return g_steal_pointer (&other);
        }
    }

  return g_steal_pointer (&diff);
}

/* Finds the first phase after @agreed, and up to @differing, that changed its graph, or SG_NONE. */
static gboolean
find_first_change (const SgDivergenceSearch *self,
                   SgSide side,
                   const Step *agreed,
                   const Step *differing,
                   guint *place,
                   GError **error)
{
  for (*place = agreed->places[side] + 1; *place <= differing->places[side]; (*place)++)
    {
      SgEntryRef phases[] = { { self->documents[side], get_entry (self, side, *place - 1) },
                              { self->documents[side], get_entry (self, side, *place) } };
      g_autoptr (SgDiff) diff =
          sg_phases_compare (phases, self->mode, self->rules, self->cancellable, error);

      if (diff == NULL || !sg_diff_is_empty (diff))
        return diff != NULL;
    }

  *place = SG_NONE;
  return TRUE;
}

/* Says what made the graphs differ since @agreed, and moves @step back to it if that is certain. */
static gboolean
blame (const SgDivergenceSearch *self,
       const Step *agreed,
       Step *step,
       SgDivergence *divergence,
       GError **error)
{
  guint changes[SG_N_SIDES];

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    if (!find_first_change (self, s, agreed, step, &changes[s], error))
      return FALSE;

  divergence->kind = SG_DIVERGENCE_AT_SHARED;
  for (SgSide s = 0; s < SG_N_SIDES && divergence->lone == NULL; s++)
    {
      if (changes[s] == SG_NONE || (changes[s] == step->places[s] && step->is_shared))
        continue;

      divergence->lone = get_entry (self, s, changes[s]);
      divergence->lone_side = s;
      if (changes[!s] == SG_NONE)
        {
          *step = *agreed;
          step->places[s] = changes[s];
        }
      divergence->kind =
          changes[s] == step->places[s] ? SG_DIVERGENCE_AT_LONE : SG_DIVERGENCE_SINCE_LONE;
    }

  return TRUE;
}

SgDiff *
sg_divergence_find (SgDivergence *divergence, const SgDivergenceSearch *search, GError **error)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_autoptr (SgDiff) diff = NULL;
  guint index;
  Step step;

  align (search, steps);
  for (index = 0;; index++)
    {
      diff = take_step (search, steps, index, error);
      if (diff == NULL)
        return NULL;
      if (!sg_diff_is_empty (diff) || index == steps->len - 1)
        break;

      g_clear_pointer (&diff, sg_diff_unref);
    }

  step = g_array_index (steps, Step, index);
  *divergence = (SgDivergence){ SG_DIVERGENCE_NONE };
  if (!sg_diff_is_empty (diff) && index == 0)
    {
      gboolean is_start = step.places[SG_OLD] == 0 && step.places[SG_NEW] == 0;

      divergence->kind = is_start ? SG_DIVERGENCE_AT_SHARED : SG_DIVERGENCE_EARLIER;
    }
  else if (!sg_diff_is_empty (diff) &&
           !blame (search, &g_array_index (steps, Step, index - 1), &step, divergence, error))
    {
      return NULL;
    }

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      divergence->entries[s] = get_entry (search, s, step.places[s]);
      list_lone_phases (search, s, steps);
    }

  return divergence->kind == SG_DIVERGENCE_AT_LONE ? compare (search, &step, error)
                                                   : g_steal_pointer (&diff);
}
