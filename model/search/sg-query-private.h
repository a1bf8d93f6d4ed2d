#pragma once

#include "model/search/sg-query.h"

G_BEGIN_DECLS

#define SG_QUERY_OPERATOR_CHARACTERS "=~<>!"

typedef enum
{
  SG_TERM_AND,
  SG_TERM_OR,
  SG_TERM_NOT,
  SG_TERM_CONTAINS,
  SG_TERM_EQUALS,
  SG_TERM_MATCHES,
  SG_TERM_LESS,
  SG_TERM_AT_MOST,
  SG_TERM_GREATER,
  SG_TERM_AT_LEAST,
} SgTermKind;

/* What a term looks at. All but the id also look at the property of the same name. */
typedef enum
{
  SG_FIELD_PROPERTY,
  SG_FIELD_LABEL, /* what plain text is sought in */
  SG_FIELD_ANY,
  SG_FIELD_ID,
  SG_FIELD_NAME,
  SG_FIELD_CLASS,
  SG_FIELD_CATEGORY,
  SG_FIELD_BLOCK,
  SG_FIELD_LOOP, /* the id of any enclosing loop's header */
  SG_FIELD_LOOP_DEPTH,
  SG_FIELD_FREQUENCY,
  SG_FIELD_METHOD,
  SG_FIELD_FILE,
  SG_FIELD_LINE,
  SG_FIELD_SOURCE, /* file and line together */
} SgField;

typedef struct _SgTerm SgTerm;

struct _SgTerm
{
  SgTermKind kind;
  const SgTerm *operands; /* of the three logical kinds, linked by @next */
  const SgTerm *next;

  SgField field;
  char *key;
  char *text;     /* case-folded */
  SgValue number; /* the text as a number, or a null value */
  GRegex *regex;
};

struct _SgQuery
{
  const SgTerm *root;
  GPtrArray *terms;
};

/* An integer or a double if all of @text is one, otherwise a null value. */
SgValue sg_query_read_number (const char *text);

/* Undoes what word processors, web pages and keyboards do to a query: typographic quotation marks,
 * dashes and operators, odd spaces and invisible characters. For each character of the result, and
 * for its end, adds its column in @typed to @columns, as guint. */
char *sg_query_tidy (const char *typed, GArray *columns);

G_END_DECLS
