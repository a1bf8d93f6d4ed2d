#pragma once

#include "codec/markv/sg-markv-trace.h"

G_BEGIN_DECLS

/* A module encoded and decoded again, with what went wrong on the way. Any member may be NULL. */
typedef struct
{
  SgMarkvTrace *encoded;
  SgMarkvTrace *decoded; /* of the file itself, if that is MARK-V */
  GError *error;
} SgMarkvRoundTrip;

/* @contents is SPIR-V or MARK-V. Returns FALSE if it could not be encoded at all; an error after
 * that says where the decoder strayed. */
gboolean sg_markv_round_trip_run (SgMarkvRoundTrip *self,
                                  GBytes *contents,
                                  const SgMarkvOptions *options,
                                  SgMarkvModel *model,
                                  const SgMarkvListener *listener,
                                  GCancellable *cancellable);
void sg_markv_round_trip_clear (SgMarkvRoundTrip *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgMarkvRoundTrip, sg_markv_round_trip_clear)

G_END_DECLS
