#include "config.h"

#include "codec/markv/sg-markv-round-trip.h"

static gboolean
is_whole (SgMarkvRoundTrip *self, const SgMarkvTrace *trace)
{
  if (trace != NULL && trace->error != NULL)
    self->error = g_error_copy (trace->error);

  return self->error == NULL;
}

gboolean
sg_markv_round_trip_run (SgMarkvRoundTrip *self,
                         GBytes *contents,
                         const SgMarkvOptions *options,
                         SgMarkvModel *model,
                         const SgMarkvListener *listener,
                         GCancellable *cancellable)
{
  g_autoptr (SgMarkvTrace) check = NULL;

  if (sg_markv_has_magic (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents)))
    {
      self->decoded = sg_markv_trace_new (contents, NULL, model, NULL, cancellable, &self->error);
      if (!is_whole (self, self->decoded))
        return FALSE;
    }

  self->encoded = sg_markv_trace_new (self->decoded != NULL ? self->decoded->spirv : contents,
                                      options, model, listener, cancellable, &self->error);
  if (!is_whole (self, self->encoded))
    return FALSE;

  /* Decoded anew, since another release's encoder may have chosen other symbols than this one. */
  check =
      sg_markv_trace_new (self->encoded->markv, NULL, model, listener, cancellable, &self->error);
  if (check != NULL)
    sg_markv_trace_compare (self->encoded, check, &self->error);
  if (self->decoded == NULL)
    self->decoded = g_steal_pointer (&check);

  return TRUE;
}

void
sg_markv_round_trip_clear (SgMarkvRoundTrip *self)
{
  g_clear_pointer (&self->encoded, sg_markv_trace_unref);
  g_clear_pointer (&self->decoded, sg_markv_trace_unref);
  g_clear_error (&self->error);
}
