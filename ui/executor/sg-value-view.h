#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* The value of the selected node, or else of the one that ran last. */
#define SG_TYPE_VALUE_VIEW (sg_value_view_get_type ())
G_DECLARE_FINAL_TYPE (SgValueView, sg_value_view, SG, VALUE_VIEW, SgPageWidget)

G_END_DECLS
