#include "config.h"

#include "ui/color/sg-colorizer.h"

#include "layout/paint/sg-analysis-overlays.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"

struct _SgColorizer
{
  SgTool parent_instance;

  char *key;
  GCancellable *job;
  SgColorResult *result;
};

G_DEFINE_FINAL_TYPE (SgColorizer, sg_colorizer, SG_TYPE_TOOL)

static guint changed_signal;

static void
free_result (gpointer data)
{
  SgColorResult *result = data;

  g_clear_pointer (&result->coloring, sg_coloring_free);
  g_clear_pointer (&result->overlay, sg_overlay_unref);
  g_clear_pointer (&result->graph, sg_graph_unref);
  g_strfreev (result->keys);
  g_free (result->key);
  g_free (result);
}

static void
color_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  SgColorResult *result = data;

  result->coloring = sg_coloring_new (result->graph, result->key);
  result->overlay = sg_overlay_new_for_coloring (result->graph, result->coloring);
  result->keys = sg_coloring_list_keys (result->graph);
}

static void
take_result (SgColorizer *self, SgColorResult *result)
{
  g_clear_pointer (&self->result, free_result);
  self->result = result;
  sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_COLOUR,
                       result != NULL ? result->overlay : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
finish_coloring (gpointer owner, gpointer data, const GError *error)
{
  take_result (owner, g_memdup2 (data, sizeof (SgColorResult)));
  *(SgColorResult *) data = (SgColorResult){ NULL };
}

/* A diff has colours of its own. */
static const char *
choose_key (SgColorizer *self, const SgGraph *graph)
{
  if (graph == NULL || g_str_equal (self->key, SG_COLOR_PLAIN) ||
      sg_comparison_is_shown (sg_page_get_tool (sg_tool_get_page (self), SG_TYPE_COMPARISON)))
    return NULL;

  return g_str_equal (self->key, SG_COLOR_AUTOMATIC) ? sg_coloring_suggest_key (graph) : self->key;
}

static void
update (SgColorizer *self)
{
  static const SgJobType type = { color_worker, finish_coloring, free_result };
  SgPage *page = sg_tool_get_page (self);
  SgGraph *graph = sg_page_get_graph (page);
  const char *key = choose_key (self, graph);

  sg_job_cancel (&self->job);
  if (key != NULL)
    sg_job_start (&self->job, &type, self,
                  g_memdup2 (&(SgColorResult){ sg_graph_ref (graph), g_strdup (key) },
                             sizeof (SgColorResult)));
  else if (graph != NULL || sg_page_get_entry (page) == NULL)
    take_result (self, NULL);
}

const SgColorResult *
sg_colorizer_get_result (SgColorizer *self)
{
  g_return_val_if_fail (SG_IS_COLORIZER (self), NULL);

  return self->result;
}

void
sg_colorizer_dismiss (SgColorizer *self)
{
  g_return_if_fail (SG_IS_COLORIZER (self));

  g_object_set (self, "key",
                g_str_equal (self->key, SG_COLOR_AUTOMATIC) ? SG_COLOR_PLAIN : SG_COLOR_AUTOMATIC,
                NULL);
}

static void
sg_colorizer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, SG_COLORIZER (object)->key);
}

static void
sg_colorizer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgColorizer *self = SG_COLORIZER (object);

  g_free (self->key);
  self->key = g_value_dup_string (value);
  update (self);
}

static void
sg_colorizer_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_colorizer_parent_class)->constructed (self);

  sg_connect (page, "graph-changed", update, self);
  update (SG_COLORIZER (self));
}

static void
sg_colorizer_finalize (GObject *object)
{
  SgColorizer *self = SG_COLORIZER (object);

  sg_job_cancel (&self->job);
  g_clear_pointer (&self->result, free_result);
  g_free (self->key);

  G_OBJECT_CLASS (sg_colorizer_parent_class)->finalize (object);
}

static void
sg_colorizer_class_init (SgColorizerClass *klass)
{
  static const char *const saved[] = { "key", NULL };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->constructed = sg_colorizer_constructed;
  object_class->finalize = sg_colorizer_finalize;
  object_class->get_property = sg_colorizer_get_property;
  object_class->set_property = sg_colorizer_set_property;
  SG_TOOL_CLASS (klass)->saved_properties = saved;

  g_object_class_install_property (
      object_class, 1,
      g_param_spec_string ("key", NULL, NULL, SG_COLOR_AUTOMATIC,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  changed_signal = g_signal_new ("changed", SG_TYPE_COLORIZER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_colorizer_init (SgColorizer *self)
{
  self->key = g_strdup (SG_COLOR_AUTOMATIC);
}
