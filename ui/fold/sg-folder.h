#pragma once

#include "ui/page/sg-scene-provider.h"

G_BEGIN_DECLS

/* Turns what the user does to the picture into the page's fold state.
 *
 * Properties: "mode", the word for an SgFoldMode. */
#define SG_TYPE_FOLDER (sg_folder_get_type ())
G_DECLARE_FINAL_TYPE (SgFolder, sg_folder, SG, FOLDER, SgTool)

SgFolder *sg_page_get_folder (SgPage *page);

/* Of the page's scene. NULL if nothing is folded, or the scene is of an earlier graph. */
const SgFolding *sg_folder_get_folding (SgFolder *self);

/* The box that holds the selected node, and the innermost frame around that. Each may be NULL. */
const SgFold *sg_folder_get_selected_box (SgFolder *self);
const SgFold *sg_folder_get_selected_frame (SgFolder *self);

/* Opens a box or closes a frame of that folding. */
void sg_folder_open (SgFolder *self, const SgFold *box);
void sg_folder_close (SgFolder *self, const SgFold *frame);

/* Opens every scope that is a box, or closes every frame that holds no other. */
void sg_folder_open_level (SgFolder *self);
void sg_folder_close_level (SgFolder *self);

/* These two take a scope of any tree of the page's graph, and mean the smallest scope of the
 * picture's tree that holds all of it. The first opens it in place, and scrolls to it. The second
 * shows nothing else. */
void sg_folder_open_scope (SgFolder *self, const SgScope *scope);
void sg_folder_enter_scope (SgFolder *self, const SgScope *scope);
void sg_folder_leave_scope (SgFolder *self);

/* Opens just the way to a node, and leaves the entered scope as far as need be. */
void sg_folder_open_way (SgFolder *self, guint node);

void sg_folder_fold_selection (SgFolder *self);

/* Shows everything, or else brings back what was folded before. */
void sg_folder_toggle (SgFolder *self);

G_END_DECLS
