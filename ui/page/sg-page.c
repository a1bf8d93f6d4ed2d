#include "config.h"

#include "ui/page/sg-page-private.h"

#include <string.h>

#include "ui/common/sg-job.h"

G_DEFINE_FINAL_TYPE (SgPage, sg_page, G_TYPE_OBJECT)

G_STATIC_ASSERT (SG_N_LAYERS <= SG_MAX_OVERLAYS);

static guint signals[SG_N_PAGE_SIGNALS];

static void
sg_page_dispose (GObject *object)
{
  SgPage *self = SG_PAGE (object);

  sg_job_cancel (&self->loading);
  g_hash_table_remove_all (self->origins);
  for (guint origin = 0; origin < SG_N_ORIGINS; origin++)
    g_hash_table_remove_all (self->by_path[origin]);
  g_list_store_remove_all (self->documents);

  G_OBJECT_CLASS (sg_page_parent_class)->dispose (object);
}

static void
sg_page_finalize (GObject *object)
{
  SgPage *self = SG_PAGE (object);

  for (guint layer = 0; layer < SG_N_LAYERS; layer++)
    g_clear_pointer (&self->overlays[layer], sg_overlay_unref);

  g_clear_object (&self->documents);
  g_clear_pointer (&self->origins, g_hash_table_unref);
  for (guint origin = 0; origin < SG_N_ORIGINS; origin++)
    g_clear_pointer (&self->by_path[origin], g_hash_table_unref);
  g_clear_object (&self->document);
  g_clear_error (&self->load_error);
  g_clear_pointer (&self->loaded, sg_recent_cache_free);
  g_clear_pointer (&self->entry_graph, sg_graph_unref);
  g_clear_pointer (&self->group, sg_graph_unref);
  g_clear_pointer (&self->pushed, g_array_unref);
  g_clear_pointer (&self->selected_ids, g_array_unref);
  g_clear_pointer (&self->selected_nodes, g_array_unref);
  g_clear_pointer (&self->phase_marks, g_hash_table_unref);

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
    [SG_PAGE_OVERLAYS_CHANGED] = { "overlays-changed" },
    [SG_PAGE_PHASE_MARKS_CHANGED] = { "phase-marks-changed" },
    [SG_PAGE_REVEAL] = { "reveal", G_TYPE_UINT },
    [SG_PAGE_MESSAGE] = { "message", G_TYPE_STRING },
  };

  G_OBJECT_CLASS (klass)->dispose = sg_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_page_finalize;

  for (guint i = 0; i < SG_N_PAGE_SIGNALS; i++)
    signals[i] = g_signal_new (specs[i].name, SG_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, specs[i].argument != 0, specs[i].argument);
}

static void
sg_page_init (SgPage *self)
{
  self->documents = g_list_store_new (SG_TYPE_DOCUMENT);
  self->origins = g_hash_table_new (NULL, NULL);
  for (guint origin = 0; origin < SG_N_ORIGINS; origin++)
    self->by_path[origin] = g_hash_table_new (g_str_hash, g_str_equal);
  self->selected_ids = g_array_new (FALSE, FALSE, sizeof (int));
  self->selected_nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected_edge = SG_NONE;
  self->phase_marks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  sg_page_init_graphs (self);
}

SgPage *
sg_page_new (void)
{
  return g_object_new (SG_TYPE_PAGE, NULL);
}

void
sg_page_emit (SgPage *self, SgPageSignal signal)
{
  g_signal_emit (self, signals[signal], 0);
}

void
sg_page_tell (SgPage *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  g_signal_emit (self, signals[SG_PAGE_MESSAGE], 0, text);
}

void
sg_page_report (SgPage *self, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    sg_page_tell (self, "%s", error->message);
}

void
sg_page_reveal (SgPage *self, guint node)
{
  if (node != SG_NONE)
    g_signal_emit (self, signals[SG_PAGE_REVEAL], 0, node);
}

GListModel *
sg_page_get_documents (SgPage *self)
{
  return G_LIST_MODEL (self->documents);
}

void
sg_page_add_document (SgPage *self, SgDocument *document, SgOrigin origin)
{
  const char *path = sg_document_get_path (document);

  g_hash_table_insert (self->origins, document, GUINT_TO_POINTER (origin));
  if (path != NULL)
    g_hash_table_replace (self->by_path[origin], (char *) path, document);

  sg_document_watch (document);
  g_list_store_append (self->documents, document);
}

static void
forget_document (SgPage *self, SgDocument *document)
{
  SgOrigin origin = sg_page_get_origin (self, document);
  const char *path = sg_document_get_path (document);

  if (sg_page_find_document (self, origin, path) == document)
    g_hash_table_remove (self->by_path[origin], path);
  g_hash_table_remove (self->origins, document);
}

void
sg_page_remove_documents (SgPage *self, SgDocument *const *documents, guint n_documents)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  guint n_before = g_hash_table_size (self->origins);
  guint n_doomed;
  guint first = 0;

  for (guint i = 0; i < n_documents; i++)
    if (documents[i] == self->document)
      sg_page_show (self, NULL, NULL);

  for (guint i = 0; i < n_documents; i++)
    forget_document (self, documents[i]);

  n_doomed = n_before - g_hash_table_size (self->origins);
  if (n_doomed == 0)
    return;

  while (seen->len < first + kept->len + n_doomed)
    {
      SgDocument *document = g_list_model_get_item (G_LIST_MODEL (self->documents), seen->len);

      if (sg_page_has_document (self, document) && seen->len == first)
        first++;
      else if (sg_page_has_document (self, document))
        g_ptr_array_add (kept, document);
      g_ptr_array_add (seen, document);
    }

  sg_recent_cache_clear (self->loaded);
  g_list_store_splice (self->documents, first, seen->len - first, kept->pdata, kept->len);
}

gboolean
sg_page_has_document (SgPage *self, SgDocument *document)
{
  return g_hash_table_contains (self->origins, document);
}

SgOrigin
sg_page_get_origin (SgPage *self, SgDocument *document)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->origins, document));
}

SgDocument *
sg_page_find_document (SgPage *self, SgOrigin origin, const char *path)
{
  return path != NULL ? g_hash_table_lookup (self->by_path[origin], path) : NULL;
}

void
sg_page_set_overlay (SgPage *self, SgLayer layer, SgOverlay *overlay)
{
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
  return g_hash_table_lookup (self->phase_marks, entry);
}

void
sg_page_clear_phase_marks (SgPage *self)
{
  if (g_hash_table_size (self->phase_marks) == 0)
    return;

  g_hash_table_remove_all (self->phase_marks);
  sg_page_emit (self, SG_PAGE_PHASE_MARKS_CHANGED);
}
