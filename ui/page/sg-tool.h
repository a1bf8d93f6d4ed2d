#pragma once

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* The base of what a page keeps for one job: a search, a comparison, a run. A tool has no widgets.
 *
 * Only sg_page_get_tool() makes one, perhaps when a graph is on show already, so constructed()
 * connects to the page and catches up with it. The page owns the tool and disposes of it when it
 * goes itself. A tool therefore holds no reference to its page. */
#define SG_TYPE_TOOL (sg_tool_get_type ())
G_DECLARE_DERIVABLE_TYPE (SgTool, sg_tool, SG, TOOL, GObject)

struct _SgToolClass
{
  GObjectClass parent_class;
};

/* The construct property "page" of any tool. */
SgPage *sg_tool_get_page (gpointer self);

G_END_DECLS
