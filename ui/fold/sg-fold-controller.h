#pragma once

#include "ui/page/sg-scene-provider.h"

G_BEGIN_DECLS

/* Turns what the user does to the picture into the page's fold state.
 *
 * Properties: "mode", the word for an SgFoldMode. */
#define SG_TYPE_FOLD_CONTROLLER (sg_fold_controller_get_type ())
G_DECLARE_FINAL_TYPE (SgFoldController, sg_fold_controller, SG, FOLD_CONTROLLER, SgTool)

SgFoldController *sg_page_get_fold_controller (SgPage *page);

/* Of the page's scene. NULL if nothing is folded, or the scene is of an earlier graph. */
const SgFolding *sg_fold_controller_get_folding (SgFoldController *self);

/* The box that holds the selected node, and the innermost frame around that. Each may be NULL. */
const SgFold *sg_fold_controller_get_selected_box (SgFoldController *self);
const SgFold *sg_fold_controller_get_selected_frame (SgFoldController *self);

/* Opens a box or closes a frame of that folding. */
void sg_fold_controller_open (SgFoldController *self, const SgFold *box);
void sg_fold_controller_close (SgFoldController *self, const SgFold *frame);

/* Opens every scope that is a box, or closes every frame that holds no other. */
void sg_fold_controller_open_level (SgFoldController *self);
void sg_fold_controller_close_level (SgFoldController *self);

/* Shows nothing but a scope of that folding. */
void sg_fold_controller_enter_scope (SgFoldController *self, const SgScope *scope);
void sg_fold_controller_leave_scope (SgFoldController *self);

/* Opens just the way to a node, and leaves the entered scope as far as need be. */
void sg_fold_controller_open_way (SgFoldController *self, guint node);

void sg_fold_controller_fold_selection (SgFoldController *self);

/* Shows everything, or else brings back what was folded before. */
void sg_fold_controller_toggle (SgFoldController *self);

G_END_DECLS
