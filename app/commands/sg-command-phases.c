#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/diff/sg-phases.h"
#include "util/sg-json-writer.h"

static void
write_json (SgDocument *document, GPtrArray *phases, const gboolean *unchanged)
{
  g_autofree const SgTier **tiers = sg_phases_find_tiers (document, phases);
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = phases->pdata[i];

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "graph", entry->graph_index);
      sg_json_add_string (json, "title", entry->title);
      sg_json_add_integer (json, "nodes", entry->n_nodes);
      sg_json_add_boolean (json, "unchanged", unchanged[i]);
      if (tiers[i] != NULL)
        sg_json_add_string (json, "tier", tiers[i]->word);
      if (sg_phases_read_name (document, entry).is_subphase)
        sg_json_add_boolean (json, "subphase", TRUE);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
print_text (GPtrArray *phases, const gboolean *unchanged)
{
  sg_cli_print ("%6s %7s    %s", _ ("Graph"), _ ("Nodes"), _ ("Phase (= if it changed nothing)"));
  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = phases->pdata[i];

      sg_cli_print ("%6u %7u  %c %s", entry->graph_index, entry->n_nodes, unchanged[i] ? '=' : ' ',
                    entry->title);
    }
}

SgExitStatus
sg_command_phases (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"), N_ ("List the phases of a compilation, and mark those that changed nothing."), 1, 1
  };
  int index = 0;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &index, N_ ("Any graph of the compilation"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = operands != NULL ? sg_cli_open (operands[0]) : NULL;
  const SgEntry *entry = document != NULL ? sg_cli_find_graph (document, index) : NULL;
  g_autoptr (GPtrArray) phases = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree gboolean *unchanged = NULL;

  if (entry == NULL)
    return SG_EXIT_BAD_INPUT;

  if (!sg_phases_exist (&(SgEntryRef){ document, entry }, NULL, &error))
    return sg_cli_fail (error);

  phases = sg_document_list_phases (document, entry);
  unchanged = sg_phases_find_unchanged (document, phases, 0, NULL, &error);
  if (unchanged == NULL)
    return sg_cli_fail (error);

  if (sg_cli_wants_json ())
    write_json (document, phases, unchanged);
  else
    print_text (phases, unchanged);

  return sg_cli_finish (document, SG_EXIT_SUCCESS);
}
