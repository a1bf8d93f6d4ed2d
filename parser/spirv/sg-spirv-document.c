#include "config.h"

#include "parser/spirv/sg-spirv-document.h"

#include "model/sg-error.h"

gboolean
sg_spirv_sniff (const guint8 *head, gsize size)
{
  return FALSE;
}

SgDocument *
sg_spirv_document_new (const char *name,
                       const char *path,
                       GBytes *contents,
                       GCancellable *cancellable,
                       GError **error)
{
  g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED, "Not implemented yet");
  return NULL;
}
