#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The sidebar that tells everything about the selected node or edge, or else about the graph. */
#define SG_TYPE_INSPECTOR (sg_inspector_get_type ())
G_DECLARE_FINAL_TYPE (SgInspector, sg_inspector, SG, INSPECTOR, SgPageWidget)

/* Where tools put their own sections. */
GtkBox *sg_inspector_get_slot (SgInspector *self, GtkPackType side);

G_END_DECLS
