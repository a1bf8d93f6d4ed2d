#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define SG_ERROR (sg_error_quark ())

/* Cancellation and system failures use G_IO_ERROR. */
typedef enum
{
  SG_ERROR_FORMAT,      /* not a kind of file that Seaglass reads */
  SG_ERROR_DAMAGED,     /* breaks the rules of its format */
  SG_ERROR_TRUNCATED,   /* ends too early */
  SG_ERROR_CHANGED,     /* was rewritten while open */
  SG_ERROR_LIMIT,       /* exceeds a limit that the manual lists */
  SG_ERROR_UNSUPPORTED, /* valid, but beyond what Seaglass can do */
  SG_ERROR_INVALID,     /* the user's own input makes no sense */
  SG_ERROR_FAILED,
} SgError;

GQuark sg_error_quark (void);

G_END_DECLS
