#include "config.h"

#include "codec/markv/sg-markv-trace.h"

#include <glib/gi18n.h>

#include "codec/spirv/sg-spirv-names.h"
#include "codec/spirv/sg-spirv-text.h"

typedef struct
{
  SgMarkvTrace *trace;
  const SgMarkvListener *listener;
  GCancellable *cancellable;
} Recording;

static gboolean
record_cb (const guint32 *words, const SgMarkvStep *steps, guint n_steps, gpointer user_data)
{
  Recording *recording = user_data;
  SgMarkvTrace *self = recording->trace;

  if (words != NULL)
    sg_spirv_module_add (self->module, words);
  g_array_append_vals (self->steps, steps, n_steps);
  g_array_append_val (self->first_steps, self->steps->len);
  self->n_rows++;
  return self->steps->len <= SG_MARKV_MAX_TRACED_FIELDS &&
         !g_cancellable_is_cancelled (recording->cancellable);
}

static void
log_cb (const char *text, gpointer user_data)
{
  const SgMarkvListener *listener = ((Recording *) user_data)->listener;

  listener->log (text, listener->user_data);
}

/* Of a damaged module, the whole instructions are encoded. */
static void
trace_encoder (SgMarkvTrace *self,
               GBytes *contents,
               const SgMarkvOptions *options,
               const SgMarkvListener *listener)
{
  g_auto (SgSpirvBinary) binary = { 0 };

  if (sg_spirv_binary_load (&binary, contents, &self->error))
    {
      self->spirv = g_bytes_ref (contents);
      self->markv = sg_markv_encode (contents, options, self->model, listener, &self->error);
    }
  else if (binary.words != NULL)
    {
      self->spirv = sg_spirv_binary_steal (&binary);
      self->markv = sg_markv_encode (self->spirv, NULL, self->model, listener, NULL);
    }
}

SgMarkvTrace *
sg_markv_trace_new (GBytes *contents,
                    const SgMarkvOptions *options,
                    SgMarkvModel *model,
                    const SgMarkvListener *listener,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (SgMarkvTrace) self = g_atomic_rc_box_new0 (SgMarkvTrace);
  Recording recording = { self, listener, cancellable };
  SgMarkvListener recorder = { &recording, .steps = record_cb };

  if (listener != NULL && listener->log != NULL)
    recorder.log = log_cb;

  self->model = sg_markv_model_ref (model);
  self->module = sg_spirv_module_new ();
  self->steps = g_array_new (FALSE, FALSE, sizeof (SgMarkvStep));
  self->first_steps = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);

  if (sg_markv_has_magic (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents)))
    {
      self->markv = g_bytes_ref (contents);
      self->spirv = sg_markv_decode (contents, options, model, &recorder, &self->error);
      self->is_doubtful = g_error_matches (self->error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED) ||
                          g_error_matches (self->error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED);
    }
  else
    trace_encoder (self, contents, options, &recorder);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (self->steps->len > SG_MARKV_MAX_TRACED_FIELDS)
    {
      g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_LIMIT,
                   _ ("The module is too large to trace: the limit is %u million fields"),
                   SG_MARKV_MAX_TRACED_FIELDS / 1000000);
      return NULL;
    }

  if (self->error != NULL && self->n_rows == 0)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return NULL;
    }

  return g_steal_pointer (&self);
}

SgMarkvTrace *
sg_markv_trace_ref (SgMarkvTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_trace (gpointer data)
{
  SgMarkvTrace *self = data;

  sg_markv_model_unref (self->model);
  sg_spirv_module_free (self->module);
  g_clear_pointer (&self->spirv, g_bytes_unref);
  g_clear_pointer (&self->markv, g_bytes_unref);
  g_clear_error (&self->error);
  g_array_unref (self->steps);
  g_array_unref (self->first_steps);
}

void
sg_markv_trace_unref (SgMarkvTrace *self)
{
  g_atomic_rc_box_release_full (self, clear_trace);
}

SgMarkvRow
sg_markv_trace_get_row (const SgMarkvTrace *self, guint index)
{
  const guint *bounds = &g_array_index (self->first_steps, guint, index);
  const SgMarkvStep *first = &g_array_index (self->steps, SgMarkvStep, bounds[0]);
  const SgMarkvStep *last = &g_array_index (self->steps, SgMarkvStep, bounds[1] - 1);
  gboolean is_whole = index < sg_spirv_module_get_length (self->module);

  return (SgMarkvRow){
    .words = is_whole ? sg_spirv_module_get (self->module, index) : NULL,
    .steps = first,
    .n_steps = bounds[1] - bounds[0],
    .first_bit = first->first_bit,
    .n_bits = last->first_bit + sg_markv_step_count_bits (last) - first->first_bit,
  };
}

void
sg_markv_trace_append_text (const SgMarkvTrace *self, guint index, GString *out)
{
  if (index < sg_spirv_module_get_length (self->module))
    sg_spirv_append_instruction (self->module, index, out);
  else
    g_string_append (out, _ ("(damaged instruction)"));
}

void
sg_markv_trace_append_named_text (const SgMarkvTrace *self, guint index, GString *out)
{
  if (index < sg_spirv_module_get_length (self->module))
    sg_spirv_append_named_instruction (self->module, index, out);
  else
    sg_markv_trace_append_text (self, index, out);
}

static void
clear_operand (gpointer data)
{
  SgMarkvOperand *operand = data;

  g_free (operand->name);
  g_free (operand->value);
}

/* The coder counts a string as one operand, and otherwise each word. */
static void
add_operand (GArray *operands, const SgSpirvOperand *operand)
{
  g_autoptr (GString) value = g_string_new (NULL);
  gboolean is_string = operand->kind == SG_SPIRV_STRING;
  const char *name = operand->kind == SG_SPIRV_TYPE     ? "Result Type"
                     : operand->kind == SG_SPIRV_RESULT ? "Result"
                                                        : operand->name;

  if (!is_string)
    sg_spirv_append_named_operand (operand, value);

  for (guint i = 0; i < (is_string ? 1 : operand->n_words); i++)
    g_array_append_vals (operands,
                         &(SgMarkvOperand){ *name != '\0' ? g_strdup (name) : NULL,
                                            is_string ? NULL : g_strdup (value->str) },
                         1);
}

GArray *
sg_markv_trace_list_operands (const SgMarkvTrace *self, guint index)
{
  GArray *operands = g_array_new (FALSE, TRUE, sizeof (SgMarkvOperand));
  SgMarkvRow row = sg_markv_trace_get_row (self, index);
  SgSpirvOperand operand;
  guint last = 0;

  g_array_set_clear_func (operands, clear_operand);
  g_array_set_size (operands, 1);
  for (guint i = 0; i < row.n_steps; i++)
    last = MAX (last, row.steps[i].operand);

  if (row.words != NULL)
    for (sg_spirv_operand_init (&operand, self->module, index); sg_spirv_operand_next (&operand);)
      add_operand (operands, &operand);

  /* The model's grammar reads the instruction otherwise than the installed one. */
  if (operands->len != last + 1)
    g_array_set_size (g_array_set_size (operands, 1), last + 1);

  for (guint i = 1; i <= last; i++)
    if (g_array_index (operands, SgMarkvOperand, i).name == NULL)
      g_array_index (operands, SgMarkvOperand, i).name = g_strdup_printf ("Operand %u", i);

  return operands;
}

void
sg_markv_trace_append_bits (const SgMarkvTrace *self, guint64 first, guint n_bits, GString *out)
{
  const guint8 *bytes = g_bytes_get_data (self->markv, NULL);

  for (guint64 bit = first; bit < first + n_bits; bit++)
    g_string_append_c (out, '0' + (bytes[bit / 8] >> (7 - bit % 8) & 1));
}

static gboolean
are_rows_equal (SgMarkvRow one, SgMarkvRow other)
{
  if (other.words == NULL || one.n_steps != other.n_steps || one.n_bits != other.n_bits ||
      one.words[0] != other.words[0] ||
      memcmp (one.words, other.words, sg_spirv_length (one.words) * sizeof (guint32)) != 0)
    return FALSE;

  for (guint i = 0; i < one.n_steps; i++)
    if (one.steps[i].first_bit != other.steps[i].first_bit ||
        one.steps[i].symbol != other.steps[i].symbol || one.steps[i].level != other.steps[i].level)
      return FALSE;

  return TRUE;
}

static char *
describe_row (const SgMarkvTrace *self, guint index)
{
  GString *text = g_string_new (NULL);

  sg_markv_trace_append_text (self, index, text);
  if (index < self->n_rows)
    {
      SgMarkvRow row = sg_markv_trace_get_row (self, index);

      sg_markv_trace_append_bits (self, row.first_bit, row.n_bits, g_string_append (text, " ["));
      g_string_append_c (text, ']');
    }

  return g_string_free (text, FALSE);
}

gboolean
sg_markv_trace_compare (const SgMarkvTrace *encoded, const SgMarkvTrace *decoded, GError **error)
{
  guint index = 0;

  while (index < MIN (encoded->n_rows, decoded->n_rows) &&
         are_rows_equal (sg_markv_trace_get_row (encoded, index),
                         sg_markv_trace_get_row (decoded, index)))
    index++;

  if (index < encoded->n_rows)
    {
      g_autofree char *written = describe_row (encoded, index);
      g_autofree char *read = describe_row (decoded, index);

      g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_MISMATCH,
                   /* Translators: each %s is an instruction with its bits. */
                   _ ("Instruction %u differs: the encoder wrote %s and the decoder read %s"),
                   index, written, read);
    }
  else if (decoded->spirv == NULL || !g_bytes_equal (encoded->spirv, decoded->spirv))
    g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_MISMATCH,
                         _ ("The instructions agree, but the decoded file differs"));
  else
    return TRUE;

  return FALSE;
}
