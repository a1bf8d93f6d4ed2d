#include "config.h"

#include "ui/page/sg-page-private.h"

#include <string.h>

#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-node-keys.h"
#include "ui/page/sg-scene-provider.h"
#include "ui/page/sg-trail.h"

G_DEFINE_FINAL_TYPE (SgPage, sg_page, G_TYPE_OBJECT)

G_STATIC_ASSERT (SG_N_LAYERS <= SG_MAX_OVERLAYS);

static guint signals[SG_N_PAGE_SIGNALS];

/* A file that has been read anew takes the place of its earlier self. */
static void
closing_document_cb (SgPage *self, SgDocument *document)
{
  SgDocument *successor;
  guint graph_index;

  if (document != self->document)
    return;

  successor =
      sg_workspace_find_document (self->workspace, SG_ORIGIN_FILE, sg_document_get_path (document));
  graph_index = self->entry->graph_index;
  sg_page_show (self, NULL, NULL);
  if (successor != NULL && successor != document &&
      sg_workspace_get_origin (self->workspace, document) == SG_ORIGIN_FILE)
    sg_page_await_graph (self, successor, graph_index);
}

static void
sg_page_constructed (GObject *object)
{
  SgPage *self = SG_PAGE (object);

  G_OBJECT_CLASS (sg_page_parent_class)->constructed (object);

  sg_connect (self->workspace, "closing-document", closing_document_cb, self);
  sg_page_bind_settings (self);

  /* It hears of a new graph before all who might ask for its scene. */
  sg_page_get_scene_provider (self);
  sg_page_get_tool (self, SG_TYPE_TRAIL);
}

static void
sg_page_dispose (GObject *object)
{
  SgPage *self = SG_PAGE (object);

  /* The last first, as it may use the others. */
  while (self->tools->len > 0)
    {
      g_autoptr (GObject) tool = g_ptr_array_steal_index (self->tools, self->tools->len - 1);

      g_object_run_dispose (tool);
    }
  sg_job_cancel (&self->loading);
  g_clear_object (&self->awaited);
  g_clear_object (&self->growing);

  G_OBJECT_CLASS (sg_page_parent_class)->dispose (object);
}

static void
sg_page_finalize (GObject *object)
{
  SgPage *self = SG_PAGE (object);

  for (guint layer = 0; layer < SG_N_LAYERS; layer++)
    g_clear_pointer (&self->overlays[layer], sg_overlay_unref);

  sg_view_options_clear (&self->options);
  g_clear_pointer (&self->tools, g_ptr_array_unref);
  g_clear_object (&self->document);
  g_clear_error (&self->load_error);
  g_clear_pointer (&self->entry_graph, sg_graph_unref);
  g_clear_pointer (&self->group, sg_graph_unref);
  g_clear_pointer (&self->pushed, g_array_unref);
  g_clear_pointer (&self->selected_keys, g_array_unref);
  g_clear_pointer (&self->selected_nodes, g_array_unref);
  g_clear_pointer (&self->fold_keys, g_ptr_array_unref);
  g_clear_pointer (&self->phase_marks, g_hash_table_unref);
  g_clear_object (&self->workspace);

  G_OBJECT_CLASS (sg_page_parent_class)->finalize (object);
}

static void
sg_page_class_init (SgPageClass *klass)
{
  static const struct
  {
    const char *name;
    GType argument;
  } specs[SG_N_PAGE_SIGNALS] = {
    [SG_PAGE_ENTRY_CHANGED] = { "entry-changed" },
    [SG_PAGE_GRAPH_CHANGED] = { "graph-changed" },
    [SG_PAGE_SELECTION_CHANGED] = { "selection-changed" },
    [SG_PAGE_OPTIONS_CHANGED] = { "options-changed" },
    [SG_PAGE_OVERLAYS_CHANGED] = { "overlays-changed" },
    [SG_PAGE_PHASE_MARKS_CHANGED] = { "phase-marks-changed" },
    [SG_PAGE_REVEAL] = { "reveal", G_TYPE_UINT },
  };

  G_OBJECT_CLASS (klass)->constructed = sg_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_page_finalize;
  sg_page_class_init_properties (G_OBJECT_CLASS (klass));

  for (guint i = 0; i < SG_N_PAGE_SIGNALS; i++)
    signals[i] = g_signal_new (specs[i].name, SG_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, specs[i].argument != 0, specs[i].argument);
}

static void
sg_page_init (SgPage *self)
{
  self->tools = g_ptr_array_new ();
  self->selected_keys = sg_node_keys_new (NULL, 0);
  self->selected_nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected_edge = SG_NONE;
  self->phase_marks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  sg_page_init_graphs (self);
}

SgPage *
sg_page_new (SgWorkspace *workspace)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (workspace), NULL);

  return g_object_new (SG_TYPE_PAGE, "workspace", workspace, NULL);
}

SgWorkspace *
sg_page_get_workspace (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->workspace;
}

gpointer
sg_page_get_tool (SgPage *self, GType type)
{
  gpointer tool;

  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  for (guint i = 0; i < self->tools->len; i++)
    if (G_OBJECT_TYPE (self->tools->pdata[i]) == type)
      return self->tools->pdata[i];

  tool = g_object_new (type, "page", self, NULL);
  g_ptr_array_add (self->tools, tool);
  return tool;
}

void
sg_page_emit (SgPage *self, SgPageSignal signal)
{
  g_signal_emit (self, signals[signal], 0);
}

void
sg_page_reveal (SgPage *self, guint node)
{
  if (node != SG_NONE)
    g_signal_emit (self, signals[SG_PAGE_REVEAL], 0, node);
}

void
sg_page_set_overlay (SgPage *self, SgLayer layer, SgOverlay *overlay)
{
  g_return_if_fail (SG_IS_PAGE (self) && layer < SG_N_LAYERS);

  if (overlay == self->overlays[layer])
    return;

  g_clear_pointer (&self->overlays[layer], sg_overlay_unref);
  self->overlays[layer] = overlay != NULL ? sg_overlay_ref (overlay) : NULL;
  sg_page_emit (self, SG_PAGE_OVERLAYS_CHANGED);
}

SgOverlays
sg_page_get_overlays (SgPage *self, const SgGraph *graph, SgLayer end)
{
  SgOverlays overlays = { 0 };

  g_return_val_if_fail (SG_IS_PAGE (self), (SgOverlays){ 0 });

  for (guint layer = 0; layer < end; layer++)
    if (self->overlays[layer] != NULL && sg_overlay_get_graph (self->overlays[layer]) == graph)
      overlays.items[overlays.n_items++] = self->overlays[layer];

  return overlays;
}

void
sg_page_set_phase_mark (SgPage *self, const SgEntry *entry, SgPhaseMarkKind kind, const char *text)
{
  gsize size = strlen (text) + 1;
  SgPhaseMark *mark = g_malloc (sizeof *mark + size);

  mark->kind = kind;
  memcpy (mark->text, text, size);
  g_hash_table_insert (self->phase_marks, (gpointer) entry, mark);
  sg_page_emit (self, SG_PAGE_PHASE_MARKS_CHANGED);
}

const SgPhaseMark *
sg_page_get_phase_mark (SgPage *self, const SgEntry *entry)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return g_hash_table_lookup (self->phase_marks, entry);
}

void
sg_page_clear_phase_marks (SgPage *self)
{
  g_return_if_fail (SG_IS_PAGE (self));

  if (g_hash_table_size (self->phase_marks) == 0)
    return;

  g_hash_table_remove_all (self->phase_marks);
  sg_page_emit (self, SG_PAGE_PHASE_MARKS_CHANGED);
}
