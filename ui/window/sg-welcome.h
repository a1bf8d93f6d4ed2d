#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* What the window offers while nothing is open. */
#define SG_TYPE_WELCOME (sg_welcome_get_type ())
G_DECLARE_FINAL_TYPE (SgWelcome, sg_welcome, SG, WELCOME, AdwBin)

GtkBox *sg_welcome_get_buttons (SgWelcome *self);

/* The path of a bundled sample. */
char *sg_welcome_find_sample (const char *name);

G_END_DECLS
