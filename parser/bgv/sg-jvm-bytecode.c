#include "config.h"

#include "parser/bgv/sg-jvm-bytecode.h"

/* The Java Virtual Machine Specification, chapter 6. */

#define FIRST_ARRAY_TYPE 4

typedef enum
{
  NONE,
  BYTE,
  SHORT,
  LOCAL,
  INCREMENT,
  NEAR_POOL,
  POOL,
  PADDED_POOL,
  DIMENSIONS,
  ARRAY,
  JUMP,
  FAR_JUMP,
  TABLE,
  LOOKUP,
  WIDE,
} Operands;

static const struct
{
  const char *name;
  Operands operands;
} opcodes[] = {
  /* clang-format off */
  { "nop" }, { "aconst_null" }, { "iconst_m1" }, { "iconst_0" }, { "iconst_1" }, { "iconst_2" },
  { "iconst_3" }, { "iconst_4" }, { "iconst_5" }, { "lconst_0" }, { "lconst_1" }, { "fconst_0" },
  { "fconst_1" }, { "fconst_2" }, { "dconst_0" }, { "dconst_1" }, { "bipush", BYTE },
  { "sipush", SHORT }, { "ldc", NEAR_POOL }, { "ldc_w", POOL }, { "ldc2_w", POOL },
  { "iload", LOCAL }, { "lload", LOCAL }, { "fload", LOCAL }, { "dload", LOCAL },
  { "aload", LOCAL }, { "iload_0" }, { "iload_1" }, { "iload_2" }, { "iload_3" }, { "lload_0" },
  { "lload_1" }, { "lload_2" }, { "lload_3" }, { "fload_0" }, { "fload_1" }, { "fload_2" },
  { "fload_3" }, { "dload_0" }, { "dload_1" }, { "dload_2" }, { "dload_3" }, { "aload_0" },
  { "aload_1" }, { "aload_2" }, { "aload_3" }, { "iaload" }, { "laload" }, { "faload" },
  { "daload" }, { "aaload" }, { "baload" }, { "caload" }, { "saload" }, { "istore", LOCAL },
  { "lstore", LOCAL }, { "fstore", LOCAL }, { "dstore", LOCAL }, { "astore", LOCAL },
  { "istore_0" }, { "istore_1" }, { "istore_2" }, { "istore_3" }, { "lstore_0" }, { "lstore_1" },
  { "lstore_2" }, { "lstore_3" }, { "fstore_0" }, { "fstore_1" }, { "fstore_2" }, { "fstore_3" },
  { "dstore_0" }, { "dstore_1" }, { "dstore_2" }, { "dstore_3" }, { "astore_0" }, { "astore_1" },
  { "astore_2" }, { "astore_3" }, { "iastore" }, { "lastore" }, { "fastore" }, { "dastore" },
  { "aastore" }, { "bastore" }, { "castore" }, { "sastore" }, { "pop" }, { "pop2" }, { "dup" },
  { "dup_x1" }, { "dup_x2" }, { "dup2" }, { "dup2_x1" }, { "dup2_x2" }, { "swap" }, { "iadd" },
  { "ladd" }, { "fadd" }, { "dadd" }, { "isub" }, { "lsub" }, { "fsub" }, { "dsub" }, { "imul" },
  { "lmul" }, { "fmul" }, { "dmul" }, { "idiv" }, { "ldiv" }, { "fdiv" }, { "ddiv" }, { "irem" },
  { "lrem" }, { "frem" }, { "drem" }, { "ineg" }, { "lneg" }, { "fneg" }, { "dneg" }, { "ishl" },
  { "lshl" }, { "ishr" }, { "lshr" }, { "iushr" }, { "lushr" }, { "iand" }, { "land" }, { "ior" },
  { "lor" }, { "ixor" }, { "lxor" }, { "iinc", INCREMENT }, { "i2l" }, { "i2f" }, { "i2d" },
  { "l2i" }, { "l2f" }, { "l2d" }, { "f2i" }, { "f2l" }, { "f2d" }, { "d2i" }, { "d2l" }, { "d2f" },
  { "i2b" }, { "i2c" }, { "i2s" }, { "lcmp" }, { "fcmpl" }, { "fcmpg" }, { "dcmpl" }, { "dcmpg" },
  { "ifeq", JUMP }, { "ifne", JUMP }, { "iflt", JUMP }, { "ifge", JUMP }, { "ifgt", JUMP },
  { "ifle", JUMP }, { "if_icmpeq", JUMP }, { "if_icmpne", JUMP }, { "if_icmplt", JUMP },
  { "if_icmpge", JUMP }, { "if_icmpgt", JUMP }, { "if_icmple", JUMP }, { "if_acmpeq", JUMP },
  { "if_acmpne", JUMP }, { "goto", JUMP }, { "jsr", JUMP }, { "ret", LOCAL },
  { "tableswitch", TABLE }, { "lookupswitch", LOOKUP }, { "ireturn" }, { "lreturn" }, { "freturn" },
  { "dreturn" }, { "areturn" }, { "return" }, { "getstatic", POOL }, { "putstatic", POOL },
  { "getfield", POOL }, { "putfield", POOL }, { "invokevirtual", POOL }, { "invokespecial", POOL },
  { "invokestatic", POOL }, { "invokeinterface", PADDED_POOL }, { "invokedynamic", PADDED_POOL },
  { "new", POOL }, { "newarray", ARRAY }, { "anewarray", POOL }, { "arraylength" }, { "athrow" },
  { "checkcast", POOL }, { "instanceof", POOL }, { "monitorenter" }, { "monitorexit" },
  { "wide", WIDE }, { "multianewarray", DIMENSIONS }, { "ifnull", JUMP }, { "ifnonnull", JUMP },
  { "goto_w", FAR_JUMP }, { "jsr_w", FAR_JUMP },
  /* clang-format on */
};

typedef struct
{
  const SgSymbol *method;
  guint start; /* of the instruction */
  guint at;
  gboolean is_cut_short;
  GString *out;
} Reader;

static guint32
read_unsigned (Reader *self, guint size)
{
  guint32 number = 0;

  self->is_cut_short |= self->method->code_size - self->at < size;
  while (!self->is_cut_short && size-- > 0)
    number = number << 8 | self->method->code[self->at++];

  return number;
}

static gint64
read_signed (Reader *self, guint size)
{
  gint64 sign = (gint64) 1 << (8 * size - 1);

  return (read_unsigned (self, size) ^ sign) - sign;
}

static void
append (Reader *self, const char *before, gint64 number)
{
  g_string_append_printf (self->out, "%s%" G_GINT64_FORMAT, before, number);
}

static void
read_switch (Reader *self, gboolean is_table)
{
  gint64 otherwise, first, last;

  read_unsigned (self, -self->at % 4);
  otherwise = read_signed (self, 4);
  first = is_table ? read_signed (self, 4) : 1;
  last = read_signed (self, 4);

  for (gint64 i = first; i <= last && !self->is_cut_short; i++)
    {
      append (self, " ", is_table ? i : read_signed (self, 4));
      append (self, ": ", self->start + read_signed (self, 4));
      g_string_append_c (self->out, ',');
    }
  append (self, " default: ", self->start + otherwise);
}

static void
read_array_type (Reader *self)
{
  static const char *const types[] = {
    "boolean", "char", "float", "double", "byte", "short", "int", "long",
  };
  guint type = read_unsigned (self, 1) - FIRST_ARRAY_TYPE;

  g_string_append_printf (self->out, " %s", type < G_N_ELEMENTS (types) ? types[type] : "?");
}

static Operands
read_opcode (Reader *self)
{
  guint opcode = read_unsigned (self, 1);

  if (opcode >= G_N_ELEMENTS (opcodes))
    {
      g_string_append_printf (self->out, "0x%02x", opcode);
      return NONE;
    }

  g_string_append (self->out, opcodes[opcode].name);
  return opcodes[opcode].operands;
}

static void
read_instruction (Reader *self)
{
  Operands operands = read_opcode (self);
  guint width = operands == WIDE ? 2 : 1;

  if (operands == WIDE)
    {
      g_string_append_c (self->out, ' ');
      operands = read_opcode (self);
    }

  switch (operands)
    {
    case BYTE:
    case SHORT:
      append (self, " ", read_signed (self, operands == BYTE ? 1 : 2));
      break;
    case LOCAL:
    case INCREMENT:
      append (self, " ", read_unsigned (self, width));
      if (operands == INCREMENT)
        append (self, ", ", read_signed (self, width));
      break;
    case NEAR_POOL:
    case POOL:
    case PADDED_POOL:
    case DIMENSIONS:
      append (self, " #", read_unsigned (self, operands == NEAR_POOL ? 1 : 2));
      if (operands == PADDED_POOL)
        read_unsigned (self, 2);
      else if (operands == DIMENSIONS)
        append (self, ", ", read_unsigned (self, 1));
      break;
    case ARRAY:
      read_array_type (self);
      break;
    case JUMP:
    case FAR_JUMP:
      append (self, " ", self->start + read_signed (self, operands == JUMP ? 2 : 4));
      break;
    case TABLE:
    case LOOKUP:
      read_switch (self, operands == TABLE);
      break;
    case NONE:
    case WIDE:
      break;
    }
}

void
sg_jvm_disassemble (const SgSymbol *method, GArray *instructions, SgArena *arena)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { .method = method, .out = text };

  for (; reader.at < method->code_size; reader.start = reader.at)
    {
      g_string_truncate (text, 0);
      read_instruction (&reader);
      if (reader.is_cut_short)
        return;

      g_array_append_vals (
          instructions, &(SgInstruction){ (int) reader.start, sg_arena_strdup (arena, text->str) },
          1);
    }
}
