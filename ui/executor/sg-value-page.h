#pragma once

#include <gtk/gtk.h>

#include "ui/executor/sg-runner.h"

G_BEGIN_DECLS

/* The value of the selected node, or else of the one that ran last. */
#define SG_TYPE_VALUE_PAGE (sg_value_page_get_type ())
G_DECLARE_FINAL_TYPE (SgValuePage, sg_value_page, SG, VALUE_PAGE, GtkBox)

void sg_value_page_follow (SgValuePage *self, SgRunner *runner);

G_END_DECLS
