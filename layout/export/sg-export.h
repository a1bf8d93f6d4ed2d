#pragma once

#include "layout/paint/sg-style.h"

G_BEGIN_DECLS

typedef enum
{
  SG_EXPORT_SVG,
  SG_EXPORT_PNG,
  SG_EXPORT_PDF,
  SG_EXPORT_DOT,
  SG_EXPORT_MERMAID,
  SG_EXPORT_JSON,
  SG_N_EXPORT_FORMATS,
} SgExportFormat;

gboolean sg_export_format_from_path (const char *path, SgExportFormat *format, GError **error);

/* Blocks. The format follows from the name. If the picture had to be made smaller to fit its
 * format, @notice is set to a sentence that says so. */
gboolean sg_export (const SgScene *scene,
                    const SgStyle *style,
                    const char *path,
                    char **notice,
                    GError **error);

/* The whole picture as an RGB24 image, made smaller if it has to be. */
cairo_surface_t *sg_export_to_image (const SgScene *scene,
                                     const SgStyle *style,
                                     char **notice,
                                     GError **error);

G_END_DECLS
