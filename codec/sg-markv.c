#include "config.h"

#include "codec/sg-markv.h"

#include <glib/gi18n.h>

#include "codec/markv/sg-markv-coder.h"
#include "codec/markv/sg-markv-header.h"
#include "codec/spirv/sg-spirv-validate.h"

static gboolean
end_instruction (SgMarkvObserver *observer, const guint32 *words, guint index, GError **error)
{
  if (sg_markv_observer_end_instruction (observer, words))
    return TRUE;

  g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_STOPPED,
               _ ("A stop was requested after instruction %u"), index);
  return FALSE;
}

static GBytes *
encode (GBytes *spirv, const SgMarkvModel *model, SgMarkvObserver *observer, GError **error)
{
  g_autoptr (GByteArray) markv = g_byte_array_new ();
  g_auto (SgSpirvBinary) binary = { 0 };
  g_auto (SgMarkvCoder) coder = { 0 };
  SgMarkvWriter writer = { model, observer, markv };

  if (sg_markv_has_magic (g_bytes_get_data (spirv, NULL), g_bytes_get_size (spirv)))
    {
      g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                           _ ("This is a MARK-V file already, not a SPIR-V module"));
      return NULL;
    }

  if (!sg_spirv_binary_load (&binary, spirv, error))
    return NULL;

  sg_markv_header_write (markv, model, &binary);
  sg_markv_coder_init (&coder, model, &binary, NULL);

  for (guint i = 0; i < binary.n_instructions; i++)
    {
      const guint32 *words = sg_markv_coder_step (&coder);

      if (observer != NULL)
        sg_markv_observer_print (observer, words);
      sg_markv_writer_put (&writer, coder.fields, coder.n_fields);
      if (observer != NULL && !end_instruction (observer, words, i, error))
        return NULL;
    }

  sg_markv_writer_flush (&writer);
  sg_markv_header_seal (markv, spirv);
  return g_byte_array_free_to_bytes (g_steal_pointer (&markv));
}

static void
report_damage (const SgMarkvCoder *coder, guint index, const char *reason, GError **error)
{
  const SgMarkvReader *reader = coder->reader;
  guint64 position = MIN (reader->position, (guint64) reader->size * 8);
  g_autofree char *bit = g_strdup_printf ("%" G_GUINT64_FORMAT, position);

  if (sg_markv_reader_has_overrun (reader))
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED,
                 /* Translators: all placeholders are numbers. */
                 _ ("The file is cut short or damaged: it ends in instruction %u, operand %u, at "
                    "bit %s (byte %u)"),
                 index, coder->now.operand, bit, (guint) (position / 8));
  else
    g_set_error (
        error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED,
        /* Translators: the last placeholder is a reason, and the others are numbers. */
        _ ("The file is damaged at or before instruction %u, operand %u, bit %s (byte %u): "
           "%s"),
        index, coder->now.operand, bit, (guint) (position / 8), _ (reason));
}

static gboolean
decode_instructions (SgMarkvCoder *coder, GError **error)
{
  SgMarkvObserver *observer = coder->reader->observer;

  for (guint i = 0; i < coder->binary->n_instructions; i++)
    {
      const guint32 *words = sg_markv_coder_step (coder);

      if (words == NULL)
        {
          if (observer != NULL)
            sg_markv_observer_end_instruction (observer, NULL);
          report_damage (coder, i, coder->failure, error);
          return FALSE;
        }

      coder->binary->n_words = coder->position;
      if (observer != NULL)
        {
          sg_markv_observer_print (observer, words);
          if (!end_instruction (observer, words, i, error))
            return FALSE;
        }
    }

  return TRUE;
}

/* Returns what could be decoded, whether or not it sets @error. */
static GBytes *
decode (GBytes *markv, const SgMarkvModel *model, SgMarkvObserver *observer, GError **error)
{
  g_auto (SgSpirvBinary) binary = { 0 };
  g_auto (SgMarkvCoder) coder = { 0 };
  gsize header_size = sg_markv_header_read (markv, model, &binary, error);
  SgMarkvReader reader = { model, observer, g_bytes_get_data (markv, NULL),
                           g_bytes_get_size (markv), header_size * 8 };
  gboolean is_complete;
  guint last;
  GBytes *spirv;

  if (header_size == 0)
    return NULL;

  sg_markv_coder_init (&coder, model, &binary, &reader);
  is_complete = decode_instructions (&coder, error);
  spirv = sg_spirv_binary_steal (&binary);
  last = MAX (binary.n_instructions, 1) - 1;

  if (is_complete && (reader.position + 7) / 8 < reader.size)
    report_damage (&coder, last, N_ ("more data follows the last instruction"), error);
  else if (is_complete && !sg_markv_header_is_sealed (markv, spirv))
    report_damage (&coder, last, N_ ("the checksum does not match"), error);

  return spirv;
}

static gboolean
validate (GBytes *spirv, const SgMarkvOptions *options, GError **error)
{
  return options == NULL || !options->validate || sg_spirv_validate (spirv, error);
}

/* Returns a reference to @result, unless there is a @failure, which it takes. */
static GBytes *
finish (GBytes *result, GError *failure, const SgMarkvListener *listener, GError **error)
{
  if (failure == NULL)
    return g_bytes_ref (result);

  if (listener != NULL && listener->message != NULL)
    listener->message (failure->message, listener->user_data);
  g_propagate_error (error, failure);
  return NULL;
}

GBytes *
sg_markv_encode (GBytes *spirv,
                 const SgMarkvOptions *options,
                 const SgMarkvModel *model,
                 const SgMarkvListener *listener,
                 GError **error)
{
  g_autoptr (SgMarkvObserver) observer = sg_markv_observer_new (listener, G_MAXUINT64);
  g_autoptr (GBytes) markv = NULL;
  GError *failure = NULL;

  /* What is not SPIR-V at all gets a better message from the encoder. */
  if (!sg_spirv_has_magic (g_bytes_get_data (spirv, NULL), g_bytes_get_size (spirv)) ||
      validate (spirv, options, &failure))
    markv = encode (spirv, model, observer, &failure);

  return finish (markv, failure, listener, error);
}

GBytes *
sg_markv_decode (GBytes *markv,
                 const SgMarkvOptions *options,
                 const SgMarkvModel *model,
                 const SgMarkvListener *listener,
                 GError **error)
{
  g_autoptr (SgMarkvObserver) observer =
      sg_markv_observer_new (listener, (guint64) g_bytes_get_size (markv) * 8);
  GError *failure = NULL;
  g_autoptr (GBytes) spirv = decode (markv, model, observer, &failure);

  if (failure == NULL)
    validate (spirv, options, &failure);

  return finish (spirv, failure, listener, error);
}

GBytes *
sg_markv_salvage (GBytes *markv, const SgMarkvModel *model, GError **error)
{
  return decode (markv, model, NULL, error);
}
