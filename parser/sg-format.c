#include "config.h"

#include "parser/sg-format.h"

#include <glib/gi18n.h>

#include "codec/spirv/sg-spirv-binary.h"
#include "parser/bgv/sg-bgv-document.h"
#include "parser/bgv/sg-bgv-save.h"
#include "parser/c2/sg-c2-document.h"
#include "parser/dot/sg-dot-document.h"
#include "parser/investigation/sg-investigation.h"
#include "parser/onnx/sg-onnx-document.h"
#include "parser/spirv/sg-spirv-document.h"
#include "parser/v8/sg-v8-document.h"
#include "parser/v8/sg-v8-save.h"

/* In the order of sniffing. ONNX has no magic number, so it stays last. */
static const SgFormat formats[] = {
  {
      .name = "Graal BGV",
      .patterns = "*.bgv *.bgv.gz",
      .sniff = sg_bgv_sniff,
      .get_stream_type = sg_bgv_document_get_type,
      .suffix = "bgv",
      .save = sg_bgv_save,
      .end_save = sg_bgv_end_save,
      .save_title = N_ ("Graal Dumps (.bgv, .bgv.gz)"),
  },
  {
      .name = "C2 XML",
      .patterns = "*.xml *.xml.gz",
      .shares_patterns = TRUE,
      .sniff = sg_c2_sniff,
      .get_stream_type = sg_c2_document_get_type,
      .suffix = "xml",
      .greeting = "y",
      .may_await_greeting = sg_c2_may_await_greeting,
      .save = sg_c2_save,
      .end_save = sg_c2_end_save,
      .save_title = N_ ("C2 Dumps (.xml, .xml.gz)"),
  },
  {
      .name = "Seaglass",
      .patterns = "*." SG_INVESTIGATION_SUFFIX,
      .sniff = sg_investigation_sniff,
      .read_whole = sg_investigation_new,
      .max_whole_size = SG_MAX_INVESTIGATION_SIZE,
  },
  {
      .name = "V8 JSON",
      .patterns = "*.json *.json.gz",
      .shares_patterns = TRUE,
      .sniff = sg_v8_sniff,
      .get_stream_type = sg_v8_document_get_type,
      .suffix = "json",
      .save = sg_v8_save,
      .end_save = sg_v8_end_save,
      .save_title = N_ ("V8 Traces (.json, .json.gz)"),
  },
  {
      .name = "SPIR-V, MARK-V",
      .patterns = "*.spv *.markv",
      .sniff = sg_spirv_sniff,
      .read_whole = sg_spirv_document_new,
      .max_whole_size = SG_SPIRV_MAX_WORDS * sizeof (guint32),
  },
  {
      .name = "DOT",
      .patterns = "*.dot *.dot.gz *.gv *.gv.gz",
      .sniff = sg_dot_sniff,
      .get_stream_type = sg_dot_document_get_type,
      .suffix = "dot",
      .save = sg_dot_save,
      .end_save = sg_dot_end_save,
      .save_title = N_ ("DOT Graphs (.dot, .dot.gz)"),
  },
  {
      .name = "ONNX",
      .patterns = "*.onnx",
      .sniff = sg_onnx_sniff,
      .read_whole = sg_onnx_document_new,
      .max_whole_size = G_MAXINT32,
  },
};

const SgFormat *
sg_format_sniff (const guint8 *head, gsize size)
{
  for (guint i = 0; size > 0 && i < G_N_ELEMENTS (formats); i++)
    if (formats[i].sniff (head, MIN (size, SG_FORMAT_HEAD_SIZE)))
      return &formats[i];

  return NULL;
}

const SgFormat *
sg_format_sniff_stream (SgPagedFile *source)
{
  g_autoptr (SgReader) reader = sg_reader_new (source, NULL);
  guint8 head[SG_FORMAT_HEAD_SIZE];
  const SgFormat *format = sg_format_sniff (head, sg_reader_read_some (reader, head, sizeof head));

  return format != NULL && format->get_stream_type != NULL ? format : NULL;
}

const SgFormat *
sg_format_for_connection (const guint8 *head, gsize size)
{
  const SgFormat *format = sg_format_sniff (head, size);

  return format != NULL && format->get_stream_type != NULL ? format : formats;
}

const SgFormat *
sg_format_get_greeted (void)
{
  const SgFormat *format = formats;

  while (format->greeting == NULL)
    format++;

  return format;
}

gboolean
sg_format_is_stream_name (const char *path)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_auto (GStrv) patterns = g_strsplit (formats[i].patterns, " ", -1);

      for (guint k = 0; formats[i].get_stream_type != NULL && patterns[k] != NULL; k++)
        if (g_str_has_suffix (path, patterns[k] + strlen ("*")))
          return !formats[i].shares_patterns;
    }

  return FALSE;
}

char *
sg_format_join_names (void)
{
  GString *names = g_string_new (formats[0].name);

  for (guint i = 1; i < G_N_ELEMENTS (formats); i++)
    g_string_append_printf (names, ", %s", formats[i].name);

  return g_string_free (names, FALSE);
}

char *
sg_format_join_patterns (void)
{
  GString *patterns = g_string_new (formats[0].patterns);

  for (guint i = 1; i < G_N_ELEMENTS (formats); i++)
    g_string_append_printf (patterns, " %s", formats[i].patterns);

  return g_string_free (patterns, FALSE);
}
