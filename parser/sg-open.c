#include "config.h"

#include "parser/sg-open.h"

#include "model/sg-error.h"

SgDocument *
sg_open_file (const char *path, GCancellable *cancellable, GError **error)
{
  g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED, "No format is implemented yet");
  return NULL;
}
