#pragma once

#include <gio/gio.h>

#include "executor/sg-machine.h"
#include "executor/tensor/sg-schedule.h"
#include "executor/tensor/sg-tensor-limits.h"

G_BEGIN_DECLS

/* The values of a run that has come to some position in its schedule. Beyond the budget, those that
 * no later step needs are dropped, oldest first, and made again when someone asks for them. */
typedef struct _SgValueStore SgValueStore;

/* Both must outlive the store. */
SgValueStore *sg_value_store_new (const SgSchedule *schedule, const SgTensorLimits *limits);
void sg_value_store_free (SgValueStore *self);

/* How many steps have run. */
guint sg_value_store_get_position (const SgValueStore *self);
gsize sg_value_store_get_size (const SgValueStore *self);

/* For inputs and initializers, at position 0. NULL takes the value back. */
void sg_value_store_bind (SgValueStore *self, guint node, SgTensor *tensor);

/* For an input that a function's caller leaves out: its users then lack that operand. */
void sg_value_store_omit (SgValueStore *self, guint node);
gboolean sg_value_store_is_omitted (const SgValueStore *self, guint value);

/* Those of the function that the graph lies in, as SgProperty. They must outlive the store. */
void sg_value_store_set_attributes (SgValueStore *self, const GArray *attributes);

/* An array that owns tensors, and begins with @length times NULL. */
GPtrArray *sg_tensors_new (guint length);

/* Takes @outputs for those of the next step, instead of running it. They are never dropped. */
gboolean sg_value_store_put (SgValueStore *self, const GPtrArray *outputs, GError **error);

/* Runs the next step. Messages do not name its node. */
gboolean sg_value_store_advance (SgValueStore *self, GCancellable *cancellable, GError **error);
void sg_value_store_rewind (SgValueStore *self, guint position);

/* A new reference, to a value that is loaded or recomputed if need be. */
SgTensor *sg_value_store_fetch (SgValueStore *self, guint value, GError **error);

/* As from sg_tensor_to_label(), even for a dropped value; NULL for one that is still to come. */
char *sg_value_store_dup_label (const SgValueStore *self, guint value);

/* Likewise known for a dropped value. The elements are looked at only once. */
SgNonfinite sg_value_store_find_nonfinite (SgValueStore *self, guint value);

G_END_DECLS
