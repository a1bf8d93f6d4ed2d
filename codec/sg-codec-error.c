#include "config.h"

#include "codec/sg-codec-error.h"

/* clang-format off */
G_DEFINE_QUARK (sg-codec-error-quark, sg_codec_error)
