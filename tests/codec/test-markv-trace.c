#include "config.h"

#include "codec/markv/sg-markv-explain.h"
#include "codec/markv/sg-markv-trace.h"
#include "tests/codec/sg-markv-test.h"

typedef struct
{
  GString *log;
  GString *comments;
  GString *bits;
  GString *message;
  guint n_words;
  guint n_instructions;
  guint stop_after;
} Heard;

static void
heard_clear (Heard *self)
{
  g_string_free (self->log, TRUE);
  g_string_free (self->comments, TRUE);
  g_string_free (self->bits, TRUE);
  g_string_free (self->message, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Heard, heard_clear)

static void
message_cb (const char *message, gpointer heard)
{
  g_string_append (((Heard *) heard)->message, message);
}

static void
log_cb (const char *text, gpointer heard)
{
  g_string_append (((Heard *) heard)->log, text);
}

static gboolean
debug_cb (const guint32 *words,
          guint n_words,
          const char *bits,
          const char *comment,
          gpointer user_data)
{
  Heard *heard = user_data;

  g_string_append (heard->comments, comment);
  g_string_append (heard->bits, bits);
  heard->n_words += n_words;
  return ++heard->n_instructions != heard->stop_after;
}

static SgMarkvListener
start_listening (Heard *heard, guint stop_after)
{
  *heard = (Heard){ g_string_new (NULL), g_string_new (NULL), g_string_new (NULL),
                    g_string_new (NULL), .stop_after = stop_after };
  return (SgMarkvListener){ heard, message_cb, log_cb, debug_cb };
}

static SgMarkvTrace *
trace (GBytes *contents)
{
  g_autoptr (GError) error = NULL;
  SgMarkvTrace *result =
      sg_markv_trace_new (contents, NULL, sg_markv_model_get_builtin (), NULL, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static void
test_callbacks (void)
{
  const SgMarkvModel *model = sg_markv_model_get_builtin ();
  g_autoptr (GBytes) spirv = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (SgMarkvTrace) unheard = trace (spirv);
  g_autoptr (GString) bits = g_string_new (NULL);
  g_auto (Heard) encoder;
  g_auto (Heard) decoder;
  SgMarkvListener to_encoder = start_listening (&encoder, 0);
  SgMarkvListener to_decoder = start_listening (&decoder, 0);
  g_autoptr (GBytes) markv = sg_markv_encode (spirv, NULL, model, &to_encoder, NULL);
  g_autoptr (GBytes) again = sg_markv_decode (markv, NULL, model, &to_decoder, NULL);
  guint64 first_bit = sg_markv_trace_get_row (unheard, 0).first_bit;

  g_assert_true (g_bytes_equal (markv, unheard->markv));
  g_assert_true (g_bytes_equal (again, spirv));
  g_assert_cmpuint (encoder.n_words, ==, g_bytes_get_size (spirv) / 4 - SG_SPIRV_HEADER_WORDS);
  g_assert_cmpstr (encoder.log->str, ==, encoder.comments->str);
  g_assert_cmpstr (decoder.log->str, ==, decoder.comments->str);
  g_assert_true (g_str_has_prefix (encoder.log->str, "OpCapability Shader\n"));
  g_assert_true (g_regex_match_simple (
      "OpLoad %\\d+ %\\d+\n[-01]+  <result ID>[-01]*  <ID>[-01]*  <type ID>[-01]*\n",
      encoder.log->str, 0, 0));

  /* The bits that both tell of are those of the file, and all of them. */
  sg_markv_trace_append_bits (unheard, first_bit, encoder.bits->len, bits);
  g_assert_cmpstr (encoder.bits->str, ==, bits->str);
  g_assert_cmpstr (decoder.bits->str, ==, bits->str);
  g_assert_cmpuint ((first_bit + bits->len + 7) / 8, ==, g_bytes_get_size (markv));
}

static void
test_stop (void)
{
  g_autoptr (GBytes) spirv = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) markv = sg_markv_test_encode (spirv);

  for (guint decodes = 0; decodes < 2; decodes++)
    {
      g_autoptr (GError) error = NULL;
      g_auto (Heard) heard;
      SgMarkvListener listener = start_listening (&heard, 5);

      g_assert_null ((decodes ? sg_markv_decode : sg_markv_encode) (
          decodes ? markv : spirv, NULL, sg_markv_model_get_builtin (), &listener, &error));
      g_assert_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_STOPPED);
      g_assert_cmpuint (heard.n_instructions, ==, 5);
      g_assert_cmpstr (heard.message->str, ==, error->message);
    }
}

/* Asserts that the fields follow on one another and can be explained. Returns where they end. */
static guint64
check_fields (const SgMarkvTrace *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 bit = self->n_rows > 0 ? sg_markv_trace_get_row (self, 0).first_bit : 0;

  for (guint i = 0; i < self->n_rows; i++)
    {
      SgMarkvRow row = sg_markv_trace_get_row (self, i);

      sg_markv_trace_append_text (self, i, g_string_truncate (text, 0));
      for (const SgMarkvStep *step = row.steps; step < row.steps + row.n_steps; step++)
        {
          g_assert_cmpuint (step->first_bit, ==, bit);
          bit += sg_markv_step_count_bits (step);
          sg_markv_explain (step, self->model, text);
          g_assert_true (g_str_has_suffix (text->str, "."));
        }

      g_assert_true (g_utf8_validate (text->str, text->len, NULL));
      g_assert_cmpuint (row.first_bit + row.n_bits, ==, bit);
    }

  return bit;
}

static void
test_random (void)
{
  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GBytes) spirv = sg_spirv_mock_random (seed);
      g_autoptr (SgMarkvTrace) encoded = trace (spirv);
      g_autoptr (SgMarkvTrace) decoded = trace (encoded->markv);

      g_assert_true (sg_markv_trace_compare (encoded, decoded, NULL));
      g_assert_cmpuint (check_fields (encoded), ==, check_fields (decoded));
    }
}

static void
test_cut (void)
{
  g_autoptr (GBytes) spirv = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (SgMarkvTrace) encoded = trace (spirv);

  for (guint size = 30; size < g_bytes_get_size (encoded->markv); size += 3)
    {
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (encoded->markv, NULL), size);
      g_autoptr (SgMarkvTrace) decoded = trace (cut);
      g_autofree char *named = g_strdup_printf ("Instruction %u differs", decoded->n_rows - 1);
      g_autoptr (GError) error = NULL;

      g_assert_error (decoded->error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED);
      g_assert_cmpuint (check_fields (decoded), ==, size * 8);
      g_assert_null (sg_markv_trace_get_row (decoded, decoded->n_rows - 1).words);
      g_assert_false (sg_markv_trace_compare (encoded, decoded, &error));
      g_assert_true (g_str_has_prefix (error->message, named));
    }
}

static void
test_disassembly (void)
{
  GArray *module = sg_spirv_mock_new (20);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) spirv = NULL;
  g_autoptr (SgMarkvTrace) traced = NULL;

  sg_spirv_mock_add_text (module, SpvOpExtInstImport, 1, "GLSL.std.450");
  sg_spirv_mock_add_text (module, SpvOpName, 2, "é\"\n\x1b\xff");
  sg_spirv_mock_add (module, SpvOpDecorate, 2, SpvDecorationBuiltIn, SpvBuiltInFragCoord);
  sg_spirv_mock_add (module, SpvOpTypeInt, 2, 64, 1);
  sg_spirv_mock_add (module, SpvOpTypeFloat, 3, 16);
  sg_spirv_mock_add (module, SpvOpConstant, 2, 4, -5, -1);
  sg_spirv_mock_add (module, SpvOpConstant, 3, 5, 0xbe00);
  sg_spirv_mock_add (module, SpvOpSpecConstantOp, 2, 6, SpvOpCompositeExtract, 4, 7);
  sg_spirv_mock_add (module, SpvOpExtInst, 3, 7, 1, 13, 5);
  sg_spirv_mock_add (module, SpvOpLoad, 3, 8, 9, 3, 16);
  sg_spirv_mock_add (module, SpvOpSwitch, 4, 10, 0, 1, 11);
  sg_spirv_mock_add (module, 60000, 1, 2);
  spirv = sg_spirv_mock_finish (module, TRUE);
  traced = trace (spirv);

  for (guint i = 0; i < traced->n_rows; i++)
    sg_markv_trace_append_text (traced, i, g_string_append_c (text, '\n'));

  g_assert_cmpstr (text->str, ==,
                   "\n%1 = OpExtInstImport \"GLSL.std.450\""
                   "\nOpName %2 \"é\\\"\\n\\x1b\\xff\""
                   "\nOpDecorate %2 BuiltIn FragCoord"
                   "\n%2 = OpTypeInt 64 1"
                   "\n%3 = OpTypeFloat 16"
                   "\n%4 = OpConstant %2 -5"
                   "\n%5 = OpConstant %3 -1.5"
                   "\n%6 = OpSpecConstantOp %2 CompositeExtract %4 7"
                   "\n%7 = OpExtInst %3 %1 Sin %5"
                   "\n%8 = OpLoad %3 %9 Volatile|Aligned 16"
                   "\nOpSwitch %4 %10 4294967296 %11"
                   "\nOp60000 1 2");
}

void
sg_markv_test_add_trace (void)
{
  g_test_add_func ("/markv/trace/callbacks", test_callbacks);
  g_test_add_func ("/markv/trace/stop", test_stop);
  g_test_add_func ("/markv/trace/random", test_random);
  g_test_add_func ("/markv/trace/cut", test_cut);
  g_test_add_func ("/markv/trace/disassembly", test_disassembly);
}
