#include "config.h"

#include "ui/common/sg-describe.h"

#include <glib/gi18n.h>

#include "model/notes/sg-notes.h"
#include "model/sg-dialect.h"
#include "util/sg-text.h"

#define MAX_FOLD_CHARS 200
#define MAX_LINE_CHARS 120
#define MAX_TOOLTIP_CHARS 2000

char *
sg_describe_node (const SgGraph *graph, guint node)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  const SgNode *plain = &graph->nodes[node];
  SgNode labelled = sg_dialect_label_node (graph->dialect, plain, arena);
  const char *detail = labelled.detail != plain->detail ? labelled.detail : NULL;
  g_autofree char *name = sg_text_to_line (
      detail != NULL ? sg_arena_printf (arena, "%s, %s", labelled.name, detail) : labelled.name,
      MAX_LINE_CHARS);

  /* A bare value would run together with the id. */
  if (plain->category == SG_NODE_CONSTANT && labelled.name != plain->name)
    return g_strdup_printf ("%d = %s", plain->id, name);

  return g_strdup_printf ("%d %s", plain->id, name);
}

char *
sg_describe_node_fully (const SgNode *node)
{
  g_autofree char *name = sg_text_to_line (node->name, MAX_TOOLTIP_CHARS);
  g_autofree char *class_name = sg_text_to_line (sg_node_get_simple_class (node), MAX_LINE_CHARS);
  g_autofree char *detail =
      sg_text_to_line (node->detail != NULL ? node->detail : "", MAX_TOOLTIP_CHARS);

  return g_strdup_printf ("%d %s\n%s%s%s", node->id, name, detail, detail[0] != '\0' ? "\n" : "",
                          class_name);
}

char *
sg_describe_fold (const SgFold *fold)
{
  const SgScope *scope = fold->scope;
  const char *lines[] = { scope != NULL ? scope->outer_name : NULL,
                          scope != NULL ? scope->full_name : fold->name, fold->size, fold->contents,
                          fold->bulk };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] != NULL && lines[i][0] != '\0')
      {
        g_autofree char *line = sg_text_to_line (lines[i], MAX_FOLD_CHARS);

        g_string_append_printf (text, i == 0 ? "%s › …\n" : "%s\n", line);
      }

  return g_string_free (g_string_append (text, _ ("Double-click to open")), FALSE);
}

char *
sg_describe_edge (const SgGraph *graph, guint edge)
{
  const SgEdge *self = &graph->edges[edge];
  g_autofree char *from = sg_describe_node (graph, self->from);
  g_autofree char *to = sg_describe_node (graph, self->to);
  g_autofree char *label = sg_edge_dup_label (self);
  g_autofree char *port = sg_text_to_line (label, MAX_LINE_CHARS);
  g_autofree char *kind = sg_text_to_line (graph->dialect->is_dataflow && self->type != NULL
                                               ? self->type
                                               : sg_describe_edge_kind (self->kind),
                                           MAX_LINE_CHARS);

  return g_strdup_printf ("%s → %s\n%s · %s", from, to, port, kind);
}

char *
sg_describe_compilation (SgDocument *document, const SgEntry *entry)
{
  const SgEntry *compilation = sg_entry_get_compilation (entry);
  const char *run = sg_entry_ref_get_run_name ((SgEntryRef){ document, entry });
  g_autofree char *text = g_strjoin (" · ", run != NULL ? run : sg_document_get_name (document),
                                     compilation != NULL ? compilation->title : NULL, NULL);

  return sg_text_to_line (text, MAX_TOOLTIP_CHARS);
}

const char *
sg_describe_edge_kind (SgEdgeKind kind)
{
  static const char *const names[SG_N_EDGE_KINDS] = {
    [SG_EDGE_CONTROL] = NC_ ("kind of edge", "Control"),
    [SG_EDGE_VALUE] = NC_ ("kind of edge", "Value"),
    [SG_EDGE_MEMORY] = NC_ ("kind of edge", "Memory"),
    [SG_EDGE_STATE] = NC_ ("kind of edge", "State"),
    [SG_EDGE_OTHER] = NC_ ("kind of edge", "Other"),
  };

  return g_dpgettext2 (NULL, "kind of edge", names[kind]);
}

char *
sg_describe_node_count (guint n_nodes)
{
  return g_strdup_printf (ngettext ("%'u node", "%'u nodes", n_nodes), n_nodes);
}

char *
sg_describe_edge_count (guint n_edges)
{
  return g_strdup_printf (ngettext ("%'u edge", "%'u edges", n_edges), n_edges);
}
