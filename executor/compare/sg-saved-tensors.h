#pragma once

#include "executor/compare/sg-named-values.h"
#include "executor/tensor/sg-tensor-machine.h"

G_BEGIN_DECLS

/* A folder in which some runtime has saved the tensors of a run. */
typedef struct
{
  const char *path;
  SgLoadFileFunc load;
  char *(*read_name) (const char *path); /* the name that a file gives its tensor, or NULL */
} SgTensorFolder;

typedef struct
{
  GHashTable *paths; /* an array of them, by SgNamedValue */
  GPtrArray *strays; /* the display names of the files that stand for no value */
} SgSavedTensors;

/* Finds the files for each of @values. Fails if the folder holds no tensors. Blocks. */
SgSavedTensors *sg_saved_tensors_new (const SgTensorFolder *folder,
                                      const SgNamedValues *values,
                                      GCancellable *cancellable,
                                      GError **error);
void sg_saved_tensors_free (SgSavedTensors *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSavedTensors, sg_saved_tensors_free)

G_END_DECLS
