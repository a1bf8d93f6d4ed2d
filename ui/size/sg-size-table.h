#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* The sizer's rows, or their growth if it has a baseline. */
#define SG_TYPE_SIZE_TABLE (sg_size_table_get_type ())
G_DECLARE_FINAL_TYPE (SgSizeTable, sg_size_table, SG, SIZE_TABLE, SgPageWidget)

/* Keeps the rows whose names hold what the user @typed, in any case. */
void sg_size_table_set_filter (SgSizeTable *self, const char *typed);

G_END_DECLS
