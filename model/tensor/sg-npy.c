#include "config.h"

#include "model/tensor/sg-npy.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/tensor/sg-walk.h"
#include "util/sg-atomic-file.h"
#include "util/sg-error.h"

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE 6
#define LENGTH_OFFSET 8
#define NEWEST_VERSION 3
#define MAX_HEADER_SIZE 10000
#define DATA_ALIGNMENT 64

typedef struct
{
  SgElementType type;
  SgShape shape;
  int byte_order;
  gboolean is_column_major;
} Header;

gboolean
sg_npy_sniff (const guint8 *data, gsize size)
{
  return size >= MAGIC_SIZE && memcmp (data, MAGIC, MAGIC_SIZE) == 0;
}

/* The header is a Python dictionary. Returns what the group in @value_pattern matches. */
static char *
find_entry (const char *header, const char *key, const char *value_pattern)
{
  g_autofree char *pattern = g_strdup_printf ("['\"]%s['\"]\\s*:\\s*%s", key, value_pattern);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, header, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static gboolean
parse_type (Header *self, const char *descr, GError **error)
{
  if (strlen (descr) == 3 && strchr ("<>|=", descr[0]) != NULL)
    self->type = sg_element_type_from_kind (descr[1], g_ascii_digit_value (descr[2]));

  if (self->type == SG_ELEMENT_UNKNOWN)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                   /* Translators: %s is a type such as “<c8”. */
                   _ ("The NumPy type “%s” is not supported"), descr);
      return FALSE;
    }

  self->byte_order = descr[0] == '>' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
  return TRUE;
}

static gboolean
parse_shape (Header *self, const char *tuple, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (tuple, ", L", -1);
  g_autofree gint64 *dims = g_new (gint64, g_strv_length (words));
  gsize rank = 0;

  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] != '\0')
      dims[rank++] = g_ascii_strtoll (words[i], NULL, 10);

  return sg_shape_init (&self->shape, dims, rank, error);
}

static gboolean
parse_header (Header *self, const char *text, GError **error)
{
  g_autofree char *descr = find_entry (text, "descr", "['\"]?(\\[|[<>|=\\w]{1,16})");
  g_autofree char *order = find_entry (text, "fortran_order", "(True|False)");
  g_autofree char *tuple = find_entry (text, "shape", "\\(([0-9, L]*)\\)");

  if (descr == NULL || order == NULL || tuple == NULL)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED, _ ("The NumPy header is damaged"));
      return FALSE;
    }

  self->is_column_major = g_str_equal (order, "True");
  return parse_type (self, descr, error) && parse_shape (self, tuple, error);
}

static SgTensor *
to_row_major (const SgTensor *stored, GError **error)
{
  SgTensor *tensor = sg_tensor_new (stored->type, &stored->shape, error);
  SgWalk walk = { 0 };

  if (tensor == NULL)
    return NULL;

  for (guint axis = 0; axis < stored->shape.rank; axis++)
    sg_walk_add_stride (&walk, stored->shape.dims[axis], sg_shape_count (&stored->shape, 0, axis));
  sg_walk_copy (&walk, tensor->data, stored->data, sg_element_type_get_size (stored->type));
  return tensor;
}

/* Returns the header's text, and where the data begins. */
static char *
read_header (const guint8 *tainted, gsize size, gsize *data_offset, GError **error)
{
  guint version = size > MAGIC_SIZE ? tainted[MAGIC_SIZE] : 1;
  gsize start = LENGTH_OFFSET + (version == 1 ? 2 : 4);
  guint32 length = 0;

  if (size >= start)
    memcpy (&length, tainted + LENGTH_OFFSET, start - LENGTH_OFFSET);
  length = GUINT32_FROM_LE (length);

  if (version == 0 || version > NEWEST_VERSION)
    {
      /* Translators: %u is a version number. */
      g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                   _ ("Version %u of the NumPy format is not supported"), version);
      return NULL;
    }

  if (size < start || length > size - start)
    {
      /* Translators: %zu is a position in the file. */
      g_set_error (error, SG_ERROR, SG_ERROR_TRUNCATED,
                   _ ("The file ends inside its header, at byte %zu"), size);
      return NULL;
    }

  *data_offset = start + length;
  return g_strndup ((const char *) tainted + start, MIN (length, MAX_HEADER_SIZE));
}

SgTensor *
sg_npy_parse (const guint8 *tainted, gsize size, GError **error)
{
  g_autoptr (SgTensor) tensor = NULL;
  Header header = { 0 };
  gsize offset = 0;
  g_autofree char *text = read_header (tainted, size, &offset, error);

  if (text == NULL || !parse_header (&header, text, error))
    return NULL;

  tensor = sg_tensor_new_from_data (header.type, &header.shape, tainted + offset, size - offset,
                                    header.byte_order, error);
  if (tensor != NULL && header.is_column_major)
    return to_row_major (tensor, error);
  return g_steal_pointer (&tensor);
}

static void
write_header (const SgTensor *tensor, FILE *stream)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize element_size = sg_element_type_get_size (tensor->type);
  char byte_order = G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>';
  guint16 length;

  g_string_printf (text, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                   element_size == 1 ? '|' : byte_order, sg_element_type_get_kind (tensor->type),
                   element_size);
  for (guint axis = 0; axis < tensor->shape.rank; axis++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, axis > 0 ? ", " : "",
                            tensor->shape.dims[axis]);
  g_string_append (text, tensor->shape.rank == 1 ? ",), }" : "), }");
  while ((LENGTH_OFFSET + sizeof length + text->len + 1) % DATA_ALIGNMENT != 0)
    g_string_append_c (text, ' ');
  g_string_append_c (text, '\n');

  length = GUINT16_TO_LE (text->len);
  fwrite (MAGIC "\1\0", 1, LENGTH_OFFSET, stream);
  fwrite (&length, sizeof length, 1, stream);
  fputs (text->str, stream);
}

gboolean
sg_npy_save (const SgTensor *tensor, const char *path, GError **error)
{
  g_autoptr (SgAtomicFile) file = sg_atomic_file_new (path, error);

  if (file == NULL)
    return FALSE;

  write_header (tensor, sg_atomic_file_get_stream (file));
  fwrite (tensor->data, 1, sg_tensor_get_size (tensor), sg_atomic_file_get_stream (file));
  return sg_atomic_file_commit (file, error);
}
