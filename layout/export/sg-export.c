#include "config.h"

#include "layout/export/sg-export-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-atomic-file.h"
#include "util/sg-error.h"

static const struct
{
  const char *extension;
  gboolean (*write) (const SgExport *export, GError **error);
} formats[SG_N_EXPORT_FORMATS] = {
  [SG_EXPORT_SVG] = { "svg", sg_export_svg },         [SG_EXPORT_PNG] = { "png", sg_export_png },
  [SG_EXPORT_PDF] = { "pdf", sg_export_pdf },         [SG_EXPORT_DOT] = { "dot", sg_export_dot },
  [SG_EXPORT_MERMAID] = { "mmd", sg_export_mermaid }, [SG_EXPORT_JSON] = { "json", sg_export_json },
};

gboolean
sg_export_format_from_path (const char *path, SgExportFormat *format, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *name = NULL;

  for (*format = 0; dot != NULL && *format < SG_N_EXPORT_FORMATS; (*format)++)
    if (g_ascii_strcasecmp (dot + 1, formats[*format].extension) == 0)
      return TRUE;

  name = g_filename_display_name (path);
  g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
               /* Translators: %s is a file name. */
               _ ("The name “%s” must end in .svg, .png, .pdf, .dot, .mmd or .json"), name);
  return FALSE;
}

gboolean
sg_export (const SgScene *scene,
           const SgStyle *style,
           const char *path,
           char **notice,
           GError **error)
{
  g_autoptr (SgAtomicFile) file = NULL;
  SgExportFormat format;

  if (!sg_export_format_from_path (path, &format, error))
    return FALSE;

  file = sg_atomic_file_new (path, error);

  return file != NULL &&
         formats[format].write (
             &(SgExport){ scene, style, sg_atomic_file_get_stream (file), notice }, error) &&
         sg_atomic_file_commit (file, error);
}
