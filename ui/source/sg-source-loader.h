#pragma once

#include "model/scope/sg-scopes.h"
#include "model/source/sg-frame.h"
#include "model/source/sg-source-folder.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Keeps the SG_SCOPES_SITES of the graph on show, and the source folder that the settings name.
 *
 * Signal: "changed". */
#define SG_TYPE_SOURCE_LOADER (sg_source_loader_get_type ())
G_DECLARE_FINAL_TYPE (SgSourceLoader, sg_source_loader, SG, SOURCE_LOADER, SgTool)

/* Each is NULL until it is ready. */
const SgScopes *sg_source_loader_get_sites (SgSourceLoader *self);
SgSourceFolder *sg_source_loader_get_folder (SgSourceLoader *self);

/* Stores the setting, and lets it apply to the file on show even if that is of an investigation. */
void sg_source_loader_choose_folder (SgSourceLoader *self, const char *path);

/* Selects the nodes that came from some place, and reveals a telling one. */
void sg_source_select_nodes (SgPage *page, SgIndexes nodes);

G_END_DECLS
