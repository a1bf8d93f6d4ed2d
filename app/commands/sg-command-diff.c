#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/diff/sg-changes.h"
#include "model/diff/sg-compilations.h"
#include "model/diff/sg-phases.h"
#include "model/sg-json-writer.h"

typedef struct
{
  int indexes[SG_N_SIDES];
  char *by;
  gboolean walks_phases;
  gboolean walks_files;
  SgDigestRules rules;
  SgPhase phases[SG_N_SIDES];
} Request;

static const struct
{
  SgDiffStatus status;
  SgSide side;
  const char *key;
  char sign;
} sections[] = {
  { SG_DIFF_ADDED, SG_NEW, "added", '+' },
  { SG_DIFF_REMOVED, SG_OLD, "removed", '-' },
  { SG_DIFF_CHANGED, SG_NEW, "changed", '~' },
};

static void
clear_request (Request *self)
{
  g_free (self->by);
  g_strfreev (self->rules.ignored_keys);
  sg_phase_clear (&self->phases[SG_OLD]);
  sg_phase_clear (&self->phases[SG_NEW]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static void
write_json (const Request *request, const SgDiff *diff)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_object (json, NULL);
  for (guint s = 0; s < G_N_ELEMENTS (sections); s++)
    {
      const SgGraph *graph = diff->graphs[sections[s].side];

      sg_json_begin_array (json, sections[s].key);
      for (guint i = 0; i < graph->n_nodes; i++)
        if (diff->node_statuses[sections[s].side][i] == sections[s].status)
          sg_json_add_integer (json, NULL, graph->nodes[i].id);
      sg_json_end (json);
    }

  if (request->walks_phases && !sg_diff_is_empty (diff))
    {
      sg_json_add_integer (json, "graph", request->phases[SG_OLD].entry->graph_index);
      sg_json_add_integer (json, "against", request->phases[SG_NEW].entry->graph_index);
      sg_json_add_string (json, "title", request->phases[SG_NEW].entry->title);
    }
  sg_json_end (json);
}

static void
print_node (const SgDiff *diff, SgSide side, guint index, char sign)
{
  const SgNode *node = &diff->graphs[side]->nodes[index];
  g_autoptr (GArray) changes = NULL;

  sg_cli_print ("%c %d %s", sign, node->id, node->name);
  if (diff->node_statuses[side][index] != SG_DIFF_CHANGED)
    return;

  changes = sg_changes_in_diff (diff, index);
  for (guint i = 0; i < changes->len; i++)
    {
      g_autofree char *line = sg_change_to_line (&g_array_index (changes, SgChange, i));

      sg_cli_print ("    %s", line);
    }
}

static void
print_text (const Request *request, const SgDiff *diff)
{
  g_autofree char *summary = sg_diff_summarize (diff);

  if (request->walks_phases && sg_diff_is_empty (diff))
    {
      sg_cli_print ("%s", _ ("The compilations agree in every phase that they share."));
      return;
    }

  if (request->walks_phases)
    /* Translators: %s is the title of a compiler phase. */
    sg_cli_print (_ ("The compilations part at “%s”."), request->phases[SG_NEW].entry->title);

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    /* Translators: “---” or “+++”, a file name, and a graph's number and title. */
    sg_cli_print (_ ("%s %s, graph %u, “%s”"), s == SG_OLD ? "---" : "+++",
                  sg_document_get_name (request->phases[s].document),
                  request->phases[s].entry->graph_index, request->phases[s].entry->title);

  for (guint s = 0; s < G_N_ELEMENTS (sections); s++)
    for (guint i = 0; i < diff->graphs[sections[s].side]->n_nodes; i++)
      if (diff->node_statuses[sections[s].side][i] == sections[s].status)
        print_node (diff, sections[s].side, i, sections[s].sign);

  sg_cli_print ("%s", summary);
}

static gboolean
find_previous_phase (SgPhase *phases)
{
  phases[SG_OLD].entry = sg_phases_find_previous (phases[SG_NEW].document, phases[SG_NEW].entry);
  if (phases[SG_OLD].entry == NULL)
    /* Translators: %u is a graph's number. */
    sg_cli_warn (_ ("No phase comes before graph %u. Name two graphs with --graph and --against."),
                 phases[SG_NEW].entry->graph_index);

  return phases[SG_OLD].entry != NULL;
}

static gboolean
find_graphs (Request *self, char **paths)
{
  gboolean has_graph = self->indexes[SG_OLD] != SG_CLI_NOT_GIVEN;
  gboolean has_against = self->indexes[SG_NEW] != SG_CLI_NOT_GIVEN;
  SgPhase *old = &self->phases[SG_OLD], *new = &self->phases[SG_NEW];

  old->document = sg_cli_open (paths[0]);
  if (old->document == NULL)
    return FALSE;

  new->document = paths[1] != NULL ? sg_cli_open (paths[1]) : g_object_ref (old->document);
  if (new->document == NULL)
    return FALSE;

  self->walks_files = paths[1] != NULL && !has_graph && !has_against;
  self->walks_phases |= self->walks_files;
  if (!has_graph)
    self->indexes[SG_OLD] = 0;
  if (!has_against)
    self->indexes[SG_NEW] = self->indexes[SG_OLD];

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      self->phases[s].entry = sg_cli_find_graph (self->phases[s].document, self->indexes[s]);
      if (self->phases[s].entry == NULL)
        return FALSE;
    }

  return paths[1] != NULL || has_against || find_previous_phase (self->phases);
}

/* So that nobody takes agreement in some compilations for agreement of the files. */
static void
warn_of_unpaired (guint count)
{
  if (count > 0)
    sg_cli_warn (ngettext ("%u compilation is in only one of the files, and is not compared",
                           "%u compilations are in only one of the files, and are not compared",
                           count),
                 count);
}

static SgDiff *
find_parting_of_files (Request *self, const SgMatchMode *mode, GError **error)
{
  guint n_unpaired;
  g_autoptr (GArray) pairs = sg_compilations_pair (self->phases[SG_OLD].document,
                                                   self->phases[SG_NEW].document, &n_unpaired);

  warn_of_unpaired (n_unpaired);
  for (guint i = 0;; i++)
    {
      g_autoptr (SgDiff) diff = NULL;

      for (SgSide s = 0; s < SG_N_SIDES; s++)
        self->phases[s].entry = g_array_index (pairs, SgCompilationPair, i).entries[s];

      diff = sg_phases_find_parting (self->phases, mode, &self->rules, NULL, error);
      if (diff == NULL || !sg_diff_is_empty (diff) || i == pairs->len - 1)
        return g_steal_pointer (&diff);
    }
}

static SgExitStatus
compare (Request *self)
{
  SgMatchMode chosen = g_strcmp0 (self->by, "id") == 0 ? SG_MATCH_BY_ID : SG_MATCH_BY_STRUCTURE;
  const SgMatchMode *mode = self->by != NULL ? &chosen : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDiff) diff = NULL;

  if (self->walks_files)
    diff = find_parting_of_files (self, mode, &error);
  else if (self->walks_phases)
    diff = sg_phases_find_parting (self->phases, mode, &self->rules, NULL, &error);
  else
    diff = sg_phases_compare (self->phases, mode, &self->rules, NULL, &error);

  if (diff == NULL)
    return sg_cli_fail (error);

  if (sg_cli_wants_json ())
    write_json (self, diff);
  else
    print_text (self, diff);

  return sg_diff_is_empty (diff) ? SG_EXIT_SUCCESS : SG_EXIT_NEGATIVE;
}

SgExitStatus
sg_command_diff (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE [FILE2]"),
    N_ ("Show what changed from graph N to graph M, which is in FILE2 if that is given.\n"
        "With one file and no --against, show what the phase of graph N did.\n"
        "With two files and no graph named, find the first phase at which they part.\n"
        "The exit status is 0 if nothing differs, and 1 otherwise."),
    1,
    2,
  };
  g_auto (Request) request = { .indexes = { SG_CLI_NOT_GIVEN, SG_CLI_NOT_GIVEN } };
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &request.indexes[SG_OLD], N_ ("The graph to go from"), "N" },
    { "against", 0, 0, G_OPTION_ARG_INT, &request.indexes[SG_NEW], N_ ("The graph to go to"), "M" },
    { "by", 0, 0, G_OPTION_ARG_STRING, &request.by, N_ ("How to match nodes"), "id|structure" },
    { "all-phases", 0, 0, G_OPTION_ARG_NONE, &request.walks_phases,
      N_ ("Find where the compilations of the two graphs part") },
    { "volatile", 0, 0, G_OPTION_ARG_NONE, &request.rules.counts_volatile,
      N_ ("Also compare ids, blocks and frequencies") },
    { "ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.rules.ignored_keys,
      N_ ("Leave out a property; may be repeated"), N_ ("KEY") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  SgExitStatus status;

  if (operands == NULL)
    return SG_EXIT_BAD_INPUT;

  if (request.by != NULL && !g_str_equal (request.by, "id") &&
      !g_str_equal (request.by, "structure"))
    {
      /* Translators: %s is what the user typed. The two other quoted words are not translated. */
      sg_cli_warn (_ ("--by takes “id” or “structure”, not “%s”"), request.by);
      return SG_EXIT_BAD_INPUT;
    }

  if (request.walks_phases && operands[1] == NULL && request.indexes[SG_NEW] == SG_CLI_NOT_GIVEN)
    {
      sg_cli_warn ("%s", _ ("--all-phases needs a second file, or --against."));
      return SG_EXIT_BAD_INPUT;
    }

  if (!find_graphs (&request, operands))
    return SG_EXIT_BAD_INPUT;

  status = sg_cli_finish (request.phases[SG_OLD].document, compare (&request));
  return operands[1] != NULL ? sg_cli_finish (request.phases[SG_NEW].document, status) : status;
}
