#include "config.h"

#include "ui/phases/sg-phase-list.h"

#include "model/diff/sg-phases.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"

typedef struct
{
  SgDocument *document;
  GPtrArray *phases;
  guint first;
  gboolean *unchanged;
} Scan;

struct _SgPhaseList
{
  SgTool parent_instance;

  SgDocument *document;
  GPtrArray *phases;
  guint current;
  GArray *unchanged; /* of gboolean, for the phases that have been looked at */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (SgPhaseList, sg_phase_list, SG_TYPE_TOOL)

static guint changed_signal;

static void
free_scan (gpointer data)
{
  Scan *scan = data;

  g_object_unref (scan->document);
  g_ptr_array_unref (scan->phases);
  g_free (scan->unchanged);
  g_free (scan);
}

static void
scan_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Scan *scan = data;

  scan->unchanged =
      sg_phases_find_unchanged (scan->document, scan->phases, scan->first, cancellable, error);
}

static void start_scan (SgPhaseList *self);

/* Phases that cannot be read stay undimmed. Showing one tells the user why. */
static void
finish_scan (gpointer owner, gpointer data, const GError *error)
{
  SgPhaseList *self = owner;
  Scan *scan = data;

  if (error == NULL)
    g_array_append_vals (self->unchanged, scan->unchanged + scan->first,
                         scan->phases->len - scan->first);
  else
    g_array_set_size (self->unchanged, scan->phases->len);

  start_scan (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
start_scan (SgPhaseList *self)
{
  static const SgJobType type = { scan_worker, finish_scan, free_scan };
  Scan *scan;

  if (self->job != NULL || self->unchanged->len == self->phases->len ||
      sg_page_is_asleep (sg_tool_get_page (self)))
    return;

  scan = g_new0 (Scan, 1);
  *scan =
      (Scan){ g_object_ref (self->document), g_ptr_array_ref (self->phases), self->unchanged->len };
  sg_job_start (&self->job, &type, self, scan);
}

static void list_phases (SgPhaseList *self);

static void
watch_document (SgPhaseList *self, SgDocument *document)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_func (self->document, list_phases, self);

  g_set_object (&self->document, document);
  if (document != NULL)
    sg_connect (document, "changed", list_phases, self);
}

static void
list_phases (SgPhaseList *self)
{
  SgDocument *document = sg_page_get_document (sg_tool_get_page (self));
  const SgEntry *entry = sg_page_get_entry (sg_tool_get_page (self));
  g_autoptr (GPtrArray) previous = self->phases;

  self->phases = entry != NULL ? sg_document_list_phases (document, entry) : g_ptr_array_new ();
  g_ptr_array_find (self->phases, entry, &self->current);

  if (entry == NULL || previous->len == 0 || previous->pdata[0] != self->phases->pdata[0])
    {
      sg_job_cancel (&self->job);
      g_array_set_size (self->unchanged, 0);
      watch_document (self, document);
    }

  start_scan (self);
  g_signal_emit (self, changed_signal, 0);
}

GPtrArray *
sg_phase_list_get_entries (SgPhaseList *self)
{
  return self->phases;
}

SgDocument *
sg_phase_list_get_document (SgPhaseList *self)
{
  return self->document;
}

guint
sg_phase_list_get_current (SgPhaseList *self)
{
  return self->current;
}

gboolean
sg_phase_list_is_unchanged (SgPhaseList *self, guint index)
{
  return index < self->unchanged->len && g_array_index (self->unchanged, gboolean, index);
}

gboolean
sg_phase_list_is_busy (SgPhaseList *self)
{
  return self->job != NULL;
}

static void
restart_scan (SgPhaseList *self)
{
  sg_job_cancel (&self->job);
  start_scan (self);
}

static void
sg_phase_list_constructed (GObject *object)
{
  G_OBJECT_CLASS (sg_phase_list_parent_class)->constructed (object);

  sg_connect (sg_tool_get_page (object), "entry-changed", list_phases, object);
  sg_connect (sg_tool_get_page (object), "notify::asleep", restart_scan, object);
  list_phases (SG_PHASE_LIST (object));
}

static void
sg_phase_list_dispose (GObject *object)
{
  SgPhaseList *self = SG_PHASE_LIST (object);

  sg_job_cancel (&self->job);
  watch_document (self, NULL);
  g_clear_pointer (&self->phases, g_ptr_array_unref);
  g_clear_pointer (&self->unchanged, g_array_unref);

  G_OBJECT_CLASS (sg_phase_list_parent_class)->dispose (object);
}

static void
sg_phase_list_class_init (SgPhaseListClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_phase_list_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_phase_list_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_PHASE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_phase_list_init (SgPhaseList *self)
{
  self->phases = g_ptr_array_new ();
  self->unchanged = g_array_new (FALSE, TRUE, sizeof (gboolean));
}
