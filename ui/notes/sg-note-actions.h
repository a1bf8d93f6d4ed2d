#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Notes, names of runs, and links. */
void sg_notes_install (SgWindow *window);

/* Asks for the text of a note. @id may be SG_WHOLE_GRAPH. */
void sg_note_edit (SgWindow *window, SgEntryRef graph, int id);
char *sg_note_describe_subject (int id);

G_END_DECLS
