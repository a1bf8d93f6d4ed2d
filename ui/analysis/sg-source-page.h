#pragma once

#include <adwaita.h>

#include "ui/analysis/sg-sources.h"

G_BEGIN_DECLS

/* The tree of inlined methods and their lines. Choosing a row selects the nodes that came from it.
 */
#define SG_TYPE_SOURCE_PAGE (sg_source_page_get_type ())
G_DECLARE_FINAL_TYPE (SgSourcePage, sg_source_page, SG, SOURCE_PAGE, GtkBox)

SgSourcePage *sg_source_page_new (SgSources *sources);

G_END_DECLS
