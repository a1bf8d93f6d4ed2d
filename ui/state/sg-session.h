#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Turns a workspace's files and windows into a state and back, takes in the investigations that are
 * opened, and goes to links. It lives as long as the workspace, and writes no file. */
#define SG_TYPE_SESSION (sg_session_get_type ())
G_DECLARE_FINAL_TYPE (SgSession, sg_session, SG, SESSION, GObject)

void sg_session_install (SgWindow *window);
SgSession *sg_window_get_session (SgWindow *window);

/* Floating. NULL while a state is being restored, and once the last window has gone. */
GVariant *sg_session_save (SgSession *self);

/* Opens the files of @state, and adds its tabs once their graphs have been indexed. */
void sg_session_restore (SgSession *self, GVariant *state);
gboolean sg_session_is_restoring (SgSession *self);

/* Opens @paths and shows a graph of the first, with the node @id selected unless that is
 * SG_WHOLE_GRAPH. One file that is open and unchanged is not read again. */
void sg_session_open_link (SgSession *self, const char *const *paths, guint graph_index, int id);

/* The command that does so, quoted for the shell; NULL if @graph is in no file. */
char *sg_session_make_link (SgEntryRef graph, int id);

G_END_DECLS
