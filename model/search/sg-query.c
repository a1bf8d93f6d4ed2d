#include "config.h"

#include "model/search/sg-query-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/sg-number.h"
#include "util/sg-error.h"

/* A recursive descent over
 *
 *   either  = all { "or" all }
 *   all     = unary { ["and"] unary }
 *   unary   = "not" unary | "(" either ")" | KEY OPERATOR word | KEY ":" word | word
 *
 * Node names are full of punctuation, as in “C(1)”, “Point.<init>” and “==”, so a character is
 * syntax only where it could not be part of such a name. */

typedef struct
{
  const char *text;
  const guint *columns; /* by character of @text: where it was typed */
  const char *next;
  GPtrArray *terms;
  guint depth;
  SgTextSpan fault;
  GError **error;
} Parser;

typedef struct
{
  const char *symbol;
  SgTermKind kind;
  gboolean is_negated;
  gboolean is_alias; /* its end could also be a name or begin one, as in “name=<init>” */
} Operator;

static const Operator operators[] = {
  { "===", SG_TERM_EQUALS, FALSE, TRUE },
  { "!==", SG_TERM_EQUALS, TRUE, TRUE },
  { "=<", SG_TERM_AT_MOST, FALSE, TRUE },
  { "=>", SG_TERM_AT_LEAST, FALSE, TRUE },
  { "==", SG_TERM_EQUALS },
  { "=~", SG_TERM_MATCHES },
  { "~=", SG_TERM_MATCHES },
  { "!=", SG_TERM_EQUALS, TRUE },
  { "<>", SG_TERM_EQUALS, TRUE },
  { "!~", SG_TERM_MATCHES, TRUE },
  { "<=", SG_TERM_AT_MOST },
  { ">=", SG_TERM_AT_LEAST },
  { "=", SG_TERM_EQUALS },
  { "~", SG_TERM_MATCHES },
  { "<", SG_TERM_LESS },
  { ">", SG_TERM_GREATER },
};

static const Operator colon = { ":", SG_TERM_EQUALS };

static const char *const field_keys[] = {
  [SG_FIELD_ANY] = "any",
  [SG_FIELD_ID] = "id",
  [SG_FIELD_NAME] = "name",
  [SG_FIELD_CLASS] = "class",
  [SG_FIELD_BLOCK] = "block",
  [SG_FIELD_CATEGORY] = "category",
  [SG_FIELD_METHOD] = "method",
  [SG_FIELD_FILE] = "file",
  [SG_FIELD_LINE] = "line",
  [SG_FIELD_SOURCE] = "source",
  [SG_FIELD_LOOP] = "loop",
  [SG_FIELD_LOOP_DEPTH] = "loop_depth",
  [SG_FIELD_FREQUENCY] = "frequency",
};

static SgTerm *parse_either (Parser *self);

G_GNUC_PRINTF (4, 5)
static gpointer
fail (Parser *self, const char *start, const char *end, const char *format, ...)
{
  g_autofree char *reason = NULL;
  va_list args;

  va_start (args, format);
  reason = g_strdup_vprintf (format, args);
  va_end (args);

  self->fault.start = self->columns[g_utf8_pointer_to_offset (self->text, start)];
  self->fault.end = self->columns[g_utf8_pointer_to_offset (self->text, end)];
  /* Translators: a position in a search query, counted from 1, and what is wrong there. */
  g_set_error (self->error, SG_ERROR, SG_ERROR_INVALID, _ ("Column %u: %s"), self->fault.start + 1,
               reason);
  return NULL;
}

static void
free_term (gpointer data)
{
  SgTerm *term = data;

  g_free (term->key);
  g_free (term->text);
  g_clear_pointer (&term->regex, g_regex_unref);
  g_free (term);
}

static SgTerm *
add_term (Parser *self, SgTermKind kind, const SgTerm *operands)
{
  SgTerm *term = g_new0 (SgTerm, 1);

  term->kind = kind;
  term->operands = operands;
  g_ptr_array_add (self->terms, term);
  return term;
}

static const char *
skip_blanks (const char *position)
{
  return position + strspn (position, " ");
}

static gboolean
ends_word (const char *position)
{
  return *position == '\0' || *position == ')' || *position == ' ';
}

/* The length of the connective that comes next, spelt as @word or as @symbol, or 0. */
static gsize
peek_connective (Parser *self, const char *word, const char *symbol)
{
  gsize length = strlen (word);

  self->next = skip_blanks (self->next);
  if (g_ascii_strncasecmp (self->next, word, length) == 0 &&
      (ends_word (self->next + length) || self->next[length] == '('))
    return length;

  return g_str_has_prefix (self->next, symbol) ? strlen (symbol) : 0;
}

/* The same after a term, where half the symbol will do. Elsewhere, “&” and “|” are nodes’ names. */
static gsize
peek_joiner (Parser *self, const char *word, const char *symbol)
{
  gsize length = peek_connective (self, word, symbol);
  const char *p = self->next;

  return length == 0 && p[0] == *symbol && p[1] == ' ' && !ends_word (skip_blanks (p + 1)) ? 1
                                                                                           : length;
}

/* Passes over a connective, which must have something to apply to. */
static gboolean
take_connective (Parser *self, gsize length)
{
  const char *start = self->next;

  self->next = skip_blanks (start + length);
  if (!ends_word (self->next))
    return TRUE;

  /* Translators: the placeholder is a word such as “and”. */
  fail (self, start, start + length, _ ("a term must follow “%.*s”"), (int) length, start);
  return FALSE;
}

static char *
read_quoted (Parser *self)
{
  g_autoptr (GString) word = g_string_new (NULL);
  const char *quote = self->next;
  const char *p;

  /* Other backslashes are kept, for patterns. */
  for (p = quote + 1; *p != *quote; p++)
    {
      if (*p == '\0')
        return fail (self, quote, p, _ ("this quotation mark is never closed"));
      if (p[0] == '\\' && p[1] == *quote)
        p++;
      else if (p[0] == '\\' && p[1] == '\\')
        g_string_append_c (word, *p++);
      g_string_append_c (word, *p);
    }

  self->next = p + 1;
  return g_string_free (g_steal_pointer (&word), FALSE);
}

static gboolean
is_quote (char c)
{
  return c == '"' || c == '\'';
}

/* A word runs to the next blank, or to a closing parenthesis that it did not open. */
static char *
read_word (Parser *self)
{
  const char *start = self->next;
  const char *p;
  guint n_open = 0;

  if (is_quote (*start))
    return read_quoted (self);

  for (p = start; !ends_word (p) || (*p == ')' && n_open > 0); p = g_utf8_next_char (p))
    {
      if (p[0] == '\\' && (p[1] == '(' || p[1] == ')'))
        p++;
      else if (*p == '(')
        n_open++;
      else if (*p == ')')
        n_open--;
    }

  self->next = p;
  return g_strndup (start, p - start);
}

/* A word such as “Infinity” is matched as text. */
SgValue
sg_query_read_number (const char *text)
{
  return g_ascii_isalpha (*text) ? (SgValue){ SG_VALUE_NULL } : sg_number_parse_value (text);
}

static gboolean
suits_alias (const Operator *op, const char *value)
{
  return op->kind == SG_TERM_EQUALS ? g_ascii_isalnum (*value) || is_quote (*value)
                                    : g_ascii_isdigit (*value);
}

static const Operator *
find_operator (const char *position)
{
  for (const Operator *op = operators; op < operators + G_N_ELEMENTS (operators); op++)
    if (g_str_has_prefix (position, op->symbol) &&
        (!op->is_alias || suits_alias (op, skip_blanks (position + strlen (op->symbol)))))
      return op;

  return NULL;
}

static SgField
find_field (const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS (field_keys); i++)
    if (field_keys[i] != NULL && g_ascii_strcasecmp (field_keys[i], key) == 0)
      return i;

  return SG_FIELD_PROPERTY;
}

static gboolean
is_key (const char *start, const char *end)
{
  if (start == end || g_ascii_isdigit (*start) || end[-1] == '.')
    return FALSE;

  for (const char *p = start; p < end; p = g_utf8_next_char (p))
    if (!g_unichar_isalnum (g_utf8_get_char (p)) && strchr ("_.$-", *p) == NULL)
      return FALSE;

  return TRUE;
}

/* Reads a key if an operator follows it, and stops at that operator. */
static char *
read_key (Parser *self)
{
  const char *start = self->next;
  const char *end = start;

  while (!ends_word (end) && strchr (SG_QUERY_OPERATOR_CHARACTERS, *end) == NULL)
    end = g_utf8_next_char (end);

  if (!is_key (start, end) || find_operator (skip_blanks (end)) == NULL)
    return NULL;

  self->next = skip_blanks (end);
  return g_strndup (start, end - start);
}

static SgTerm *
add_test (Parser *self, SgTermKind kind, SgField field, const char *value)
{
  SgTerm *term = add_term (self, kind, NULL);

  term->field = field;
  term->text = g_utf8_casefold (value, -1);
  term->number = sg_query_read_number (value);
  return term;
}

/* Habits from other languages, which would silently find nothing. The value was just read. */
static gboolean
check_bare_value (Parser *self, const char *key, const char *start)
{
  const char *last = self->next - 1, *wildcard = start + strcspn (start, "*?|,");

  if (last > start && *last == ',')
    fail (self, last, self->next,
          _ ("join terms with “and” or “or”, or quote a value that ends in a comma"));
  else if (find_field (key) == SG_FIELD_CLASS && wildcard < self->next)
    fail (
        self, wildcard, wildcard + 1,
        _ ("this needs a whole name; for a part or a choice write class~Load or class~^(If|Loop)"));
  else
    return TRUE;

  return FALSE;
}

static SgTerm *
parse_comparison (Parser *self, const char *key, const Operator *op)
{
  const char *symbol = self->next;
  const char *symbol_end = symbol + strlen (op->symbol);
  const char *start = skip_blanks (symbol_end);
  g_autoptr (GError) error = NULL;
  g_autofree char *value = NULL;
  SgTerm *term;

  if (ends_word (start))
    /* Translators: %s is an operator such as “=”. */
    return fail (self, symbol, symbol_end, _ ("a value must follow “%s”"), op->symbol);

  self->next = start;
  value = read_word (self);
  if (value == NULL)
    return NULL;

  if (op->kind != SG_TERM_MATCHES && !is_quote (*start) && !check_bare_value (self, key, start))
    return NULL;

  term = add_test (self, op->kind, find_field (key), value);
  term->key = g_strdup (key);

  if (op->kind == SG_TERM_MATCHES)
    {
      term->regex = g_regex_new (value, G_REGEX_CASELESS, 0, &error);
      if (term->regex == NULL)
        return fail (self, start, self->next, "%s", error->message);
    }
  else if (op->kind != SG_TERM_EQUALS && term->number.kind == SG_VALUE_NULL)
    {
      /* Translators: an operator such as “>”, and what the user typed after it. */
      return fail (self, start, self->next, _ ("“%s” needs a number, not “%s”"), op->symbol, value);
    }

  return op->is_negated ? add_term (self, SG_TERM_NOT, term) : term;
}

/* The colon after a key that starts at @start, or NULL. A double one is part of a name. */
static const char *
find_colon (const char *start)
{
  const char *end = start + strcspn (start, ": )");
  const char *mark = skip_blanks (end);

  return is_key (start, end) && mark[0] == ':' && mark[1] != ':' ? mark : NULL;
}

/* “stamp: i32” as the inspector shows it, “class:If” and “line:>3”. The colon comes next. */
static SgTerm *
parse_after_colon (Parser *self, const char *key)
{
  const char *value = skip_blanks (self->next + 1);
  const Operator *op = find_operator (value);

  /* As in “method:<init>”. */
  if (op == NULL || (op->kind == SG_TERM_LESS && g_ascii_isalpha (value[1])))
    return parse_comparison (self, key, &colon);

  self->next = value;
  return parse_comparison (self, key, op);
}

/* Names have colons too, as in “input:0”, so the text is sought as well. */
static SgTerm *
parse_colon_term (Parser *self, const char *mark)
{
  const char *start = self->next;
  g_autofree char *key = g_strchomp (g_strndup (start, mark - start));
  g_autofree char *text = NULL;
  SgTerm *term;

  self->next = mark;
  term = parse_after_colon (self, key);
  if (term == NULL)
    return NULL;

  text = g_strndup (start, self->next - start);
  term->next = add_test (self, SG_TERM_CONTAINS, SG_FIELD_LABEL, text);
  return add_term (self, SG_TERM_OR, term);
}

/* As when a query is copied from a command line. */
static gboolean
is_quoted_query (const Parser *self, const char *start, const char *word)
{
  g_autofree char *key = g_strndup (word, strcspn (word, " " SG_QUERY_OPERATOR_CHARACTERS));

  return start == skip_blanks (self->text) && *skip_blanks (self->next) == '\0' &&
         find_field (key) != SG_FIELD_PROPERTY &&
         find_operator (skip_blanks (word + strlen (key))) != NULL;
}

/* Anything but plain digits may also be part of a name, as in “conv1_2” or “Node[0x7f82]”. */
static SgTerm *
add_id_test (Parser *self, const char *word)
{
  SgTerm *term = add_test (self, SG_TERM_EQUALS, SG_FIELD_ID, word);

  if (word[strspn (word, "0123456789")] == '\0')
    return term;

  term->next = add_test (self, SG_TERM_CONTAINS, SG_FIELD_LABEL, word);
  return add_term (self, SG_TERM_OR, term);
}

static SgTerm *
parse_term (Parser *self)
{
  const char *start = self->next;
  const char *mark = find_colon (start);
  g_autofree char *word = read_key (self);

  if (word != NULL)
    return parse_comparison (self, word, find_operator (self->next));

  if (mark != NULL && !ends_word (skip_blanks (mark + 1)))
    return parse_colon_term (self, mark);

  word = read_word (self);
  if (word == NULL)
    return NULL;

  if (is_quote (*start) && find_operator (self->next) != NULL)
    return parse_comparison (self, word, find_operator (self->next));

  if (is_quote (*start) && *self->next == ':')
    return parse_after_colon (self, word);

  if (is_quote (*start) && is_quoted_query (self, start, word))
    return fail (self, start, self->next, _ ("leave out the quotation marks around the query"));

  if ((*start == '=' || *start == '~') && word[strspn (word, SG_QUERY_OPERATOR_CHARACTERS)] != '\0')
    /* Translators: %c is an operator such as “=”. */
    return fail (self, start, start + 1, _ ("a property name must come before “%c”"), *start);

  if (g_ascii_isdigit (*start) && sg_query_read_number (word).kind == SG_VALUE_INTEGER)
    return add_id_test (self, word);

  return add_test (self, SG_TERM_CONTAINS, SG_FIELD_LABEL, word);
}

static SgTerm *
parse_group (Parser *self)
{
  const char *open = self->next;
  SgTerm *term;

  if (!take_connective (self, 1) || (term = parse_either (self)) == NULL)
    return NULL;

  if (*self->next != ')')
    return fail (self, open, open + 1, _ ("this parenthesis is never closed"));

  self->next++;
  return term;
}

static SgTerm *
parse_unary (Parser *self)
{
  gsize misplaced = peek_connective (self, "and", "&&") + peek_connective (self, "or", "||");
  gsize negation = peek_connective (self, "not", "!");
  const char *start = self->next;
  SgTerm *term = NULL;

  if (misplaced > 0)
    /* Translators: the placeholder is a word such as “and”. */
    return fail (self, start, start + misplaced, _ ("a term must come before “%.*s”"),
                 (int) misplaced, start);

  if (self->depth > SG_QUERY_MAX_DEPTH)
    return fail (self, start, g_utf8_next_char (start), _ ("the query is nested too deeply"));

  if (*start == '-' && !ends_word (start + 1) && !g_ascii_isdigit (start[1]))
    negation = 1;

  self->depth++;
  if (negation == 0)
    term = *start == '(' ? parse_group (self) : parse_term (self);
  else if (take_connective (self, negation) && (term = parse_unary (self)) != NULL)
    term = add_term (self, SG_TERM_NOT, term);
  self->depth--;

  return term;
}

static SgTerm *
parse_all (Parser *self)
{
  SgTerm *first = parse_unary (self);

  for (SgTerm *last = first, *term; last != NULL; last = term)
    {
      gsize length = peek_joiner (self, "and", "&&");

      if (ends_word (self->next) || peek_joiner (self, "or", "||") > 0)
        return last == first ? first : add_term (self, SG_TERM_AND, first);

      if (length > 0 && !take_connective (self, length))
        return NULL;

      last->next = term = parse_unary (self);
    }

  return NULL;
}

static SgTerm *
parse_either (Parser *self)
{
  SgTerm *first = parse_all (self);

  for (SgTerm *last = first, *term; last != NULL; last = term)
    {
      gsize length = peek_joiner (self, "or", "||");

      if (length == 0)
        return last == first ? first : add_term (self, SG_TERM_OR, first);

      if (!take_connective (self, length))
        return NULL;

      last->next = term = parse_all (self);
    }

  return NULL;
}

static SgTerm *
parse_query (Parser *self)
{
  gsize length = strlen (self->text);
  SgTerm *root = NULL;

  if (length > SG_QUERY_MAX_LENGTH)
    return fail (self, self->text, self->text + length, _ ("the query is too long"));

  self->next = skip_blanks (self->text);
  if (*self->next == '\0')
    return fail (self, self->text, self->next, _ ("the query is empty"));

  if (*self->next != ')' && (root = parse_either (self)) == NULL)
    return NULL;

  if (*self->next == ')')
    return fail (self, self->next, self->next + 1, _ ("this parenthesis was never opened"));

  return root;
}

SgQuery *
sg_query_parse (const char *typed, SgTextSpan *fault, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *text = sg_query_tidy (valid, columns);
  g_autoptr (SgQuery) self = g_atomic_rc_box_new0 (SgQuery);
  Parser parser = { .text = text, .columns = (const guint *) columns->data, .error = error };

  self->terms = parser.terms = g_ptr_array_new_with_free_func (free_term);
  self->root = parse_query (&parser);
  if (fault != NULL)
    *fault = parser.fault;

  return self->root != NULL ? g_steal_pointer (&self) : NULL;
}

SgQuery *
sg_query_ref (SgQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_query_clear (gpointer data)
{
  SgQuery *self = data;

  g_ptr_array_unref (self->terms);
}

void
sg_query_unref (SgQuery *self)
{
  g_atomic_rc_box_release_full (self, sg_query_clear);
}
