#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows a value of many lines, such as a disassembly, in a window beside that of @origin. */
void sg_text_window_present (GtkWidget *origin, const char *title, const char *text);

G_END_DECLS
