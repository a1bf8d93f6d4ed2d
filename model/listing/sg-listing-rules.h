#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* The words of a node's line: “131 = OPERATION 3, 130 : TYPE  REMARK”. The last two may be NULL. */
typedef struct
{
  const char *operation;
  const char *type;
  const char *remark;
} SgWording;

typedef struct
{
  int bci;
  const char *text;
} SgInstruction;

/* How a dialect's graphs read as text. Any field may be left out. New text goes in @arena. */
struct _SgListingRules
{
  /* Improves on @wording, which begins with the node's label as operation and remark. */
  void (*word) (const SgNode *node, SgWording *wording, SgArena *arena);

  /* Appends the SgInstructions of a method that has code, by ascending index. */
  void (*disassemble) (const SgSymbol *method, GArray *instructions, SgArena *arena);

  /* For a node without a source position: its method and bytecode index, or no method. */
  SgSourcePosition (*locate) (const SgNode *node);

  /* What stands for a node among the operands of another, or NULL for its id. */
  const char *(*name_operand) (const SgNode *node, SgArena *arena);
};

G_END_DECLS
