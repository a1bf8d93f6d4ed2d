#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Fills a Java format string with @arguments, which are strings. */
char *sg_bgv_title_format (int dump_id, const char *format, const GPtrArray *arguments);

/* A class as a title names it: "a.b.CanonicalizerPhase$Instance" is "Canonicalizer". */
char *sg_bgv_title_shorten_class (const char *name);

G_END_DECLS
