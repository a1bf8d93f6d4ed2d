#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/diff/sg-changes.h"
#include "model/diff/sg-sides.h"
#include "model/diff/sg-verdict-text.h"
#include "util/sg-json-writer.h"

typedef struct
{
  int indexes[SG_N_SIDES];
  char *by;
  gboolean walks_phases;
  SgDigestRules rules;
  SgEntryRef phases[SG_N_SIDES];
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
  sg_entry_ref_clear (&self->phases[SG_OLD]);
  sg_entry_ref_clear (&self->phases[SG_NEW]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static void
write_divergence (SgJsonWriter *json, const SgDivergence *divergence)
{
  const SgEntry *blamed =
      divergence->kind == SG_DIVERGENCE_AT_LONE ? divergence->lone : divergence->entries[SG_NEW];

  sg_json_add_integer (json, "graph", divergence->entries[SG_OLD]->graph_index);
  sg_json_add_integer (json, "against", divergence->entries[SG_NEW]->graph_index);
  sg_json_add_string (json, "title", blamed->title);
  if (divergence->lone != NULL)
    {
      sg_json_add_string (json, "lone_phase", divergence->lone->title);
      sg_json_add_integer (json, "lone_side", divergence->lone_side + 1);
    }
}

static void
write_gaps (SgJsonWriter *json, const SgVerdict *verdict)
{
  const char *kinds[SG_N_GAPS] = {
    [SG_GAP_UNPAIRED] = verdict->has_phases ? "compilation" : "graph",
    [SG_GAP_PHASE] = "phase",
    [SG_GAP_ASIDE] = "aside",
  };
  guint n_written = 0;

  for (SgGap gap = 0; gap < SG_N_GAPS; gap++)
    for (SgSide s = 0; s < SG_N_SIDES; s++)
      for (guint i = 0; i < verdict->gaps[gap][s]->len; i++)
        {
          const SgEntry *entry = verdict->gaps[gap][s]->pdata[i];

          if (n_written++ == 0)
            sg_json_begin_array (json, "uncompared");

          sg_json_begin_object (json, NULL);
          sg_json_add_string (json, "kind", kinds[gap]);
          sg_json_add_integer (json, "side", s + 1);
          sg_json_add_string (json, "title", entry->title);
          sg_json_end (json);
        }

  if (n_written > 0)
    sg_json_end (json);
}

static void
write_verdict (SgJsonWriter *json, const SgVerdict *verdict)
{
  const SgDivergence *divergences = (const SgDivergence *) verdict->divergences->data;

  if (verdict->divergences->len > 0)
    write_divergence (json, &divergences[0]);

  if (verdict->divergences->len > 1)
    {
      sg_json_begin_array (json, "others");
      for (guint i = 1; i < verdict->divergences->len; i++)
        {
          sg_json_begin_object (json, NULL);
          write_divergence (json, &divergences[i]);
          sg_json_end (json);
        }
      sg_json_end (json);
    }

  write_gaps (json, verdict);
}

static void
write_properties (SgJsonWriter *json, const SgDiff *diff)
{
  g_autoptr (GArray) changes = sg_changes_of_graphs (diff);

  sg_json_begin_array (json, "properties");
  for (guint i = 0; i < changes->len; i++)
    {
      const SgChange *change = &g_array_index (changes, SgChange, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "key", change->key);
      for (SgSide s = 0; s < SG_N_SIDES; s++)
        if (change->values[s] != NULL)
          sg_json_add_string (json, s == SG_OLD ? "old" : "new", change->values[s]);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
write_unread (SgJsonWriter *json, const GPtrArray *unread)
{
  if (unread->len == 0)
    return;

  sg_json_begin_array (json, "unread");
  for (guint i = 0; i < unread->len; i++)
    sg_json_add_string (json, NULL, unread->pdata[i]);
  sg_json_end (json);
}

/* @verdict may be NULL. */
static void
write_json (const SgDiff *diff, const SgVerdict *verdict)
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

  if (diff->properties_differ)
    write_properties (json, diff);
  write_unread (json, verdict != NULL ? verdict->unread : diff->unread);
  if (verdict != NULL)
    write_verdict (json, verdict);
  sg_json_end (json);
}

static void
print_changes (const GArray *changes, const char *prefix)
{
  for (guint i = 0; i < changes->len; i++)
    {
      g_autofree char *line = sg_change_to_line (&g_array_index (changes, SgChange, i));

      sg_cli_print ("%s%s", prefix, line);
    }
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
  print_changes (changes, "    ");
}

static void
print_diff (const SgEntryRef *phases, const SgDiff *diff)
{
  g_autofree char *summary = sg_diff_summarize (diff);
  g_autoptr (GArray) changes = sg_changes_of_graphs (diff);

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      g_autofree char *name = phases[s].document != phases[!s].document
                                  ? sg_sides_name (phases, s)
                                  : g_strdup (sg_document_get_name (phases[s].document));

      /* Translators: “---” or “+++”, a file name, and a graph's number and title. */
      sg_cli_print (_ ("%s %s, graph %u, “%s”"), s == SG_OLD ? "---" : "+++", name,
                    phases[s].entry->graph_index, phases[s].entry->title);
    }

  print_changes (changes, "~ ");
  for (guint s = 0; s < G_N_ELEMENTS (sections); s++)
    for (guint i = 0; i < diff->graphs[sections[s].side]->n_nodes; i++)
      if (diff->node_statuses[sections[s].side][i] == sections[s].status)
        print_node (diff, sections[s].side, i, sections[s].sign);

  sg_cli_print ("%s", summary);
}

static void
print_verdict (const SgVerdict *verdict)
{
  g_autofree char *summary = sg_verdict_summarize (verdict);
  g_autoptr (GArray) remarks = sg_verdict_list_remarks (verdict);

  sg_cli_print ("%s", summary);
  if (verdict->divergences->len > 0)
    print_diff (verdict->phases, verdict->diff);

  for (guint i = 0; i < remarks->len; i++)
    {
      const SgRemark *remark = &g_array_index (remarks, SgRemark, i);

      sg_cli_print ("%s", remark->heading);
      for (guint j = 0; j < remark->items->len; j++)
        sg_cli_print ("    %s", (const char *) remark->items->pdata[j]);
    }
}

static gboolean
require_phases (const SgEntryRef *phase)
{
  g_autoptr (GError) error = NULL;

  if (!sg_phases_exist (phase, NULL, &error))
    /* Translators: %s is a sentence which says that a file has no phases. */
    sg_cli_warn (_ ("%s Compare two files, or two graphs with --graph and --against alone."),
                 error->message);

  return error == NULL;
}

static gboolean
find_previous_phase (SgEntryRef *phases)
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
  SgEntryRef *old = &self->phases[SG_OLD], *new = &self->phases[SG_NEW];

  old->document = sg_cli_open (paths[0]);
  if (old->document == NULL)
    return FALSE;

  new->document = paths[1] != NULL ? sg_cli_open (paths[1]) : g_object_ref (old->document);
  if (new->document == NULL)
    return FALSE;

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

  if (paths[1] != NULL && !has_graph && !has_against)
    {
      old->entry = new->entry = NULL;
      self->walks_phases = TRUE;
      return TRUE;
    }

  if (self->walks_phases)
    return require_phases (old) && require_phases (new);

  return paths[1] != NULL || has_against ||
         (require_phases (new) && find_previous_phase (self->phases));
}

static SgExitStatus
choose_status (gboolean differs, const GPtrArray *unread)
{
  if (differs)
    return SG_EXIT_NEGATIVE;

  return unread->len > 0 ? SG_EXIT_BAD_INPUT : SG_EXIT_SUCCESS;
}

static SgExitStatus
compare_wholes (const Request *self, const SgMatchMode *mode)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgVerdict) verdict = sg_verdict_new (self->phases, mode, &self->rules, NULL, &error);

  if (verdict == NULL)
    return sg_cli_fail (error);

  if (sg_cli_wants_json ())
    write_json (verdict->diff, verdict);
  else
    print_verdict (verdict);

  return choose_status (sg_verdict_differs (verdict), verdict->unread);
}

static SgExitStatus
compare_graphs (const Request *self, const SgMatchMode *mode)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDiff) diff = sg_phases_compare (self->phases, mode, &self->rules, NULL, &error);

  if (diff == NULL)
    return sg_cli_fail (error);

  if (sg_cli_wants_json ())
    write_json (diff, NULL);
  else
    print_diff (self->phases, diff);

  for (guint i = 0; !sg_cli_wants_json () && i < diff->unread->len; i++)
    sg_cli_print ("? %s", (const char *) diff->unread->pdata[i]);

  return choose_status (!sg_diff_is_empty (diff), diff->unread);
}

static SgExitStatus
compare (const Request *self)
{
  SgMatchMode chosen = g_strcmp0 (self->by, "id") == 0 ? SG_MATCH_BY_ID : SG_MATCH_BY_STRUCTURE;
  const SgMatchMode *mode = self->by != NULL ? &chosen : NULL;

  return self->walks_phases ? compare_wholes (self, mode) : compare_graphs (self, mode);
}

SgExitStatus
sg_command_diff (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE [FILE2]"),
    N_ ("Show what changed from graph N to graph M, which is in FILE2 if that is given.\n"
        "With one file and no --against, show what the phase of graph N did.\n"
        "With two files and no graph named, compare all their compilations or functions.\n"
        "The exit status is 0 if nothing differs, 1 if something does, and 2 if a part is unreadable."),
    1,
    2,
  };
  g_auto (Request) request = { .indexes = { SG_CLI_NOT_GIVEN, SG_CLI_NOT_GIVEN } };
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &request.indexes[SG_OLD], N_ ("The graph to go from"), "N" },
    { "against", 0, 0, G_OPTION_ARG_INT, &request.indexes[SG_NEW], N_ ("The graph to go to"), "M" },
    { "by", 0, 0, G_OPTION_ARG_STRING, &request.by, N_ ("How to match nodes"), "id|structure" },
    { "all-phases", 0, 0, G_OPTION_ARG_NONE, &request.walks_phases,
      N_ ("Find where the compilations of the two graphs diverge") },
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
