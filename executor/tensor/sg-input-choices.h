#pragma once

#include "executor/tensor/sg-tensor-machine.h"

G_BEGIN_DECLS

/* An SgInputChoices lists where the inputs of a graph are to come from. Making it is quick; one
 * thread fills it, and any may then do the slow work of applying it. */

/* A tensor of which nothing is declared: the path of a file, unless @load is NULL, or elements
 * after their type, which is float32 if it is left out. */
SgTensor *sg_input_read_loosely (const char *typed, SgLoadFileFunc load, GError **error);

/* Its symbol, by which inputs share a length, or else like "image[0]". */
char *sg_input_name_dimension (const SgTensorSpec *spec, guint axis);

SgInputChoices *sg_input_choices_new (void);
SgInputChoices *sg_input_choices_ref (SgInputChoices *self);
void sg_input_choices_unref (SgInputChoices *self);

void sg_input_choices_add_tensor (SgInputChoices *self, guint node, SgTensor *tensor);
void sg_input_choices_add_typed (SgInputChoices *self, guint node, const char *typed);
void sg_input_choices_add_file (SgInputChoices *self,
                                guint node,
                                const char *path,
                                SgLoadFileFunc load);
void sg_input_choices_add_fill (SgInputChoices *self,
                                guint node,
                                const SgShape *shape,
                                SgFill fill,
                                guint32 seed);

/* As sg_tensor_machine_supply() and sg_tensor_machine_set_loader(). */
void sg_input_choices_add_supply (SgInputChoices *self,
                                  SgPlace place,
                                  guint output,
                                  SgTensor *tensor);
void sg_input_choices_set_loader (SgInputChoices *self, SgLoadFileFunc load);

/* Blocks. A choice that gives no tensor makes the machine's next start stop at that input. */
void sg_input_choices_apply (const SgInputChoices *self, SgTensorMachine *machine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgInputChoices, sg_input_choices_unref)

G_END_DECLS
