#pragma once

#include <adwaita.h>

#include "model/sg-graph.h"
#include "model/source/sg-source-folder.h"

G_BEGIN_DECLS

/* A line of source code, read in the background. It is hidden until the line is found. */
#define SG_TYPE_SOURCE_LINE (sg_source_line_get_type ())
G_DECLARE_FINAL_TYPE (SgSourceLine, sg_source_line, SG, SOURCE_LINE, AdwBin)

SgSourceLine *sg_source_line_new (void);

/* @frame belongs to @graph. It and @folder may be NULL. */
void sg_source_line_show (SgSourceLine *self,
                          SgSourceFolder *folder,
                          SgGraph *graph,
                          const SgSourcePosition *frame);

G_END_DECLS
