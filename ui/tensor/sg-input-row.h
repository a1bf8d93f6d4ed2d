#pragma once

#include <gtk/gtk.h>

#include "executor/tensor/sg-input-choices.h"

G_BEGIN_DECLS

/* Chooses the value of one input. Signal: "changed". */
#define SG_TYPE_INPUT_ROW (sg_input_row_get_type ())
G_DECLARE_FINAL_TYPE (SgInputRow, sg_input_row, SG, INPUT_ROW, GtkBox)

/* The graph of @spec must outlive the row. Its first value depends on @position, so that inputs
 * start out unlike one another. */
SgInputRow *sg_input_row_new (const SgTensorSpec *spec, guint position);

/* @shape is for a fill; a file or a list brings its own. */
void sg_input_row_add_choice (SgInputRow *self, const SgShape *shape, SgInputChoices *choices);

void sg_input_row_set_file (SgInputRow *self, const char *path);

/* The word for the source, the text, the seed and the path. */
#define SG_INPUT_ROW_SAVED "(ssiay)"

/* Floating. */
GVariant *sg_input_row_save (SgInputRow *self);
void sg_input_row_restore (SgInputRow *self, GVariant *saved);

G_END_DECLS
