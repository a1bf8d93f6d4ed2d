#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* A typed field for each parameter of the runner's method. Enter starts a run. */
#define SG_TYPE_ARGUMENT_EDITOR (sg_argument_editor_get_type ())
G_DECLARE_FINAL_TYPE (SgArgumentEditor, sg_argument_editor, SG, ARGUMENT_EDITOR, SgPageWidget)

G_END_DECLS
