#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows messages in one toast at a time. A burst of them is summed up, with a button for the whole
 * list. */
#define SG_TYPE_TOASTER (sg_toaster_get_type ())
G_DECLARE_FINAL_TYPE (SgToaster, sg_toaster, SG, TOASTER, GObject)

SgToaster *sg_toaster_new (AdwToastOverlay *overlay);
void sg_toaster_show (SgToaster *self, const char *message);

G_END_DECLS
