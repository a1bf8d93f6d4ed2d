#pragma once

#include "model/sg-arena.h"

G_BEGIN_DECLS

/* A label as lines of plain text. Fields and cells that lie side by side share a line. */

typedef enum
{
  SG_DOT_LABEL_PLAIN,
  SG_DOT_LABEL_RECORD,
  SG_DOT_LABEL_HTML,
} SgDotLabelKind;

typedef struct
{
  SgDotLabelKind kind;
  const char *object_name; /* for \N */
  const char *graph_name;  /* for \G */
  gboolean is_sideways;    /* a record's outermost fields lie one below the other */
  gboolean omits_ports;    /* a record's fields that have a port are not among the lines */
  GHashTable *ports;       /* receives each port's name with its text, both in the arena; or NULL */
} SgDotLabelOptions;

/* The lines, none of them blank, are in @arena. @label is valid UTF-8. */
GPtrArray *sg_dot_label_read (const char *label, const SgDotLabelOptions *options, SgArena *arena);

G_END_DECLS
