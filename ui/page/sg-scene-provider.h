#pragma once

#include "layout/sg-scene.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Keeps a scene of the page's graph, as the view options and the focus ask for it.
 *
 * Signals: "scene-changed", and "state-changed" for everything else. */
#define SG_TYPE_SCENE_PROVIDER (sg_scene_provider_get_type ())
G_DECLARE_FINAL_TYPE (SgSceneProvider, sg_scene_provider, SG, SCENE_PROVIDER, SgTool)

SgSceneProvider *sg_page_get_scene_provider (SgPage *page);

/* The latest scene, or NULL. While the provider is busy it may be of an earlier graph. */
SgScene *sg_scene_provider_get_scene (SgSceneProvider *self);

/* The same, but NULL unless it is of the page's graph. */
SgScene *sg_scene_provider_get_current_scene (SgSceneProvider *self);
SgScene *sg_page_get_scene (SgPage *page);

/* Says whether a graph is being loaded or laid out. */
gboolean sg_scene_provider_is_busy (SgSceneProvider *self);

/* Says whether there is no scene because the page shows its listing alone. */
gboolean sg_scene_provider_is_off (SgSceneProvider *self);

/* Negative if unknown. */
double sg_scene_provider_get_progress (SgSceneProvider *self);

/* Why there is no scene, cancellation included, or NULL. */
const GError *sg_scene_provider_get_error (SgSceneProvider *self);

void sg_scene_provider_cancel (SgSceneProvider *self);
void sg_scene_provider_retry (SgSceneProvider *self);

/* No nodes means the whole graph. */
void sg_scene_provider_set_focus (SgSceneProvider *self, SgIndexes nodes);
void sg_scene_provider_grow_focus (SgSceneProvider *self, guint node);
gboolean sg_scene_provider_has_focus (SgSceneProvider *self);

/* The innermost loop around the selected node. */
gboolean sg_scene_provider_can_focus_loop (SgSceneProvider *self);
void sg_scene_provider_focus_loop (SgSceneProvider *self);

/* The focus as keys (see sg-node-keys.h) that always name the same nodes, or NULL. */
GArray *sg_scene_provider_get_focus (SgSceneProvider *self);
void sg_scene_provider_restore_focus (SgSceneProvider *self, GArray *keys);

/* Sees to it that a node which is hidden now will be in the next scene. */
void sg_scene_provider_uncover (SgSceneProvider *self, guint node);

G_END_DECLS
