#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <string.h>

#include "parser/bgv/sg-jvm-bytecode.h"

#define MAX_STAMP_LENGTH 256

/* Leaves out packages, known bits, and the range of a constant, which only repeats its value. */
static const char *
shorten_stamp (const char *stamp, gboolean is_constant, SgArena *arena)
{
  static const char *const tails[] = { " ⇊", " ⇈", " bits:", " [" };
  g_autofree char *text = g_strndup (stamp, MAX_STAMP_LENGTH);
  char *space = strchr (text, ' ');
  const char *dot = strrchr (text, '.');

  if ((text[0] == 'a' || text[0] == 'n') && space != NULL && dot != NULL && dot > space)
    memmove (space + 1, dot + 1, strlen (dot + 1) + 1);

  for (guint i = 0; i < G_N_ELEMENTS (tails) - !is_constant; i++)
    {
      char *tail = strstr (text, tails[i]);

      if (tail != NULL)
        *tail = '\0';
    }

  return sg_arena_add_text (arena, text, strlen (text));
}

static void
word (const SgNode *node, SgWording *wording, SgArena *arena)
{
  const char *stamp =
      sg_value_peek_text (sg_properties_lookup (&node->properties, "stamp"), SG_TEXT_FULL);
  const char *bracket = strrchr (wording->operation, ')');

  if (stamp != NULL && !g_str_equal (stamp, "void"))
    wording->type = shorten_stamp (stamp, node->category == SG_NODE_CONSTANT, arena);

  /* “Phi(5, 23, i32)” and “C(0) i32” would say their operands and their type twice. */
  if (node->category == SG_NODE_PHI || g_str_has_prefix (wording->operation, "Alloc("))
    wording->operation =
        sg_arena_add_text (arena, wording->operation, strcspn (wording->operation, "("));
  else if (node->category == SG_NODE_PARAMETER)
    wording->operation = node->name;
  else if (node->category == SG_NODE_CONSTANT && wording->operation == node->name &&
           bracket != NULL)
    wording->operation =
        sg_arena_add_text (arena, wording->operation, bracket + 1 - wording->operation);

  if (wording->remark != NULL && wording->type != NULL &&
      g_str_has_suffix (wording->type, wording->remark))
    wording->remark = NULL;
}

/* A frame state names its method and bytecode index even where positions are not tracked. */
static SgSourcePosition
locate (const SgNode *node)
{
  const SgValue *code = sg_properties_lookup (&node->properties, "code");
  const SgValue *bci = sg_properties_lookup (&node->properties, "bci");

  if (code == NULL || code->kind != SG_VALUE_SYMBOL || bci == NULL || bci->kind != SG_VALUE_INTEGER)
    return (SgSourcePosition){ 0 };

  return (SgSourcePosition){ code->symbol, CLAMP (bci->integer, -1, G_MAXINT) };
}

const SgListingRules sg_graal_listing = { word, sg_jvm_disassemble, locate };
