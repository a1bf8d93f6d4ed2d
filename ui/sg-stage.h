#pragma once

#include "layout/sg-scene.h"
#include "ui/sg-session.h"

G_BEGIN_DECLS

/* Keeps a scene of the session's graph, as the view settings and the focus ask for it.
 *
 * Signals: "scene-changed", and "state-changed" for everything else. */
#define SG_TYPE_STAGE (sg_stage_get_type ())
G_DECLARE_FINAL_TYPE (SgStage, sg_stage, SG, STAGE, GObject)

SgStage *sg_stage_new (SgSession *session);
SgSession *sg_stage_get_session (SgStage *self);

/* The latest scene, or NULL. While the stage is busy it may be of an earlier graph. */
SgScene *sg_stage_get_scene (SgStage *self);

/* The same, but NULL unless it is of the session's graph. */
SgScene *sg_stage_get_current_scene (SgStage *self);

/* Says whether a graph is being loaded or laid out. */
gboolean sg_stage_is_busy (SgStage *self);

/* Negative if unknown. */
double sg_stage_get_progress (SgStage *self);

/* Why there is no scene, cancellation included, or NULL. */
const GError *sg_stage_get_error (SgStage *self);

void sg_stage_cancel (SgStage *self);
void sg_stage_retry (SgStage *self);

/* Changing the focus makes a step in its history. No nodes means the whole graph. */
void sg_stage_set_focus (SgStage *self, SgIndexes nodes);
void sg_stage_grow_focus (SgStage *self, guint node);
gboolean sg_stage_has_focus (SgStage *self);

/* @direction is -1 for back and 1 for forward. */
gboolean sg_stage_can_travel (SgStage *self, int direction);
void sg_stage_travel (SgStage *self, int direction);

/* Sees to it that a node which is hidden now will be in the next scene. */
void sg_stage_uncover (SgStage *self, guint node);

G_END_DECLS
