#pragma once

#include "executor/tensor/sg-tensor-machine.h"

G_BEGIN_DECLS

/* The options that give a tensor graph its inputs. Start from zeros. */
typedef struct
{
  GStrv files;
  gboolean is_random;
  char *seed;
  GStrv dimensions; /* each like "NAME=N" */
  GStrv supplies;   /* each like "NAME=TENSOR" */
} SgTensorOptions;

/* Appends to an array of GOptionEntry. */
void sg_tensor_options_list (SgTensorOptions *self, GArray *entries);

/* One of the options that were given, such as "--input", or NULL. */
const char *sg_tensor_options_name_given (const SgTensorOptions *self);

void sg_tensor_options_clear (SgTensorOptions *self);

/* Each reports why it fails. */

/* Makes the request's choices from @options and its arguments. Inputs that are named are bound
 * first. The others are taken in order, files before arguments, and what is left may be random.
 * Warns of the operators that will not run. */
gboolean sg_run_tensors_read (SgRunRequest *request, const SgTensorOptions *options);

/* Writes output_0.npy and so on. */
gboolean sg_run_tensors_save (SgTensorMachine *machine, const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgTensorOptions, sg_tensor_options_clear)

G_END_DECLS
