#pragma once

#include <glib-object.h>

#include "model/sg-arena.h"

G_BEGIN_DECLS

/* Values belong to a graph and live as long as it does. All of their text is valid UTF-8. */
typedef struct _SgValue SgValue;
typedef struct _SgSourcePosition SgSourcePosition;
typedef struct _SgGraph SgGraph;

/* One value's text stops growing about here, since a small file can repeat a long string often. */
#define SG_MAX_TEXT_LENGTH ((gsize) 1 << 20)

typedef enum
{
  SG_TEXT_FULL,
  SG_TEXT_MEDIUM,
  SG_TEXT_SHORT,
} SgTextLength;

/* Something named, such as a class, method or enum constant. */
typedef struct
{
  const char *text[3]; /* by SgTextLength */
  const char *type;    /* of a field or a method's result, as the file spells it; or NULL */
  gboolean is_static;  /* of fields and methods */
  gboolean is_summary;
  guint64 identity;   /* of a summary */
  const guint8 *code; /* of a method: its bytecode, or NULL */
  guint code_size;
} SgSymbol;

typedef struct
{
  const char *uri;
  const char *language; /* may be NULL */
  int line;             /* negative if unknown, like the offsets */
  int start_offset;
  int end_offset;
  gboolean is_host; /* in an interpreter, rather than in the program that it runs */
  const char *text; /* all that @uri names, from line 1, if the dump holds it; or NULL */
} SgSourceLocation;

/* One frame of an inlining stack. Frames are shared, and a chain may be very long. */
struct _SgSourcePosition
{
  const SgSymbol *method;
  int bci; /* bytecode index */
  guint n_locations;
  const SgSourceLocation *locations;
  const SgSourcePosition *caller; /* NULL in the outermost frame */
};

/* A format's own data, such as a tensor, with a summary for those who do not know its type. */
typedef struct
{
  GObject *object;
  const char *text;
} SgPayload;

typedef enum
{
  SG_VALUE_NULL,
  SG_VALUE_BOOLEAN,
  SG_VALUE_INTEGER,
  SG_VALUE_FLOAT,
  SG_VALUE_DOUBLE,
  SG_VALUE_STRING,
  SG_VALUE_SYMBOL,
  SG_VALUE_NODE, /* a symbol that stands for a node, and so holds its id */
  SG_VALUE_POSITION,
  SG_VALUE_ARRAY, /* its items are never arrays */
  SG_VALUE_GRAPH,
  SG_VALUE_PAYLOAD,
} SgValueKind;

struct _SgValue
{
  SgValueKind kind;
  union
  {
    guint n_items;
    int node_id;
  };
  union
  {
    gboolean boolean;
    gint64 integer;
    double real; /* of floats too */
    const char *string;
    const SgSymbol *symbol; /* of nodes too */
    const SgSourcePosition *position;
    const SgValue *items;
    SgGraph *graph;
    const SgPayload *payload;
  };
};

typedef struct
{
  const char *key;
  SgValue value;
} SgProperty;

/* No key occurs twice. */
typedef struct
{
  const SgProperty *items;
  guint n_items;
} SgProperties;

/* A symbol whose text says less than it means, such as a type's name, or more, such as ids.
 * Comparisons go by its @identity, which is a hash of what it means. @text is not copied. */
SgValue sg_value_new_summary (SgArena *arena, const char *text, guint64 identity);

void sg_value_append_text (const SgValue *self, SgTextLength length, GString *out);
char *sg_value_to_text (const SgValue *self);

/* The text of a string or symbol, without copying. NULL for anything else, NULL included. */
const char *sg_value_peek_text (const SgValue *self, SgTextLength length);

/* Says whether @self, which may be NULL, is a number. */
gboolean sg_value_get_number (const SgValue *self, double *number);

/* Appends this frame alone, as "a.b.Map.put(Map.java:41) [bci:7]". */
void sg_source_position_append_frame (const SgSourcePosition *self, GString *out);

/* Returns NULL if there is no such key. */
const SgValue *sg_properties_lookup (const SgProperties *self, const char *key);

/* The full text of a property; "" if it is absent or has none. */
const char *sg_properties_get_text (const SgProperties *self, const char *key);

G_END_DECLS
