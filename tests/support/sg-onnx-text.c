#include "config.h"

#include "tests/support/sg-onnx-text.h"

#include <string.h>

#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-onnx-document.h"

#define DEFAULT_OPSET 21

/* Field numbers, from onnx.proto. */
/* clang-format off */
enum { MODEL_VERSION = 1, MODEL_GRAPH = 7, MODEL_OPSET = 8, MODEL_FUNCTION = 25, OPSET_VERSION = 2 };
enum { FUNCTION_NAME = 1, FUNCTION_INPUT = 4, FUNCTION_OUTPUT, FUNCTION_NODE = 7, FUNCTION_OPSET = 9,
       FUNCTION_DEFAULT = 11 };
enum { GRAPH_NODE = 1, GRAPH_INITIALIZER = 5, GRAPH_INPUT = 11, GRAPH_OUTPUT, GRAPH_VALUE_INFO,
       GRAPH_SPARSE = 15 };
enum { NODE_INPUT = 1, NODE_OUTPUT, NODE_NAME, NODE_TYPE, NODE_ATTRIBUTE, NODE_METADATA = 9 };
enum { SPARSE_VALUES = 1, SPARSE_INDICES, SPARSE_DIMS };
enum { ATTRIBUTE_NAME = 1, ATTRIBUTE_FLOAT, ATTRIBUTE_INT, ATTRIBUTE_STRING, ATTRIBUTE_TENSOR,
       ATTRIBUTE_GRAPH, ATTRIBUTE_INTS = 8, ATTRIBUTE_REFERENCE = 21 };
enum { TENSOR_DIMS = 1, TENSOR_TYPE, TENSOR_NAME = 8, TENSOR_RAW, TENSOR_EXTERNAL = 13,
       TENSOR_LOCATION };
enum { FIRST = 1, SECOND }; /* of the messages that have two */
/* clang-format on */

static void
put_varint (GString *out, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    g_string_append_c (out, (char) (number | 0x80));
  g_string_append_c (out, (char) number);
}

static GString *
put_integer (GString *out, guint field, gint64 number)
{
  put_varint (out, field << 3);
  put_varint (out, number);
  return out;
}

static GString *
put_bytes (GString *out, guint field, gconstpointer data, gsize size)
{
  put_varint (out, field << 3 | 2);
  put_varint (out, size);
  return g_string_append_len (out, data, size);
}

static GString *
put_text (GString *out, guint field, const char *text)
{
  return put_bytes (out, field, text, strlen (text));
}

/* Frees @message. */
static GString *
put_message (GString *out, guint field, GString *message)
{
  put_bytes (out, field, message->str, message->len);
  g_string_free (message, TRUE);
  return out;
}

static GString *
begin (void)
{
  return g_string_new (NULL);
}

static SgTensor *
parse (const char *text, SgElementType type)
{
  g_autoptr (GError) error = NULL;
  SgTensor *tensor = sg_tensor_parse (text, type, &error);

  g_assert_no_error (error);
  return tensor;
}

static GString *
parse_hex (const char *hex)
{
  GString *out = begin ();

  for (; *hex != '\0'; hex += 2)
    g_string_append_c (out,
                       (char) (g_ascii_xdigit_value (hex[0]) * 16 + g_ascii_xdigit_value (hex[1])));
  return out;
}

static GString *
make_tensor (const SgTensor *tensor)
{
  GString *out = put_integer (begin (), TENSOR_TYPE, tensor->type);

  for (guint axis = 0; axis < tensor->shape.rank; axis++)
    put_integer (out, TENSOR_DIMS, tensor->shape.dims[axis]);
  return put_bytes (out, TENSOR_RAW, tensor->data, sg_tensor_get_size (tensor));
}

static GString *
make_initializer (char **words)
{
  SgElementType type = sg_element_type_from_name (words[2]);
  gboolean is_listed = g_str_equal (words[0], "const");
  g_autoptr (SgTensor) given = parse (words[3], is_listed ? type : SG_ELEMENT_INT64);
  g_autoptr (SgTensor) zeros = NULL;
  GString *out;
  SgShape shape;

  if (is_listed)
    return make_tensor (given);

  g_assert_true (sg_shape_init (&shape, given->data, given->n_elements, NULL));
  if (g_str_equal (words[0], "zeros"))
    return make_tensor (zeros = sg_tensor_new_filled (type, &shape, SG_FILL_ZEROS, 0, NULL));

  out = put_integer (begin (), TENSOR_TYPE, type);
  for (guint axis = 0; axis < shape.rank; axis++)
    put_integer (out, TENSOR_DIMS, shape.dims[axis]);
  if (g_str_equal (words[0], "raw"))
    return put_message (out, TENSOR_RAW, parse_hex (words[4]));

  put_integer (out, TENSOR_LOCATION, 1);
  put_message (out, TENSOR_EXTERNAL,
               put_text (put_text (begin (), FIRST, "location"), SECOND, words[4]));
  return put_message (out, TENSOR_EXTERNAL,
                      put_text (put_text (begin (), FIRST, "offset"), SECOND, words[5]));
}

static GString *
make_sparse (char **words)
{
  g_autoptr (SgTensor) dims = parse (words[3], SG_ELEMENT_INT64);
  g_autoptr (SgTensor) values = parse (words[4], sg_element_type_from_name (words[2]));
  g_autoptr (SgTensor) indices = parse (words[5], SG_ELEMENT_INT64);
  GString *out =
      put_message (begin (), SPARSE_VALUES, put_text (make_tensor (values), TENSOR_NAME, words[1]));

  for (gint64 i = 0; i < dims->n_elements; i++)
    put_integer (out, SPARSE_DIMS, sg_tensor_get_integer (dims, i));
  return put_message (out, SPARSE_INDICES, make_tensor (indices));
}

static GString *
make_metadata (const char *word)
{
  g_auto (GStrv) parts = g_strsplit (word, "=", 2);
  g_autofree char *value = g_uri_unescape_string (parts[1], NULL);

  return put_text (put_text (begin (), FIRST, parts[0]), SECOND, value);
}

static GString *
make_input (char **words)
{
  g_auto (GStrv) dims = g_strsplit (words[3] != NULL ? words[3] : "", ",", -1);
  GString *type = put_integer (begin (), FIRST, sg_element_type_from_name (words[2]));
  GString *shape = begin ();

  for (char **dim = dims; *dim != NULL; dim++)
    put_message (shape, FIRST,
                 g_ascii_isdigit (**dim)
                     ? put_integer (begin (), FIRST, g_ascii_strtoll (*dim, NULL, 10))
                     : put_text (begin (), SECOND, *dim));

  put_message (type, SECOND, shape);
  return put_message (put_text (begin (), FIRST, words[1]), SECOND,
                      put_message (begin (), FIRST, type));
}

static GString *
make_attribute (const char *word, GBytes *const *subgraphs)
{
  g_auto (GStrv) parts = g_strsplit_set (word, "=:", -1);
  GString *out = put_text (begin (), ATTRIBUTE_NAME, parts[0]);
  g_autoptr (SgTensor) tensor = NULL;
  const char *value = parts[1];

  if (parts[2] != NULL)
    return put_message (out, ATTRIBUTE_TENSOR,
                        make_tensor (tensor = parse (parts[2], sg_element_type_from_name (value))));
  if (g_ascii_isalpha (value[0]))
    return put_text (out, ATTRIBUTE_STRING, value);

  if (value[0] == '@')
    {
      GBytes *graph = subgraphs[g_ascii_digit_value (value[1])];

      return put_bytes (out, ATTRIBUTE_GRAPH, g_bytes_get_data (graph, NULL),
                        g_bytes_get_size (graph));
    }

  if (value[0] == '$')
    return put_text (out, ATTRIBUTE_REFERENCE, value + 1);

  if (strchr (value, '.') != NULL)
    {
      tensor = parse (value, SG_ELEMENT_FLOAT32);
      put_varint (out, ATTRIBUTE_FLOAT << 3 | 5);
      return g_string_append_len (out, tensor->data, sizeof (float));
    }

  tensor = parse (value, SG_ELEMENT_INT64);
  for (gint64 i = 0; i < tensor->n_elements; i++)
    put_integer (out, tensor->shape.rank > 0 ? ATTRIBUTE_INTS : ATTRIBUTE_INT,
                 sg_tensor_get_integer (tensor, i));
  return out;
}

static GString *
make_node (char **words, GBytes *const *subgraphs)
{
  g_auto (GStrv) outputs = g_strsplit (words[0], ",", -1);
  GString *out = put_text (put_text (begin (), NODE_NAME, outputs[0]), NODE_TYPE, words[2]);

  for (char **output = outputs; *output != NULL; output++)
    put_text (out, NODE_OUTPUT, *output);

  for (char **word = words + 3; *word != NULL; word++)
    if (**word == '#')
      put_message (out, NODE_METADATA, make_metadata (*word + 1));
    else if (strchr (*word, '=') != NULL)
      put_message (out, NODE_ATTRIBUTE, make_attribute (*word, subgraphs));
    else
      put_text (out, NODE_INPUT, g_str_equal (*word, "_") ? "" : *word);

  return out;
}

static GString *
make_graph (const char *text, GBytes *const *subgraphs, gint64 *opset)
{
  g_auto (GStrv) lines = g_strsplit (text, ";", -1);
  GString *out = begin ();

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*line), " ", -1);

      if (words[0] == NULL)
        continue;

      if (g_str_equal (words[1], "="))
        put_message (out, GRAPH_NODE, make_node (words, subgraphs));
      else if (g_str_equal (words[0], "opset"))
        *opset = g_ascii_strtoll (words[1], NULL, 10);
      else if (g_str_equal (words[0], "input"))
        put_message (out, GRAPH_INPUT, make_input (words));
      else if (g_str_equal (words[0], "declare"))
        put_message (out, GRAPH_VALUE_INFO, make_input (words));
      else if (g_str_equal (words[0], "sparse"))
        put_message (out, GRAPH_SPARSE, make_sparse (words));
      else if (g_str_equal (words[0], "output"))
        put_message (out, GRAPH_OUTPUT, put_text (begin (), FIRST, words[1]));
      else
        put_message (out, GRAPH_INITIALIZER,
                     put_text (make_initializer (words), TENSOR_NAME, words[1]));
    }

  return out;
}

GBytes *
sg_onnx_text_to_graph (const char *text, GBytes *const *subgraphs)
{
  gint64 opset;

  return g_string_free_to_bytes (make_graph (text, subgraphs, &opset));
}

GBytes *
sg_onnx_text_to_model (const char *text, GBytes *const *subgraphs)
{
  GString *out = put_integer (begin (), MODEL_VERSION, 8);
  gint64 opset = DEFAULT_OPSET;

  put_message (out, MODEL_GRAPH, make_graph (text, subgraphs, &opset));
  put_message (out, MODEL_OPSET, put_integer (begin (), OPSET_VERSION, opset));
  return g_string_free_to_bytes (out);
}

GBytes *
sg_onnx_text_to_function (const char *name, const char *text, GBytes *const *subgraphs)
{
  g_auto (GStrv) lines = g_strsplit (text, ";", -1);
  GString *out = put_text (begin (), FUNCTION_NAME, name);

  put_message (out, FUNCTION_OPSET, put_integer (begin (), OPSET_VERSION, DEFAULT_OPSET));
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*line), " ", -1);

      if (g_str_equal (words[1], "="))
        put_message (out, FUNCTION_NODE, make_node (words, subgraphs));
      else if (g_str_equal (words[0], "default"))
        put_message (out, FUNCTION_DEFAULT, make_attribute (words[1], subgraphs));
      else
        put_text (out, g_str_equal (words[0], "input") ? FUNCTION_INPUT : FUNCTION_OUTPUT,
                  words[1]);
    }

  return g_string_free_to_bytes (put_message (begin (), MODEL_FUNCTION, out));
}

SgGraph *
sg_onnx_text_load (const char *text)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDocument) document = sg_onnx_document_new ("model", NULL, model, NULL, &error);

  g_assert_no_error (error);
  return sg_document_load (document, sg_document_get_graph_entry (document, 0), NULL, NULL);
}
