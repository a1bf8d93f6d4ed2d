#pragma once

#include <stdio.h>

#include "layout/export/sg-export.h"
#include "layout/paint/sg-ink.h"

G_BEGIN_DECLS

/* One export in progress. Failed writes need no checking: committing the file reports them. */
typedef struct
{
  const SgScene *scene;
  const SgStyle *style;
  FILE *stream;
  char **notice;
} SgExport;

/* Of the picture with the notes below it. */
double sg_export_measure_height (const SgExport *self);

/* Paints all of it, and takes @surface. @scribe may be NULL. */
gboolean sg_export_paint (const SgExport *self,
                          cairo_surface_t *surface,
                          SgScribe *scribe,
                          double scale,
                          GError **error);

gboolean sg_export_svg (const SgExport *self, GError **error);
gboolean sg_export_png (const SgExport *self, GError **error);
gboolean sg_export_pdf (const SgExport *self, GError **error);
gboolean sg_export_dot (const SgExport *self, GError **error);
gboolean sg_export_mermaid (const SgExport *self, GError **error);
gboolean sg_export_json (const SgExport *self, GError **error);

G_END_DECLS
