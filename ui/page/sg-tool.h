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

  /* What is resumed and shared; each is optional. First the properties, which end in NULL, then the
   * rest. Graphs are stored as addresses and paths as byte strings. A state may come from anyone,
   * and is restored only to a new tool whose page already has its entry. A tool that has any of
   * these is listed in sg-tab-state.c. */
  const char *const *saved_properties;
  void (*save) (SgTool *self, GVariantDict *state);
  void (*restore) (SgTool *self, GVariant *state);
};

/* The construct property "page" of any tool. */
SgPage *sg_tool_get_page (gpointer self);

/* Floating. */
GVariant *sg_tool_save (SgTool *self);
void sg_tool_restore (SgTool *self, GVariant *state);

G_END_DECLS
