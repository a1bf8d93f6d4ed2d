#pragma once

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* Opens files into a workspace, a few at a time, and shows a graph as soon as it has been indexed.
 *
 * Signals: "changed", when the progress moves, and "opened", when that graph has been shown,
 * or one from an investigation, a link or a session.
 * An investigation is not added, but handed to "investigation" (SgDocument *, gboolean is_to_show).
 */
#define SG_TYPE_OPENER (sg_opener_get_type ())
G_DECLARE_FINAL_TYPE (SgOpener, sg_opener, SG, OPENER, GObject)

SgOpener *sg_opener_new (SgWorkspace *workspace);

/* A path may name a folder. A file that is open already is read anew. Closing a document stops the
 * reading of it. */
void sg_opener_open (SgOpener *self, SgPage *page, const char *const *paths, guint graph_index);

/* The same, but shows nothing and leaves the recent files as they are. */
void sg_opener_add (SgOpener *self, const char *const *paths);

/* What has been indexed so far stays. */
void sg_opener_cancel (SgOpener *self);

gboolean sg_opener_is_busy (SgOpener *self);
double sg_opener_get_progress (SgOpener *self);

G_END_DECLS
