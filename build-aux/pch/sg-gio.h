/* Precompiled, since parsing these takes longer than compiling most of our files. */

#include "config.h"

#include <gio/gio.h>
