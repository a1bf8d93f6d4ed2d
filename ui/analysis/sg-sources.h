#pragma once

#include "model/source/sg-inlining.h"
#include "model/source/sg-source-folder.h"
#include "ui/sg-session.h"

G_BEGIN_DECLS

/* Keeps the inlining tree of the graph on show, and the source folder that the settings name.
 *
 * Signal: "changed". */
#define SG_TYPE_SOURCES (sg_sources_get_type ())
G_DECLARE_FINAL_TYPE (SgSources, sg_sources, SG, SOURCES, GObject)

SgSources *sg_sources_new (SgSession *session);
SgSession *sg_sources_get_session (SgSources *self);

/* Each is NULL until it is ready. */
SgInlining *sg_sources_get_inlining (SgSources *self);
SgSourceFolder *sg_sources_get_folder (SgSources *self);

/* Selects the nodes that came from a site of the inlining, and reveals one of them. */
void sg_sources_select (SgSources *self, guint site);

G_END_DECLS
