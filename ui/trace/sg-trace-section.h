#pragma once

#include <gtk/gtk.h>

#include "ui/trace/sg-tracer.h"

G_BEGIN_DECLS

/* The inspector's section that explains each field of the selected row. */
GtkWidget *sg_trace_section_new (SgTracer *tracer);

G_END_DECLS
