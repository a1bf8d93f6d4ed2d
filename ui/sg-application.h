#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* One instance with one workspace. A second start hands its command line to the first. */
#define SG_TYPE_APPLICATION (sg_application_get_type ())
G_DECLARE_FINAL_TYPE (SgApplication, sg_application, SG, APPLICATION, AdwApplication)

SgApplication *sg_application_new (void);

G_END_DECLS
