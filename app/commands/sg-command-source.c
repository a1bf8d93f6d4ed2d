#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/scope/sg-scopes.h"
#include "model/source/sg-frame.h"
#include "model/source/sg-source-folder.h"
#include "util/sg-json-writer.h"

#define MAX_INDENT 200

static char *
read_line (const SgScope *site, SgSourceFolder *folder)
{
  return site->kind == SG_SCOPE_LINE ? sg_source_folder_read_line (folder, site->frame) : NULL;
}

static void
write_line (SgJsonWriter *json, const SgScope *site, SgSourceFolder *folder)
{
  const SgSourceLocation *location = sg_frame_get_location (site->frame);
  g_autofree char *text = read_line (site, folder);

  sg_json_add_string (json, "file", location != NULL ? location->uri : NULL);
  sg_json_add_integer (json, location != NULL ? "line" : "bci",
                       location != NULL ? location->line : site->frame->bci);
  sg_json_add_string (json, "text", text);
}

static void
write_json (const SgGraph *graph, const SgScopes *sites, SgSourceFolder *folder)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_array (json, NULL);
  for (guint i = 1; i < sites->n_scopes; i++)
    {
      const SgScope *site = &sites->scopes[i];

      if (site->kind == SG_SCOPE_METHOD)
        continue;

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "depth", site->depth / 2 - 1);
      sg_json_add_string (json, "method", site->frame->method->text[SG_TEXT_MEDIUM]);
      write_line (json, site, folder);
      sg_json_begin_array (json, "nodes");
      for (guint n = 0; n < site->n_own_nodes; n++)
        sg_json_add_integer (json, NULL, graph->nodes[site->nodes.items[n]].id);
      sg_json_end (json);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
print_text (const SgScopes *sites, SgSourceFolder *folder)
{
  sg_cli_print ("%7s  %s", _ ("Nodes"), _ ("Source"));
  for (guint i = 1; i < sites->n_scopes; i++)
    {
      const SgScope *site = &sites->scopes[i];
      g_autofree char *place = sg_frame_describe_line (site->frame);
      g_autofree char *text = read_line (site, folder);

      sg_cli_print (
          "%7u  %*s%s%s%s", site->nodes.n_items, (int) MIN (site->depth - 1, MAX_INDENT), "",
          site->kind == SG_SCOPE_METHOD ? site->frame->method->text[SG_TEXT_MEDIUM] : place,
          text != NULL ? "  " : "", text != NULL ? text : "");
    }
}

SgExitStatus
sg_command_source (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"), N_ ("Show the tree of inlined methods, with the nodes that came from each line."),
    1, 1
  };
  int index = 0;
  g_autofree char *folder_path = NULL;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &index, N_ ("The graph to look at"), "N" },
    { "sources", 0, 0, G_OPTION_ARG_FILENAME, &folder_path,
      N_ ("Quote the lines from the files under this folder"), N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = operands != NULL ? sg_cli_open (operands[0]) : NULL;
  g_autoptr (SgGraph) graph = document != NULL ? sg_cli_load_graph (document, index) : NULL;
  g_autoptr (SgSourceFolder) folder = NULL;
  g_autoptr (GError) error = NULL;
  const SgScopes *sites;

  if (graph == NULL)
    return SG_EXIT_BAD_INPUT;

  if (folder_path != NULL && (folder = sg_source_folder_new (folder_path, NULL, &error)) == NULL)
    return sg_cli_fail (error);

  sites = sg_scopes_get (graph, SG_SCOPES_SITES, SG_SCOPES_EXACT);
  if (sg_cli_wants_json ())
    write_json (graph, sites, folder);
  else if (sites->n_scopes > 1)
    print_text (sites, folder);
  else
    sg_cli_warn ("%s", graph->dialect->source_hint != NULL
                           ? _ (graph->dialect->source_hint)
                           : _ ("This graph has no source positions."));

  return sg_cli_finish (document, sites->n_scopes > 1 ? SG_EXIT_SUCCESS : SG_EXIT_NEGATIVE);
}
