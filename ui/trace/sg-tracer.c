#include "config.h"

#include "ui/trace/sg-tracer.h"

#include <glib/gi18n.h>

#include "codec/markv/sg-markv-round-trip.h"
#include "parser/spirv/sg-spirv-document.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/trace/sg-trace-style.h"

/* Both sides are traced unasked, which takes some hundred bytes for each instruction. */
#define MAX_INSTRUCTIONS 1000000

typedef struct
{
  GBytes *contents;
  SgMarkvRoundTrip trip;
} Tracing;

typedef struct
{
  SgSpirvDocument *document;
  SgMarkvTrace *trace;
  SgOverlay *overlay;
} Shading;

struct _SgTracer
{
  SgTool parent_instance;

  SgSpirvDocument *document;
  SgMarkvRoundTrip trip;
  GCancellable *tracing;
  GCancellable *shading;
  guint row;
  gboolean shows_decoder;
  gboolean shades;
  gboolean is_leading; /* the page's selection is following the row */
};

enum
{
  PROP_SIDE = 1,
  PROP_SHADES,
  N_PROPS,
};

enum
{
  CHANGED,
  ROW_CHANGED,
  N_SIGNALS,
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SgTracer, sg_tracer, SG_TYPE_TOOL)

/* Shading */

static void
free_shading (gpointer data)
{
  Shading *shading = data;

  g_object_unref (shading->document);
  sg_markv_trace_unref (shading->trace);
  sg_overlay_unref (shading->overlay);
  g_free (shading);
}

static void
shade_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Shading *shading = data;
  const SgSpirvIndex *index = sg_spirv_document_get_index (shading->document);
  const SgGraph *graph = sg_overlay_get_graph (shading->overlay);

  for (guint node = 0; node < graph->n_nodes && !g_cancellable_is_cancelled (cancellable); node++)
    {
      guint n_bits = sg_spirv_index_count_bits (
          index, shading->trace, sg_spirv_index_find_instruction (index, graph->nodes[node].id));
      g_autofree char *badge = sg_trace_format_cost (n_bits);

      sg_overlay_set_hue (shading->overlay, node, sg_trace_get_cost_hue (n_bits));
      sg_overlay_set_badge (shading->overlay, node, badge);
    }
}

static void
shaded_cb (gpointer owner, gpointer data, const GError *error)
{
  sg_page_set_overlay (sg_tool_get_page (owner), SG_LAYER_TRACE, ((Shading *) data)->overlay);
}

/* Ids in a graph that was pushed, such as a diff, need not be this module's. */
static SgGraph *
get_own_graph (SgTracer *self)
{
  SgGraph *graph = sg_page_get_graph (sg_tool_get_page (self));

  if (self->document == NULL ||
      sg_page_get_document (sg_tool_get_page (self)) != SG_DOCUMENT (self->document))
    return NULL;

  return graph == sg_page_get_entry_graph (sg_tool_get_page (self)) ? graph : NULL;
}

static void
update_shading (SgTracer *self)
{
  static const SgJobType job = { shade_worker, shaded_cb, free_shading };
  SgMarkvTrace *trace = sg_tracer_get_trace (self);
  SgGraph *graph = get_own_graph (self);
  Shading *shading;

  if (!self->shades || trace == NULL || graph == NULL)
    {
      sg_job_cancel (&self->shading);
      sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_TRACE, NULL);
      return;
    }

  shading = g_new (Shading, 1);
  *shading = (Shading){ g_object_ref (self->document), sg_markv_trace_ref (trace),
                        sg_overlay_new (graph) };
  sg_job_start (&self->shading, &job, self, shading);
}

/* The selection */

static void
set_row (SgTracer *self, guint row)
{
  if (self->row == row)
    return;

  self->row = row;
  g_signal_emit (self, signals[ROW_CHANGED], 0);
}

/* The instruction whose node shows a row, or SG_NONE. */
static guint
get_subject (SgTracer *self, guint row)
{
  const SgSpirvIndex *index = sg_spirv_document_get_index (self->document);

  return row < sg_spirv_module_get_length (index->module) ? sg_spirv_index_get_subject (index, row)
                                                          : SG_NONE;
}

static void
follow_selection (SgTracer *self)
{
  const SgGraph *graph = get_own_graph (self);
  guint node = sg_page_get_selected_node (sg_tool_get_page (self));
  guint instruction = SG_NONE;

  if (graph == NULL || self->is_leading || sg_tracer_get_trace (self) == NULL)
    return;

  if (node != SG_NONE)
    instruction = sg_spirv_index_find_instruction (sg_spirv_document_get_index (self->document),
                                                   graph->nodes[node].id);
  if (instruction != get_subject (self, self->row))
    set_row (self, instruction);
}

static void
lead_selection (SgTracer *self, guint subject)
{
  const SgSpirvIndex *index = sg_spirv_document_get_index (self->document);
  SgDocument *document = SG_DOCUMENT (self->document);
  const SgGraph *graph = get_own_graph (self);
  int id = sg_spirv_index_get_node_id (index, subject);

  /* A constant or global is shown where the user is, if it is used there. */
  if (graph != NULL && sg_graph_find_node (graph, id) != SG_NONE)
    sg_page_go_to (sg_tool_get_page (self), sg_graph_find_node (graph, id));
  else
    sg_page_show_node (
        sg_tool_get_page (self), document,
        sg_document_get_graph_entry (document, sg_spirv_index_get_graph (index, subject)), id);
}

void
sg_tracer_select_row (SgTracer *self, guint row)
{
  guint subject;

  g_return_if_fail (SG_IS_TRACER (self));
  g_return_if_fail (sg_tracer_get_trace (self) != NULL);

  subject = get_subject (self, row);
  self->is_leading = TRUE;
  if (subject != SG_NONE)
    lead_selection (self, subject);
  else if (sg_page_get_graph (sg_tool_get_page (self)) != NULL)
    sg_page_select_node (sg_tool_get_page (self), SG_NONE);
  self->is_leading = FALSE;

  set_row (self, row);
}

/* Tracing */

static void
free_tracing (gpointer data)
{
  Tracing *tracing = data;

  g_bytes_unref (tracing->contents);
  sg_markv_round_trip_clear (&tracing->trip);
  g_free (tracing);
}

static void
trace_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Tracing *tracing = data;

  sg_markv_round_trip_run (&tracing->trip, tracing->contents, NULL, sg_markv_model_get_builtin (),
                           NULL, cancellable);
}

static void
announce (SgTracer *self)
{
  SgMarkvTrace *trace = sg_tracer_get_trace (self);

  if (trace == NULL || self->row >= trace->n_rows)
    self->row = SG_NONE;

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SIDE]);
  g_signal_emit (self, signals[CHANGED], 0);
  update_shading (self);
}

static void
traced_cb (gpointer owner, gpointer data, const GError *error)
{
  SgTracer *self = owner;
  Tracing *tracing = data;

  self->trip = tracing->trip;
  tracing->trip = (SgMarkvRoundTrip){ 0 };
  self->shows_decoder =
      self->trip.decoded != NULL && self->trip.decoded->markv == tracing->contents;
  announce (self);

  follow_selection (self);
  if (self->row == SG_NONE && self->shows_decoder && self->trip.decoded->error != NULL)
    set_row (self, self->trip.decoded->n_rows - 1);
}

static void
start_tracing (SgTracer *self)
{
  static const SgJobType job = { trace_worker, traced_cb, free_tracing };
  const SgSpirvIndex *index = sg_spirv_document_get_index (self->document);
  Tracing *tracing;

  if (sg_spirv_module_get_length (index->module) > MAX_INSTRUCTIONS)
    {
      g_set_error_literal (&self->trip.error, SG_CODEC_ERROR, SG_CODEC_ERROR_LIMIT,
                           _ ("The module has over a million instructions. Trace it with "
                              "“seaglass-cli markv trace”."));
      return;
    }

  tracing = g_new0 (Tracing, 1);
  tracing->contents = g_bytes_ref (sg_spirv_document_get_contents (self->document));
  sg_job_start (&self->tracing, &job, self, tracing);
}

static void
entry_changed_cb (SgTracer *self)
{
  SgDocument *shown = sg_page_get_document (sg_tool_get_page (self));
  SgSpirvDocument *document = SG_IS_SPIRV_DOCUMENT (shown) ? SG_SPIRV_DOCUMENT (shown) : NULL;

  if (!g_set_object (&self->document, document))
    return;

  sg_job_cancel (&self->tracing);
  sg_markv_round_trip_clear (&self->trip);
  if (self->document != NULL)
    start_tracing (self);

  announce (self);
}

SgDocument *
sg_tracer_get_document (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), NULL);

  return (SgDocument *) self->document;
}

gboolean
sg_tracer_is_busy (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), FALSE);

  return self->document != NULL && self->trip.encoded == NULL && self->trip.error == NULL;
}

SgMarkvTrace *
sg_tracer_get_trace (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), NULL);

  return self->shows_decoder ? self->trip.decoded : self->trip.encoded;
}

const GError *
sg_tracer_get_error (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), NULL);

  return self->trip.error;
}

gboolean
sg_tracer_has_both_sides (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), FALSE);

  return self->trip.encoded != NULL && self->trip.decoded != NULL;
}

guint
sg_tracer_get_row (SgTracer *self)
{
  g_return_val_if_fail (SG_IS_TRACER (self), SG_NONE);

  return self->row;
}

static void
sg_tracer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SgTracer *self = SG_TRACER (object);

  if (id == PROP_SIDE)
    g_value_set_static_string (value, self->shows_decoder ? "decoder" : "encoder");
  else
    g_value_set_boolean (value, self->shades);
}

static void
sg_tracer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgTracer *self = SG_TRACER (object);

  if (id == PROP_SHADES)
    {
      self->shades = g_value_get_boolean (value);
      update_shading (self);
    }
  else if (sg_tracer_has_both_sides (self))
    {
      self->shows_decoder = g_strcmp0 (g_value_get_string (value), "decoder") == 0;
      announce (self);
    }
}

static void
sg_tracer_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_tracer_parent_class)->constructed (self);

  sg_connect (page, "entry-changed", entry_changed_cb, self);
  sg_connect (page, "graph-changed", update_shading, self);
  sg_connect (page, "graph-changed", follow_selection, self);
  sg_connect (page, "selection-changed", follow_selection, self);
  entry_changed_cb (SG_TRACER (self));
}

static void
sg_tracer_finalize (GObject *object)
{
  SgTracer *self = SG_TRACER (object);

  sg_job_cancel (&self->tracing);
  sg_job_cancel (&self->shading);
  sg_markv_round_trip_clear (&self->trip);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (sg_tracer_parent_class)->finalize (object);
}

static void
sg_tracer_class_init (SgTracerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = sg_tracer_get_property;
  object_class->set_property = sg_tracer_set_property;
  object_class->constructed = sg_tracer_constructed;
  object_class->finalize = sg_tracer_finalize;

  properties[PROP_SIDE] = g_param_spec_string ("side", NULL, NULL, "encoder",
                                               G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_SHADES] = g_param_spec_boolean ("shades", NULL, NULL, FALSE,
                                                  G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  signals[CHANGED] = g_signal_new ("changed", SG_TYPE_TRACER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[ROW_CHANGED] = g_signal_new ("row-changed", SG_TYPE_TRACER, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void
sg_tracer_init (SgTracer *self)
{
  self->row = SG_NONE;
}
