#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define SG_CODEC_ERROR (sg_codec_error_quark ())

typedef enum
{
  SG_CODEC_ERROR_FORMAT, /* another kind of file, or another version of the format */
  SG_CODEC_ERROR_DAMAGED,
  SG_CODEC_ERROR_TRUNCATED,
  SG_CODEC_ERROR_LIMIT,
  SG_CODEC_ERROR_MODEL,    /* the file needs another model */
  SG_CODEC_ERROR_INVALID,  /* the validator found fault */
  SG_CODEC_ERROR_MISMATCH, /* decoder and encoder disagree */
  SG_CODEC_ERROR_STOPPED,  /* the debug callback asked for it */
} SgCodecError;

GQuark sg_codec_error_quark (void);

G_END_DECLS
