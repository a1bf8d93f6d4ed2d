#include "config.h"

#include "model/diff/sg-verdict-text.h"

#include <glib/gi18n.h>

#include "model/diff/sg-sides.h"

static const char *
name_unit (const SgVerdict *self, const SgEntry *graph)
{
  const SgEntry *compilation = sg_entry_get_compilation (graph);

  return self->has_phases && compilation != NULL ? compilation->title : graph->title;
}

static char *
describe_divergence (const SgVerdict *self, const SgDivergence *divergence)
{
  const char *title = divergence->entries[SG_NEW]->title;
  g_autofree char *name = sg_sides_name (self->phases, divergence->lone_side);

  if (divergence->kind == SG_DIVERGENCE_AT_LONE)
    /* Translators: the title of a compiler phase, and a file name. */
    return g_strdup_printf (_ ("The compilations diverge at “%s”, which only %s has."),
                            divergence->lone->title, name);

  if (divergence->kind == SG_DIVERGENCE_SINCE_LONE)
    /* Translators: the title of a compiler phase, a file name, and the title of a later phase. */
    return g_strdup_printf (
        _ ("The compilations diverge between “%s”, which only %s has, and “%s”."),
        divergence->lone->title, name, divergence->entries[divergence->lone_side]->title);

  if (divergence->kind == SG_DIVERGENCE_EARLIER)
    /* Translators: %s is the title of a compiler phase. */
    return g_strdup_printf (
        _ ("The compilations already differ at “%s”, the first phase compared."), title);

  /* Translators: %s is the title of a compiler phase. */
  return g_strdup_printf (_ ("The compilations diverge at “%s”."), title);
}

static char *
describe_difference (const SgVerdict *self, guint index)
{
  const SgDivergence *divergence = &g_array_index (self->divergences, SgDivergence, index);
  const char *unit = name_unit (self, divergence->entries[SG_NEW]);
  g_autofree char *sentence = NULL;

  if (!self->has_phases)
    /* Translators: %s is the name of a function or a graph. */
    return index == 0 ? g_strdup_printf (_ ("The files differ in “%s”."), unit) : g_strdup (unit);

  sentence = describe_divergence (self, divergence);
  return self->n_pairs > 1 ? g_strconcat (unit, " · ", sentence, NULL)
                           : g_steal_pointer (&sentence);
}

static gboolean
is_complete (const SgVerdict *self)
{
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    for (SgGap gap = 0; gap < SG_N_GAPS; gap++)
      if (self->gaps[gap][s]->len > 0)
        return FALSE;

  return self->is_read[SG_OLD] && self->is_read[SG_NEW] && self->unread->len == 0;
}

char *
sg_verdict_summarize (const SgVerdict *self)
{
  if (self->divergences->len > 0)
    return describe_difference (self, 0);
  if (sg_verdict_differs (self))
    return g_strdup (_ ("The files differ in which graphs they have."));
  if (!is_complete (self))
    return g_strdup (_ ("No difference was found, but not everything could be compared."));
  if (!self->has_phases)
    return g_strdup (_ ("The files agree in every graph."));
  if (self->n_pairs == 1)
    return g_strdup (_ ("The compilations agree in every phase."));

  return g_strdup_printf (ngettext ("%u pair of compilations agrees in every phase.",
                                    "All %u pairs of compilations agree in every phase.",
                                    self->n_pairs),
                          self->n_pairs);
}

static void
clear_remark (gpointer data)
{
  SgRemark *remark = data;

  g_free (remark->heading);
  g_ptr_array_unref (remark->items);
}

/* Takes @heading, and returns the remark's items. */
static GPtrArray *
add_remark (GArray *remarks, char *heading)
{
  SgRemark remark = { heading, g_ptr_array_new_with_free_func (g_free) };

  g_array_append_val (remarks, remark);
  return remark.items;
}

static char *
describe_gap (const SgVerdict *self, SgGap gap, SgSide side)
{
  g_autofree char *name = sg_sides_name (self->phases, side);

  if (gap == SG_GAP_PHASE)
    /* Translators: %s is a file name. A list follows. */
    return g_strdup_printf (_ ("Phases that only %s has:"), name);
  if (gap == SG_GAP_ASIDE)
    /* Translators: %s is a file name. A list of such things as call trees follows. */
    return g_strdup_printf (_ ("Side graphs of %s, not compared:"), name);
  if (self->has_phases)
    /* Translators: %s is a file name. A list follows. */
    return g_strdup_printf (_ ("Compilations that only %s has, not compared:"), name);

  /* Translators: %s is a file name. A list follows. */
  return g_strdup_printf (_ ("Graphs that only %s has:"), name);
}

static void
remark_on_gap (const SgVerdict *self, SgGap gap, SgSide side, GArray *remarks)
{
  const GPtrArray *entries = self->gaps[gap][side];
  GPtrArray *items = entries->len > 0 ? add_remark (remarks, describe_gap (self, gap, side)) : NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const SgEntry *entry = entries->pdata[i];

      g_ptr_array_add (items, g_strdup (gap == SG_GAP_PHASE ? entry->name : entry->title));
    }
}

static gpointer
copy_text_cb (gconstpointer text, gpointer user_data)
{
  return g_strdup (text);
}

GArray *
sg_verdict_list_remarks (const SgVerdict *self)
{
  GArray *remarks = g_array_new (FALSE, FALSE, sizeof (SgRemark));

  g_array_set_clear_func (remarks, clear_remark);
  if (self->is_forced)
    /* Translators: each %s is the title of a compilation or a function. */
    add_remark (remarks, g_strdup_printf (_ ("No name is shared, so “%s” was compared with “%s”."),
                                          name_unit (self, self->phases[SG_OLD].entry),
                                          name_unit (self, self->phases[SG_NEW].entry)));

  if (self->divergences->len > 1)
    {
      /* Translators: a list of compilations or functions follows. */
      GPtrArray *items = add_remark (remarks, g_strdup (_ ("These differ too:")));

      for (guint i = 1; i < self->divergences->len; i++)
        g_ptr_array_add (items, describe_difference (self, i));
    }

  for (SgGap gap = 0; gap < SG_N_GAPS; gap++)
    for (SgSide s = 0; s < SG_N_SIDES; s++)
      remark_on_gap (self, gap, s, remarks);

  if (self->unread->len > 0)
    /* Translators: a list of parts of files follows. */
    g_ptr_array_extend (add_remark (remarks, g_strdup (_ ("Not compared:"))), self->unread,
                        copy_text_cb, NULL);

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      g_autofree char *name = sg_sides_name (self->phases, s);

      if (!self->is_read[s])
        /* Translators: %s is a file name. */
        add_remark (remarks,
                    g_strdup_printf (_ ("%s was compared only as far as it had been read."), name));
    }

  return remarks;
}
