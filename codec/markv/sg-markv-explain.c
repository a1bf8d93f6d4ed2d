#include "config.h"

#include "codec/markv/sg-markv-explain.h"

#include <glib/gi18n.h>

#include "codec/markv/sg-markv-coder.h"
#include "codec/spirv/sg-spirv-text.h"

static const struct
{
  const char *name;
  const char *label;
} roles[SG_MARKV_N_ROLES] = {
  [SG_MARKV_ROLE_OPCODE] = { "opcode", N_ ("Opcode") },
  [SG_MARKV_ROLE_COUNT] = { "operand count", N_ ("Operand count") },
  [SG_MARKV_ROLE_RESULT] = { "result ID", N_ ("Result ID") },
  [SG_MARKV_ROLE_TYPE] = { "type ID", N_ ("Type ID") },
  [SG_MARKV_ROLE_ID] = { "ID", N_ ("ID") },
  [SG_MARKV_ROLE_NUMBER] = { "literal number", N_ ("Number") },
  [SG_MARKV_ROLE_ENUM] = { "enumerant", N_ ("Enumerant") },
  [SG_MARKV_ROLE_TEXT] = { "literal string", N_ ("String") },
  [SG_MARKV_ROLE_DISTANCE] = { "copy distance", N_ ("Copy distance") },
};

static const char *const class_labels[SG_MARKV_N_CLASSES] = {
  [SG_MARKV_CLASS_TYPE] = N_ ("types"),
  [SG_MARKV_CLASS_CONSTANT] = N_ ("constants"),
  [SG_MARKV_CLASS_GLOBAL] = N_ ("global variables"),
  [SG_MARKV_CLASS_OTHER] = N_ ("functions, imports and debug information"),
  [SG_MARKV_CLASS_LOCAL] = N_ ("local variables"),
  [SG_MARKV_CLASS_VALUE] = N_ ("values"),
  [SG_MARKV_CLASS_LABEL] = N_ ("labels"),
};

static const char *const order_formats[SG_MARKV_N_ORDERS] = {
  /* Translators: %s is the name of a list, such as “constants”. */
  N_ ("Rank %u in the list of unused ids (%s), newest first."),
  /* Translators: %s is the name of a list, such as “constants”. */
  N_ ("Rank %u in the list of unused ids (%s), oldest first."),
  /* Translators: %s is the name of a list, such as “constants”. */
  N_ ("Rank %u in the move-to-front list (%s), among ids of the expected type."),
  /* Translators: %s is the name of a list, such as “constants”. */
  N_ ("Rank %u in the move-to-front list (%s), among ids not of the expected type."),
};

static const char *const opcode_tables[SG_MARKV_N_CONTEXTS] = {
  N_ ("repeated code"),
  N_ ("the last instruction and the unused values"),
  N_ ("the last opcode"),
  N_ ("all opcodes"),
};

static const char *const operand_tables[SG_MARKV_N_CONTEXTS] = {
  N_ ("repeated code"),
  N_ ("this operand in its context"),
  N_ ("this operand anywhere"),
  N_ ("all operands of this kind"),
};

static const char *const text_tables[SG_MARKV_N_CONTEXTS] = {
  N_ ("the last two pieces of text"),
  N_ ("the last piece of text"),
  N_ ("the kind of the last character"),
  N_ ("all text"),
};

const char *
sg_markv_role_to_string (SgMarkvRole role)
{
  return roles[role].name;
}

const char *
sg_markv_role_get_label (SgMarkvRole role)
{
  return _ (roles[role].label);
}

static void
explain_head (guint32 head, GString *out)
{
  g_autoptr (GString) name = g_string_new (NULL);
  guint count = head & SG_MARKV_HEAD_COUNT;

  sg_spirv_append_opcode (head >> SG_MARKV_HEAD_OPCODE_SHIFT, name);
  if (count == SG_MARKV_HEAD_COUNT)
    /* Translators: %s is an opcode. */
    g_string_append_printf (out, _ ("The symbol for %s with a count to follow."), name->str);
  else
    g_string_append_printf (out,
                            /* Translators: %s is an opcode. */
                            ngettext ("The symbol for %s with %u operand.",
                                      "The symbol for %s with %u operands.", count),
                            name->str, count);
}

static void
explain_text (guint way, guint32 number, const SgMarkvModel *model, GString *out)
{
  g_autoptr (GString) quoted = g_string_new (NULL);
  guint8 byte = number;
  SgMarkvWord word = way == SG_MARKV_WAY_WORD ? model->words[number] : (SgMarkvWord){ &byte, 1 };
  gboolean ends = word.bytes[word.length - 1] == 0;

  sg_spirv_append_quoted ((const char *) word.bytes, word.length - ends, quoted);
  if (way == SG_MARKV_WAY_COPY)
    g_string_append_printf (out,
                            ngettext ("A copy of %u byte of earlier text.",
                                      "A copy of %u bytes of earlier text.",
                                      number + SG_MARKV_MIN_COPY),
                            number + SG_MARKV_MIN_COPY);
  else if (way == SG_MARKV_WAY_WORD)
    /* Translators: %s is a quoted piece of text. */
    g_string_append_printf (out, ends ? _ ("The model’s string %s.") : _ ("The model’s word %s."),
                            quoted->str);
  else if (ends)
    g_string_append (out, _ ("The end of the string."));
  else
    /* Translators: %s is a character or its code. */
    g_string_append_printf (out, _ ("The byte %s."), quoted->str);
}

static const char *
describe_guess (SgMarkvRole role)
{
  if (role == SG_MARKV_ROLE_TYPE)
    return _ ("The inferred type.");

  if (role == SG_MARKV_ROLE_RESULT)
    return _ ("The expected id.");

  return role == SG_MARKV_ROLE_DISTANCE ? _ ("As far back as the last copy.")
                                        : _ ("As guessed from earlier code.");
}

/* Returns a format with one placeholder, for the symbol's number. */
static const char *
describe_way (SgMarkvRole role, guint way)
{
  gboolean is_id = role >= SG_MARKV_ROLE_RESULT && role <= SG_MARKV_ROLE_ID;

  switch (way)
    {
    case SG_MARKV_WAY_VALUE:
      return _ ("The symbol for the value %u.");
    case SG_MARKV_WAY_DESCRIPTOR:
      return _ ("The id whose definition has the descriptor %08x.");
    case SG_MARKV_WAY_FLOAT:
      return _ ("The float with the bits %08x.");
    case SG_MARKV_WAY_UP:
      return is_id ? _ ("The latest id plus %u.") : _ ("The last such number plus %u.");
    case SG_MARKV_WAY_DOWN:
      return is_id ? _ ("The latest id minus %u.") : _ ("The last such number minus %u.");
    case SG_MARKV_WAY_ABOVE:
      return _ ("Its counterpart in earlier code plus %u.");
    case SG_MARKV_WAY_BELOW:
      return _ ("Its counterpart in earlier code minus %u.");
    case SG_MARKV_WAY_UNSEEN_NEXT:
      return _ ("Rank %u among the new ids above the latest id.");
    case SG_MARKV_WAY_UNSEEN_FRESH:
      return _ ("Rank %u among the new ids above the latest new result.");
    case SG_MARKV_WAY_UNSEEN_FIRST:
      return _ ("Rank %u among all new ids.");
    case SG_MARKV_WAY_PENDING_NEXT:
      return _ ("Rank %u among the forward-declared ids above the latest id.");
    case SG_MARKV_WAY_PENDING_FIRST:
      return _ ("Rank %u among all forward-declared ids.");
    case SG_MARKV_WAY_RECENT:
      if (role == SG_MARKV_ROLE_DISTANCE)
        return _ ("From the start of the string with rank %u, newest first.");
      return is_id ? _ ("Rank %u in the move-to-front list of forward-declared ids.")
                   : _ ("Rank %u among the opcodes of this module, newest first.");
    default:
      return _ ("The variable-width number %u.");
    }
}

static void
explain_symbol (const SgMarkvStep *step, const SgMarkvModel *model, GString *out)
{
  guint way = sg_markv_way (step->symbol);
  guint32 number = step->symbol;

  if (step->role == SG_MARKV_ROLE_TEXT)
    explain_text (way, number, model, out);
  else if (step->role == SG_MARKV_ROLE_OPCODE && way == SG_MARKV_WAY_VALUE)
    explain_head (number, out);
  else if (way == SG_MARKV_WAY_GUESS)
    g_string_append (out, describe_guess (step->role));
  else if (way >= SG_MARKV_WAY_LIST)
    g_string_append_printf (out, _ (order_formats[way % SG_MARKV_N_ORDERS]), number,
                            _ (class_labels[(way - SG_MARKV_WAY_LIST) / SG_MARKV_N_ORDERS]));
  else if (way - SG_MARKV_WAY_DECIMAL <= SG_MARKV_MAX_DECIMALS)
    /* Translators: a sign, digits and a power of ten, as in -25e-2. */
    g_string_append_printf (out, _ ("The decimal number %s%ue-%u."), number & 1 ? "-" : "",
                            number >> 1, way - SG_MARKV_WAY_DECIMAL);
  else
    g_string_append_printf (out, describe_way (step->role, way), number);
}

static const char *
describe_table (const SgMarkvStep *step)
{
  switch (step->role)
    {
    case SG_MARKV_ROLE_OPCODE:
      return _ (opcode_tables[step->level]);
    case SG_MARKV_ROLE_COUNT:
      return _ ("long instructions");
    case SG_MARKV_ROLE_TEXT:
      return _ (text_tables[step->level]);
    case SG_MARKV_ROLE_DISTANCE:
      return _ ("copies of text");
    default:
      return _ (operand_tables[step->level]);
    }
}

static void
explain_bits (const SgMarkvStep *step, GString *out)
{
  guint n_extra = step->code_lengths[step->n_escapes + 1];

  if (step->n_escapes > 0)
    g_string_append_printf (g_string_append_c (out, ' '),
                            ngettext ("Took the escape of %u table.",
                                      "Took the escapes of %u tables.", step->n_escapes),
                            step->n_escapes);

  g_string_append_c (out, ' ');
  if (step->level == SG_MARKV_LEVEL_PRESUMED)
    g_string_append (out, _ ("Presumed, so it costs nothing."));
  else if (step->level == SG_MARKV_LEVEL_PLAIN)
    g_string_append (out, _ ("No table has it, so it is spelt out."));
  else if (step->code_lengths[step->n_escapes] == 0)
    /* Translators: %s says what chose the table, such as “the last opcode”. */
    g_string_append_printf (out, _ ("Table: %s, which is sure of it, so it costs nothing."),
                            describe_table (step));
  else
    /* Translators: %s says what chose the table, such as “the last opcode”. */
    g_string_append_printf (out, _ ("Table: %s."), describe_table (step));

  if (n_extra > 0)
    g_string_append_printf (g_string_append_c (out, ' '),
                            ngettext ("%u more bit completes the number.",
                                      "%u more bits complete the number.", n_extra),
                            n_extra);
}

void
sg_markv_explain (const SgMarkvStep *step, const SgMarkvModel *model, GString *out)
{
  if (!step->is_complete)
    {
      g_string_append (out, _ ("Decoding failed here."));
      return;
    }

  explain_symbol (step, model, out);
  if (step->symbol & SG_MARKV_SURPRISE)
    g_string_append_printf (
        out, " %s", _ ("It warns that an operand is a surprise, so none goes without a code."));
  explain_bits (step, out);
}

void
sg_markv_introduce (const SgMarkvOperand *operand, GString *out)
{
  if (operand->value != NULL)
    g_string_append_printf (out, "%s = %s: ", operand->name, operand->value);
  else if (operand->name != NULL)
    g_string_append_printf (out, "%s: ", operand->name);
}
