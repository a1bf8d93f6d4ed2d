#pragma once

#include "parser/live/sg-inbox.h"

G_BEGIN_DECLS

/* Brings the files in a folder and its subfolders into an inbox, and then whatever is added to
 * them. It looks again and again rather than asking to be told, which also works on network and
 * container mounts, and for a folder that does not exist yet. The document of a file that is
 * removed or rewritten is withdrawn. */
typedef struct _SgFollower SgFollower;

/* Fails only if @path is there and is no folder. */
SgFollower *sg_follower_new (SgInbox *inbox, const char *path, GError **error);
void sg_follower_free (SgFollower *self);

/* Absolute. */
const char *sg_follower_get_path (SgFollower *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgFollower, sg_follower_free)

G_END_DECLS
