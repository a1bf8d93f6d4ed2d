#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* "Save Investigation". */
void sg_sharing_install (SgWindow *window);

/* Of SgEntryRef, which borrows its document: the compilations and files that the window's tabs use,
 * that have notes, or that are selected in the outline. */
GArray *sg_sharing_list_parts (SgWindow *window);

/* Saves @parts in the background, with the window's tabs, the rules and the notes. */
void sg_sharing_save (SgWindow *window, const GArray *parts, const char *path);

G_END_DECLS
