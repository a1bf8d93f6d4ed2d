#pragma once

#include <stdio.h>

#include "layout/export/sg-export.h"

G_BEGIN_DECLS

/* One export in progress. Failed writes need no checking: committing the file reports them. */
typedef struct
{
  const SgScene *scene;
  const SgStyle *style;
  FILE *stream;
  char **notice;
} SgExport;

gboolean sg_export_svg (const SgExport *self, GError **error);
gboolean sg_export_png (const SgExport *self, GError **error);
gboolean sg_export_pdf (const SgExport *self, GError **error);
gboolean sg_export_dot (const SgExport *self, GError **error);
gboolean sg_export_mermaid (const SgExport *self, GError **error);
gboolean sg_export_json (const SgExport *self, GError **error);

G_END_DECLS
