#include "config.h"

#include "ui/notes/sg-annotator.h"

#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"

struct _SgAnnotator
{
  SgTool parent_instance;
};

G_DEFINE_FINAL_TYPE (SgAnnotator, sg_annotator, SG_TYPE_TOOL)

int
sg_page_get_subject (SgPage *page, SgEntryRef *graph)
{
  guint selected = sg_page_get_selected_node (page);
  const SgNode *node =
      selected != SG_NONE
          ? sg_comparison_find_origin (sg_page_get_tool (page, SG_TYPE_COMPARISON), selected, graph)
          : NULL;

  *graph = node != NULL ? (SgEntryRef){ graph->document, graph->entry } : sg_page_get_shown (page);
  return node != NULL ? node->id : SG_WHOLE_GRAPH;
}

/* A diff keeps the ids of the page's own phase; a subgraph has others. */
static gboolean
shows_own_ids (SgPage *page)
{
  return sg_page_get_graph (page) == sg_page_get_entry_graph (page) ||
         sg_comparison_is_shown (sg_page_get_tool (page, SG_TYPE_COMPARISON));
}

/* What a diff shows as removed is of the baseline, and has its notes there. */
static void
add_removed (SgPage *page, SgNotes *notes, SgOverlay **overlay)
{
  SgComparison *comparison = sg_page_get_tool (page, SG_TYPE_COMPARISON);
  SgGraph *graph = sg_page_get_graph (page);

  for (guint i = 0; sg_comparison_is_shown (comparison) && i < graph->n_nodes; i++)
    {
      SgEntryRef phase;
      int id = sg_comparison_find_origin (comparison, i, &phase)->id;
      const SgNote *note =
          phase.entry != sg_page_get_entry (page) ? sg_notes_find (notes, phase, id) : NULL;

      if (note != NULL && *overlay == NULL)
        *overlay = sg_overlay_new (graph);
      if (note != NULL)
        sg_overlay_set_note (*overlay, i, note->text);
    }
}

static void
update (SgAnnotator *self)
{
  SgPage *page = sg_tool_get_page (self);
  SgNotes *all = sg_workspace_get_notes (sg_page_get_workspace (page));
  const GPtrArray *notes = sg_notes_list (all);
  g_autoptr (GVariant) address = g_variant_ref_sink (sg_address_new (sg_page_get_shown (page)));
  SgGraph *graph = sg_page_get_graph (page);
  g_autoptr (SgOverlay) overlay = NULL;

  for (guint i = 0; graph != NULL && i < notes->len; i++)
    {
      const SgNote *note = notes->pdata[i];
      guint node;

      if (!g_variant_equal (note->address, address) || !shows_own_ids (page))
        continue;

      node = sg_graph_find_node (graph, note->id);
      if (overlay == NULL)
        overlay = sg_overlay_new (graph);
      if (node != SG_NONE || note->id == SG_WHOLE_GRAPH)
        sg_overlay_set_note (overlay, node, note->text);
    }

  if (notes->len > 0)
    add_removed (page, all, &overlay);
  sg_page_set_overlay (page, SG_LAYER_NOTES, overlay);
}

static void
sg_annotator_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_annotator_parent_class)->constructed (self);

  sg_connect (page, "graph-changed", update, self);
  sg_connect (sg_workspace_get_notes (sg_page_get_workspace (page)), "changed", update, self);
  update (SG_ANNOTATOR (self));
}

static void
sg_annotator_class_init (SgAnnotatorClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_annotator_constructed;
}

static void
sg_annotator_init (SgAnnotator *self)
{
}
