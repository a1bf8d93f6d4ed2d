#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

typedef enum
{
  SG_SPAN_ID,
  SG_SPAN_OPERATION,
  SG_SPAN_LINK,
  SG_SPAN_ASIDE, /* types, ports and remarks */
  SG_SPAN_HEADING,
} SgSpanKind;

typedef struct
{
  SgSpanKind kind;
  guint start; /* in bytes */
  guint end;
  guint node; /* that it names, or SG_NONE */
  guint edge; /* that a link follows, or SG_NONE */
} SgSpan;

typedef enum
{
  SG_TEXT_HIDES_STATE = 1 << 0,
  SG_TEXT_HIDES_JUMPS = 1 << 1,
  SG_TEXT_IS_BRIEF = 1 << 2, /* long words and lists end in an ellipsis */
} SgLineTextFlags;

/* One line of a listing, without control characters, and what its parts mean. */
typedef struct
{
  SgLineTextFlags flags;
  GString *string;
  GArray *spans;
  SgArena *arena;
} SgLineText;

SgLineText *sg_line_text_new (SgLineTextFlags flags);
void sg_line_text_free (SgLineText *self);
void sg_line_text_reset (SgLineText *self);

/* Each of these appends. */
void sg_line_text_add (SgLineText *self, SgSpanKind kind, const char *text);
void sg_line_text_add_links (SgLineText *self, const SgGraph *graph, SgIndexes nodes);
void sg_line_text_add_node (SgLineText *self, const SgGraph *graph, guint node);
void sg_line_text_add_block (SgLineText *self, const SgGraph *graph, guint block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgLineText, sg_line_text_free)

G_END_DECLS
