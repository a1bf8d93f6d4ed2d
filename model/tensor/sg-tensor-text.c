#include "config.h"

#include "model/tensor/sg-tensor-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/sg-number.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define MAX_TEXT_ELEMENTS 64
#define MAX_LABEL_ELEMENTS 6
#define MAX_LABEL_LENGTH 16
#define MAX_QUOTED_LENGTH 40
#define MAX_HALF_DIGITS 5
#define SEPARATORS ", \t\r\n\v\f"

static double
shorten_half (const guint16 *half, double number)
{
  for (int digits = 1; digits < MAX_HALF_DIGITS && isfinite (number); digits++)
    {
      char format[] = { '%', '.', (char) ('0' + digits), 'g', '\0' };
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      double shorter = g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, number), NULL);
      guint16 read_back;

      sg_elements_convert (SG_ELEMENT_FLOAT16, &read_back, SG_ELEMENT_FLOAT64, &shorter, 1);
      if (read_back == *half)
        return shorter;
    }

  return number;
}

static void
append_element (GString *out, const SgTensor *self, gint64 index)
{
  double real = sg_tensor_get_double (self, index);
  gint64 integer = sg_tensor_get_integer (self, index);

  if (self->type == SG_ELEMENT_BOOL)
    g_string_append (out, integer ? "true" : "false");
  else if (self->type == SG_ELEMENT_FLOAT16)
    sg_text_append_float (out, (float) shorten_half (sg_tensor_at (self, index), real));
  else if (self->type == SG_ELEMENT_FLOAT32)
    sg_text_append_float (out, (float) real);
  else if (self->type == SG_ELEMENT_FLOAT64)
    sg_text_append_double (out, real);
  else if (self->type == SG_ELEMENT_UINT64)
    g_string_append_printf (out, "%" G_GUINT64_FORMAT, (guint64) integer);
  else
    g_string_append_printf (out, "%" G_GINT64_FORMAT, integer);
}

char *
sg_tensor_element_to_text (const SgTensor *self, gint64 index)
{
  GString *text = g_string_new (NULL);

  append_element (text, self, index);
  return g_string_free (text, FALSE);
}

char *
sg_tensor_type_to_text (SgElementType type, const SgShape *shape)
{
  g_autofree char *dims = shape->rank > 0 ? sg_shape_to_text (shape) : NULL;

  return g_strconcat (sg_element_type_get_name (type), dims, NULL);
}

char *
sg_tensor_type_to_label (SgElementType type, const SgShape *shape)
{
  SgElementKind kind = sg_element_type_get_kind (type);
  g_autofree char *dims = sg_shape_to_text (shape);

  if (kind == SG_KIND_BOOL || kind == SG_KIND_UNSUPPORTED)
    return sg_tensor_type_to_text (type, shape);

  return g_strdup_printf ("%c%zu%s", kind, 8 * sg_element_type_get_size (type), dims);
}

static void
append_list (GString *out, const SgTensor *self, guint axis, gint64 *next, gint64 end)
{
  if (axis == self->shape.rank)
    {
      append_element (out, self, (*next)++);
      return;
    }

  g_string_append_c (out, '[');
  for (gint64 i = 0; i < self->shape.dims[axis]; i++)
    {
      if (i > 0)
        g_string_append (out, ", ");
      if (*next >= end)
        {
          g_string_append (out, "…");
          break;
        }
      append_list (out, self, axis + 1, next, end);
    }
  g_string_append_c (out, ']');
}

char *
sg_tensor_elements_to_text (const SgTensor *self, gint64 max_elements)
{
  GString *text;
  gint64 next = 0;

  if (self->n_elements == 0)
    return g_strdup ("[]");

  text = g_string_new (NULL);
  append_list (text, self, 0, &next, max_elements);
  return g_string_free (text, FALSE);
}

char *
sg_tensor_to_text (const SgTensor *self)
{
  return sg_tensor_to_text_as (self, self->type);
}

char *
sg_tensor_to_text_as (const SgTensor *self, SgElementType type)
{
  g_autofree char *elements = sg_tensor_elements_to_text (self, MAX_TEXT_ELEMENTS);
  g_autofree char *form = sg_tensor_type_to_text (type, &self->shape);

  return self->shape.rank == 0 ? g_steal_pointer (&elements)
                               : g_strjoin (" ", form, elements, NULL);
}

char *
sg_tensor_to_label (const SgTensor *self)
{
  return sg_tensor_to_label_as (self, self->type);
}

char *
sg_tensor_to_label_as (const SgTensor *self, SgElementType type)
{
  if (self->shape.rank <= 1 && self->n_elements <= MAX_LABEL_ELEMENTS)
    {
      g_autofree char *elements = sg_tensor_elements_to_text (self, MAX_LABEL_ELEMENTS);

      if (self->shape.rank == 0 || strlen (elements) <= MAX_LABEL_LENGTH)
        return g_steal_pointer (&elements);
    }

  return sg_tensor_type_to_label (type, &self->shape);
}

typedef struct
{
  const char *next;
  SgElementType type;
  GArray *elements; /* of the wide type */
  SgShape shape;    /* -1 where no list has ended yet */
} Parser;

static gboolean
parse_real (const char *word, SgElementType type, double *real)
{
  SgNumber number;
  SgWide narrow;
  double rounded;

  if (!sg_number_parse (word, &number))
    return FALSE;

  *real = number.real;
  sg_elements_convert (type, &narrow, SG_ELEMENT_FLOAT64, real, 1);
  sg_elements_convert (SG_ELEMENT_FLOAT64, &rounded, type, &narrow, 1);

  /* Infinity has to be asked for by name. */
  return !isinf (rounded) || strpbrk (word, "iI") != NULL;
}

static gboolean
parse_natural (const char *word, guint64 max, guint64 *natural)
{
  SgNumber number;

  if (!sg_number_parse (word, &number) || !number.is_integer || number.real < 0)
    return FALSE;

  *natural = number.magnitude;
  return number.magnitude <= max;
}

static gboolean
parse_word (const char *word, SgElementType type, SgWide *element)
{
  SgWide least = sg_element_type_get_limit (type, FALSE);
  SgWide greatest = sg_element_type_get_limit (type, TRUE);

  switch (sg_element_type_get_kind (type))
    {
    case SG_KIND_FLOAT:
      return parse_real (word, type, &element->real);
    case SG_KIND_SIGNED:
      return sg_number_parse_integer (word, least.integer, greatest.integer, &element->integer,
                                      NULL);
    case SG_KIND_UNSIGNED:
      return parse_natural (word, greatest.natural, &element->natural);
    default:
      element->integer = g_ascii_strcasecmp (word, "true") == 0 || g_str_equal (word, "1");
      return element->integer || g_ascii_strcasecmp (word, "false") == 0 || g_str_equal (word, "0");
    }
}

static gboolean
fail_on_brackets (GError **error)
{
  g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID,
                       _ ("The brackets must pair up, and lists side by side must be alike"));
  return FALSE;
}

static gboolean
parse_element (Parser *self, GError **error)
{
  gsize length = strcspn (self->next, SEPARATORS "[]");
  g_autofree char *word = g_strndup (self->next, length);
  g_autofree char *quoted = NULL;
  SgWide element;

  if (length == 0)
    return fail_on_brackets (error);

  if (!parse_word (word, self->type, &element))
    {
      quoted = sg_text_to_line (word, MAX_QUOTED_LENGTH);
      /* Translators: the placeholders are what the user typed and a type such as “int32”. */
      g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” is not a value of type %s"), quoted,
                   sg_element_type_get_name (self->type));
      return FALSE;
    }

  self->next += length;
  g_array_append_val (self->elements, element);
  return TRUE;
}

static char
peek (Parser *self)
{
  self->next += strspn (self->next, SEPARATORS);
  return *self->next;
}

static gboolean
parse_item (Parser *self, guint axis, GError **error)
{
  gint64 length = 0;

  if (axis == self->shape.rank)
    return parse_element (self, error);
  if (peek (self) != '[')
    return fail_on_brackets (error);

  for (self->next++; peek (self) != ']'; length++)
    if (!parse_item (self, axis + 1, error))
      return FALSE;
  self->next++;

  if (self->shape.dims[axis] >= 0 && self->shape.dims[axis] != length)
    return fail_on_brackets (error);
  self->shape.dims[axis] = length;
  return TRUE;
}

/* Gives a bare list its brackets, and turns typographic signs and blanks into plain ones. */
static char *
normalize (const char *typed)
{
  g_autofree char *trimmed = sg_text_trim (typed);
  g_autofree char *composed = g_utf8_normalize (trimmed, -1, G_NORMALIZE_NFKC);
  GString *text = g_string_new (composed);

  g_string_replace (text, "−", "-", 0);
  if (text->str[0] != '[' && strpbrk (text->str, SEPARATORS) != NULL)
    g_string_append_c (g_string_prepend_c (text, '['), ']');
  return g_string_free (text, FALSE);
}

SgTensor *
sg_tensor_parse (const char *typed, SgElementType type, GError **error)
{
  g_autoptr (GArray) elements = g_array_sized_new (FALSE, FALSE, sizeof (SgWide), 1);
  g_autofree char *text = normalize (typed);
  Parser parser = { text, type, elements };
  SgTensor *self;

  if (!sg_element_type_check (type, error))
    return NULL;

  if (text[0] == '\0')
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID, _ ("A number or a list is needed"));
      return NULL;
    }

  for (; peek (&parser) == '[' && parser.shape.rank < SG_MAX_RANK; parser.next++)
    parser.shape.dims[parser.shape.rank++] = -1;

  parser.next = text;
  if (!parse_item (&parser, 0, error) || (peek (&parser) != '\0' && !fail_on_brackets (error)))
    return NULL;

  self = sg_tensor_new (type, &parser.shape, error);
  if (self != NULL)
    sg_elements_convert (type, self->data, sg_element_type_widen (type), elements->data,
                         elements->len);
  return self;
}
