#pragma once

#include "parser/sg-reader.h"

G_BEGIN_DECLS

/* Walks Ideal Graph XML with Expat, from any element on. It never shows Expat a document type, so
 * there are no entities but XML's own. Unknown elements are skipped with all that they hold. */
typedef struct _SgC2Xml SgC2Xml;

/* What an element means, given its parent. */
typedef enum
{
  SG_C2_TOP,
  SG_C2_ROOT,
  SG_C2_GROUP,
  SG_C2_PROPERTIES,
  SG_C2_PROPERTY,
  SG_C2_METHOD,
  SG_C2_BYTECODES,
  SG_C2_INLINED,
  SG_C2_GRAPH,
  SG_C2_NODES,
  SG_C2_NODE,
  SG_C2_REMOVE_NODE,
  SG_C2_EDGES,
  SG_C2_EDGE,
  SG_C2_REMOVE_EDGE,
  SG_C2_FLOW,
  SG_C2_BLOCK,
  SG_C2_SUCCESSORS,
  SG_C2_SUCCESSOR,
  SG_C2_MEMBERS,
  SG_C2_MEMBER,
  SG_C2_UNKNOWN,
} SgC2Kind;

typedef struct
{
  guint64 start;
  guint64 end;
} SgC2Span;

typedef struct _SgC2Element SgC2Element;

struct _SgC2Element
{
  SgC2Kind kind;
  const SgC2Element *parent;
  SgC2Span span;           /* its end is known on leaving */
  const char **attributes; /* on entering */
  const char *text;        /* on leaving, trimmed, if it was asked for */
  gpointer data;           /* the visitor's own */
};

typedef enum
{
  SG_C2_DESCEND,
  SG_C2_KEEP_TEXT,
  SG_C2_SKIP_CONTENT,
} SgC2Wish;

/* Either may fail the reader, which ends the walk. */
typedef struct
{
  SgC2Wish (*enter) (gpointer user_data, SgC2Element *element);
  void (*leave) (gpointer user_data, SgC2Element *element);
} SgC2Visitor;

/* The elements that it is fed count as children of a @parent. */
SgC2Xml *sg_c2_xml_new (SgC2Kind parent, const SgC2Visitor *visitor, gpointer user_data);
void sg_c2_xml_free (SgC2Xml *self);

/* Goes on with the bytes of @span, as far as there are any, and returns where it stopped. */
guint64 sg_c2_xml_feed (SgC2Xml *self, SgReader *reader, SgC2Span span);

/* Says whether all that is open is the document, which a JVM closes only on an orderly exit. */
gboolean sg_c2_xml_is_at_rest (SgC2Xml *self);

/* Walks whole elements that were indexed before. */
void sg_c2_xml_walk (SgReader *reader,
                     SgC2Span span,
                     SgC2Kind parent,
                     const SgC2Visitor *visitor,
                     gpointer user_data);

/* The offset of the first element in a file that begins with these bytes; -1 if it is no dump. */
gssize sg_c2_xml_find_start (const guint8 *head, gsize size);

const char *sg_c2_element_get (const SgC2Element *self, const char *attribute, const char *absent);

G_END_DECLS
