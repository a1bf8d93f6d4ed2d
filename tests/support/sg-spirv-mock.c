#include "config.h"

#include "tests/support/sg-spirv-mock.h"

#define HEADER_WORDS 5

GArray *
sg_spirv_mock_new (guint32 bound)
{
  const guint32 header[HEADER_WORDS] = { SpvMagicNumber, 0x00010300, 0, bound, 0 };

  return g_array_append_vals (g_array_new (FALSE, TRUE, sizeof (guint32)), header, HEADER_WORDS);
}

void
sg_spirv_mock_add_words (GArray *self, const guint32 *words, guint n_words)
{
  g_array_append_vals (self, words, n_words);
  g_array_index (self, guint32, self->len - n_words) |= n_words << 16;
}

void
sg_spirv_mock_add_text (GArray *self, guint opcode, guint32 id, const char *text)
{
  guint n_words = 3 + strlen (text) / 4;
  g_autofree guint32 *words = g_new0 (guint32, n_words);

  words[0] = opcode;
  words[1] = id;
  for (guint i = 0; text[i] != '\0'; i++)
    words[2 + i / 4] |= (guint32) (guint8) text[i] << i % 4 * 8;

  sg_spirv_mock_add_words (self, words, n_words);
}

GBytes *
sg_spirv_mock_finish (GArray *self, gboolean is_big_endian)
{
  gsize size = self->len * sizeof (guint32);
  guint32 *words = (guint32 *) g_array_free (self, FALSE);

  for (guint i = 0; i < size / sizeof (guint32); i++)
    words[i] = is_big_endian ? GUINT32_TO_BE (words[i]) : GUINT32_TO_LE (words[i]);

  return g_bytes_new_take (words, size);
}

#define PICK(random, items) ((items)[g_rand_int_range ((random), 0, G_N_ELEMENTS (items))])

static guint32
pick_word (GRand *random)
{
  static const guint32 special[] = { 0,          32,         64,         5000,       0x3f800000,
                                     0x7fc00001, 0x80000000, 0x00636261, G_MAXUINT32 };

  if (g_rand_int_range (random, 0, 4) > 0)
    return g_rand_int_range (random, 1, 40);

  return g_rand_boolean (random) ? PICK (random, special) : g_rand_int (random);
}

static void
add_random_text (GArray *module, GRand *random)
{
  static const char *const pieces[] = {
    "main", "inUV", " ", "\n", "x", "Größe", "\xff", "\x01", "aaaaaaaaaaaaaaaa", "layout("
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint n = g_rand_int_range (random, 0, 12); n > 0; n--)
    g_string_append (text, PICK (random, pieces));

  sg_spirv_mock_add_text (module, g_rand_boolean (random) ? SpvOpName : SpvOpString,
                          pick_word (random), text->str);
}

static void
add_random_instruction (GArray *module, GRand *random)
{
  static const guint16 telling[] = {
    SpvOpTypeInt,
    SpvOpTypeFloat,
    SpvOpTypeVector,
    SpvOpTypePointer,
    SpvOpTypeStruct,
    SpvOpConstant,
    SpvOpVariable,
    SpvOpFunction,
    SpvOpFunctionEnd,
    SpvOpLabel,
    SpvOpLoad,
    SpvOpAccessChain,
    SpvOpSwitch,
    SpvOpPhi,
    SpvOpExtInst,
    SpvOpDecorate,
    SpvOpEntryPoint,
    SpvOpSpecConstantOp,
    SpvOpBranchConditional,
    SpvOpLoopMerge,
  };
  guint32 words[40];
  guint n_words =
      g_rand_int_range (random, 1, g_rand_int_range (random, 0, 8) > 0 ? 7 : G_N_ELEMENTS (words));

  words[0] = g_rand_boolean (random)
                 ? PICK (random, telling)
                 : g_rand_int_range (random, 0, g_rand_boolean (random) ? 400 : 65536);
  for (guint i = 1; i < n_words; i++)
    words[i] = pick_word (random);

  sg_spirv_mock_add_words (module, words, n_words);
}

GBytes *
sg_spirv_mock_random (guint32 seed)
{
  static const guint32 bounds[] = { 0, 20, 40, 40, 6000, 100000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GArray *module = sg_spirv_mock_new (PICK (random, bounds));

  if (g_rand_boolean (random))
    g_array_index (module, guint32, g_rand_int_range (random, 1, HEADER_WORDS)) =
        pick_word (random);

  for (guint n = g_rand_int_range (random, 0, 20); n > 0; n--)
    {
      guint start = module->len;
      guint n_words;

      for (guint k = g_rand_int_range (random, 1, 6); k > 0; k--)
        (g_rand_int_range (random, 0, 6) > 0 ? add_random_instruction : add_random_text) (module,
                                                                                          random);

      /* Repetition wakes the guesses. */
      n_words = module->len - start;
      for (guint k = g_rand_int_range (random, 0, 4) > 0 ? 0 : 12 * n_words; k > 0; k--)
        {
          guint32 word = g_array_index (module, guint32, module->len - n_words);

          g_array_append_val (module, word);
        }
    }

  return sg_spirv_mock_finish (module, g_rand_boolean (random));
}

GBytes *
sg_spirv_mock_long (guint n_instructions)
{
  GArray *module = sg_spirv_mock_new (n_instructions + 10);
  guint32 id = 8;

  sg_spirv_mock_add (module, SpvOpTypeVoid, 1);
  sg_spirv_mock_add (module, SpvOpTypeFunction, 2, 1);
  sg_spirv_mock_add (module, SpvOpTypeFloat, 3, 32);
  sg_spirv_mock_add (module, SpvOpConstant, 3, 4, 0x3fc00000);
  sg_spirv_mock_add (module, SpvOpFunction, 1, 5, 0, 2);
  sg_spirv_mock_add (module, SpvOpLabel, 6);
  sg_spirv_mock_add (module, SpvOpFNegate, 3, 7, 4);

  for (; id < n_instructions - 1; id++)
    sg_spirv_mock_add (module, id % 3 == 0 ? SpvOpFAdd : SpvOpFMul, 3, id, id - 1, 4);

  sg_spirv_mock_add (module, SpvOpReturn);
  sg_spirv_mock_add (module, SpvOpFunctionEnd);
  return sg_spirv_mock_finish (module, FALSE);
}
