#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/flow/sg-flow.h"
#include "model/listing/sg-listing.h"
#include "util/sg-json-writer.h"

static void
begin_block (SgJsonWriter *json, const SgFlow *flow, guint block)
{
  sg_json_add_integer (json, "block", flow->blocks[block].id);
  sg_json_add_integer (json, "loop_depth", sg_flow_get_block_depth (flow, block));
  sg_cli_write_number (json, "frequency", flow->blocks[block].frequency);
  sg_json_add_boolean (json, "estimated", flow->is_estimated);
}

static void
write_line (SgJsonWriter *json, const SgListing *listing, guint index, SgLineText *text)
{
  const SgLine *line = &listing->lines[index];

  sg_json_begin_object (json, NULL);
  if (line->kind == SG_LINE_NODE || line->kind == SG_LINE_CONTENT)
    {
      sg_listing_write_line (listing, index, text);
      sg_json_add_integer (json, "id", listing->graph->nodes[line->nodes.items[0]].id);
      sg_json_add_string (json, "text", text->string->str);
    }
  else
    {
      sg_json_add_integer (json, "bci", line->bci);
      sg_json_add_string (json, "text", line->text);
      sg_json_begin_array (json, "nodes");
      for (guint i = 0; i < line->nodes.n_items; i++)
        sg_json_add_integer (json, NULL, listing->graph->nodes[line->nodes.items[i]].id);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static gboolean
is_heading (const SgLine *line)
{
  return line->kind == SG_LINE_BLOCK || line->kind == SG_LINE_METHOD;
}

static void
write_json (const SgListing *listing, SgLineText *text)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);
  const SgLine *lines = listing->lines;

  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < listing->n_lines;)
    {
      sg_json_begin_object (json, NULL);
      if (lines[i].kind == SG_LINE_METHOD)
        sg_json_add_string (json, "method", lines[i].text);
      else
        begin_block (json, sg_graph_get_flow (listing->graph), lines[i].block);

      sg_json_begin_array (json, "lines");
      for (i += is_heading (&lines[i]); i < listing->n_lines && !is_heading (&lines[i]); i++)
        if (lines[i].kind != SG_LINE_SOURCE)
          write_line (json, listing, i, text);
      sg_json_end (json);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
print_text (const SgListing *listing, SgLineText *text)
{
  for (guint i = 0; i < listing->n_lines; i++)
    {
      if (i > 0 && is_heading (&listing->lines[i]))
        sg_cli_print ("%s", "");
      sg_listing_write_line (listing, i, text);
      sg_cli_print ("%*s%s", (int) sg_listing_get_indent (listing, i), "", text->string->str);
    }
}

SgExitStatus
sg_command_listing (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"), N_ ("Print a graph as a program: its blocks, with a line for each node."), 1, 1
  };
  int index = 0;
  gboolean wants_bytecode = FALSE;
  SgListingOptions chosen = { 0 };
  g_autofree char *folder_path = NULL;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &index, N_ ("The graph to look at"), "N" },
    { "hide-state", 0, 0, G_OPTION_ARG_NONE, &chosen.hides_state, N_ ("Leave out state nodes") },
    { "hide-debug", 0, 0, G_OPTION_ARG_NONE, &chosen.hides_debug,
      N_ ("Leave out debug instructions") },
    { "sources", 0, 0, G_OPTION_ARG_FILENAME, &folder_path,
      N_ ("Quote the lines from the files under this folder"), N_ ("DIR") },
    { "bytecode", 0, 0, G_OPTION_ARG_NONE, &wants_bytecode,
      N_ ("Print the methods’ bytecode instead, with the nodes of each instruction") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = operands != NULL ? sg_cli_open (operands[0]) : NULL;
  g_autoptr (SgGraph) graph = document != NULL ? sg_cli_load_graph (document, index) : NULL;
  g_autoptr (SgSourceFolder) folder = NULL;
  g_autoptr (SgListing) listing = NULL;
  g_autoptr (SgLineText) text = NULL;
  g_autoptr (GError) error = NULL;

  if (graph == NULL)
    return SG_EXIT_BAD_INPUT;

  if (folder_path != NULL && (folder = sg_source_folder_new (folder_path, NULL, &error)) == NULL)
    return sg_cli_fail (error);

  chosen.sources = folder;
  listing = wants_bytecode ? sg_listing_new_bytecode (graph) : sg_listing_new (graph, &chosen);
  text = sg_line_text_new (listing->flags);
  if (sg_cli_wants_json ())
    write_json (listing, text);
  else
    print_text (listing, text);

  if (!wants_bytecode || listing->n_lines > 0)
    return sg_cli_finish (document, SG_EXIT_SUCCESS);

  sg_cli_warn ("%s", _ ("The file holds no bytecode for this graph."));
  return sg_cli_finish (document, SG_EXIT_NEGATIVE);
}
