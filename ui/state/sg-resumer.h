#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Keeps a workspace's session and notes on disk, soon after each change. It lives as long as the
 * workspace. Only the application starts one, so other windows leave the user's files alone. */
#define SG_TYPE_RESUMER (sg_resumer_get_type ())
G_DECLARE_FINAL_TYPE (SgResumer, sg_resumer, SG, RESUMER, GObject)

/* For the first window. Unless it @resumes, the stored session is set aside, and offered in a menu.
 */
void sg_resumer_start (SgWindow *window, gboolean resumes);

/* For every window. */
void sg_resumer_install (SgWindow *window);

G_END_DECLS
