#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* While the sizer goes by line: the file of its row, or else of the largest, with the size of each
 * line. It is hidden while it has no such file. */
#define SG_TYPE_SIZE_SOURCE (sg_size_source_get_type ())
G_DECLARE_FINAL_TYPE (SgSizeSource, sg_size_source, SG, SIZE_SOURCE, SgPageWidget)

G_END_DECLS
