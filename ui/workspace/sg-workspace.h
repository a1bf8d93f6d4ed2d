#pragma once

#include "model/notes/sg-notes.h"
#include "model/sg-document.h"
#include "ui/workspace/sg-recent-cache.h"

G_BEGIN_DECLS

typedef struct _SgLive SgLive;
typedef struct _SgOpener SgOpener;

/* What pages share: the open documents, the ways in which they come, the caches and the messages.
 * It belongs to the main thread, and lives as long as any of its pages.
 *
 * Signals:
 *   "closing-document" (SgDocument *)  it is about to go
 *   "documents-closed"                 some have gone; sg_workspace_has_document() says which
 *   "notes-changed"                    those of sg_workspace_get_notes()
 *   "message" (char *)                 a sentence for the user */
#define SG_TYPE_WORKSPACE (sg_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SgWorkspace, sg_workspace, SG, WORKSPACE, GObject)

SgWorkspace *sg_workspace_new (void);

SgOpener *sg_workspace_get_opener (SgWorkspace *self);
SgLive *sg_workspace_get_live (SgWorkspace *self);
SgNotes *sg_workspace_get_notes (SgWorkspace *self);

/* Both are emptied when a document is closed. */
SgRecentCache *sg_workspace_get_graph_cache (SgWorkspace *self);
SgRecentCache *sg_workspace_get_scene_cache (SgWorkspace *self);

/* Plain text, shown briefly. */
void sg_workspace_tell (SgWorkspace *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Tells the user of an error, unless it is a cancellation. */
void sg_workspace_report (SgWorkspace *self, const GError *error);

/* Documents */

typedef enum
{
  SG_ORIGIN_FILE,
  SG_ORIGIN_LIVE, /* arrived by itself; the outline lists it under its run */
  SG_N_ORIGINS,
} SgOrigin;

/* Of SgDocument. */
GListModel *sg_workspace_get_documents (SgWorkspace *self);

/* Starts watching @document. Nothing is shown until sg_page_show() asks for it. */
void sg_workspace_add_document (SgWorkspace *self, SgDocument *document, SgOrigin origin);

/* Takes as long for one document as for thousands, so gather them. The list changes once, and those
 * that lie between the removed ones are reported as removed and added. */
void sg_workspace_remove_documents (SgWorkspace *self,
                                    SgDocument *const *documents,
                                    guint n_documents);

gboolean sg_workspace_has_document (SgWorkspace *self, SgDocument *document);
SgOrigin sg_workspace_get_origin (SgWorkspace *self, SgDocument *document);

/* The document that was last added for @path, or NULL. */
SgDocument *sg_workspace_find_document (SgWorkspace *self, SgOrigin origin, const char *path);

G_END_DECLS
