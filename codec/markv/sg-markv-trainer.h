#pragma once

#include "codec/sg-codec-error.h"

G_BEGIN_DECLS

/* Makes a model from example modules. The same modules in the same order give the same model. */
typedef struct _SgMarkvTrainer SgMarkvTrainer;

#define SG_MARKV_MAX_TRAINING_SIZE (64u << 20)

SgMarkvTrainer *sg_markv_trainer_new (void);
void sg_markv_trainer_free (SgMarkvTrainer *self);

/* Modules that resemble one another, such as those of one folder, should have the
 * same @family. What only one family does is not taken for a rule. */
gboolean sg_markv_trainer_add (SgMarkvTrainer *self, GBytes *spirv, guint family, GError **error);

/* Returns the contents of a model file, which freezes the installed grammar. */
GBytes *sg_markv_trainer_finish (SgMarkvTrainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMarkvTrainer, sg_markv_trainer_free)

G_END_DECLS
