/* Source positions. A node lists the bytecode index of each frame, and in newer dumps its line and
 * its method's short name; the group's tree of inlined methods has the full names and the code. */

#include "config.h"

#include "parser/c2/sg-c2-private.h"

#define MAX_FRAMES 256
#define MAX_NAME_LENGTH 1024

typedef struct
{
  SgSymbol symbol;
  const char *file;
} Method;

struct _SgC2Methods
{
  SgArena *arena;
  GHashTable *callees; /* by caller and index, with a short name and without */
  GHashTable *frames;
  GHashTable *stacks; /* by the texts that they were read from, which stand once in the arena */
};

/* From “static jint a.B$C.f(jint)”, or “B$C::f”. The source file is a guess. */
static Method *
make_method (SgC2Methods *self, const char *declaration)
{
  g_autofree char *text =
      g_utf8_make_valid (declaration, (gssize) strnlen (declaration, MAX_NAME_LENGTH));
  g_auto (GStrv) halves = g_strsplit (text, "::", 2);
  g_autofree char *dotted = g_strjoinv (".", halves);
  Method *method = sg_arena_new0 (self->arena, Method, 1);
  gsize end = strcspn (dotted, "("), start = end;
  const char *name, *holder, *dot;

  while (start > 0 && dotted[start - 1] != ' ')
    start--;

  name = holder = sg_arena_add_text (self->arena, dotted + start, end - start);
  dot = strrchr (name, '.');
  for (const char *c = name; dot != NULL && c < dot; c++)
    if (*c == '.')
      holder = c + 1;

  method->symbol = (SgSymbol){
    { sg_arena_strdup (self->arena, dotted + start), name, dot != NULL ? dot + 1 : name },
    .is_static = g_str_has_prefix (dotted, "static "),
  };
  method->file = sg_arena_printf (self->arena, "%.*s.java", (int) strcspn (holder, "$."), holder);
  return method;
}

static char *
make_callee_key (const Method *caller, int bci, const char *short_name)
{
  return g_strdup_printf ("%p %d %.*s", (gpointer) caller, caller != NULL ? bci : -1,
                          MAX_NAME_LENGTH, short_name + strspn (short_name, " "));
}

static int
read_number (const char *text)
{
  gint64 number = -1;

  g_ascii_string_to_signed (text, 10, -1, G_MAXINT, &number, NULL);
  return (int) number;
}

static SgC2Wish
enter_cb (gpointer user_data, SgC2Element *element)
{
  SgC2Methods *self = user_data;
  const Method *caller = element->parent->data;
  int bci;

  element->data = element->parent->data;
  if (element->kind != SG_C2_METHOD)
    return element->kind == SG_C2_BYTECODES ? SG_C2_KEEP_TEXT : SG_C2_DESCEND;

  bci = read_number (sg_c2_element_get (element, "bci", ""));
  element->data = make_method (self, sg_c2_element_get (element, "name", ""));
  g_hash_table_insert (self->callees, make_callee_key (caller, bci, ""), element->data);
  g_hash_table_insert (self->callees,
                       make_callee_key (caller, bci, sg_c2_element_get (element, "shortName", "")),
                       element->data);
  return SG_C2_DESCEND;
}

/* A method's code is the text of its listing. */
static void
leave_cb (gpointer user_data, SgC2Element *element)
{
  SgC2Methods *self = user_data;
  Method *method = element->data;

  if (element->kind != SG_C2_BYTECODES)
    return;

  method->symbol.code = (const guint8 *) sg_arena_strdup (self->arena, element->text);
  method->symbol.code_size = strlen (element->text);
}

SgC2Methods *
sg_c2_methods_new (SgReader *reader, SgC2Span span, SgArena *arena)
{
  SgC2Methods *self = g_new0 (SgC2Methods, 1);

  self->arena = arena;
  self->callees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->stacks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  sg_c2_xml_walk (reader, span, SG_C2_GROUP, &(SgC2Visitor){ enter_cb, leave_cb }, self);
  return self;
}

void
sg_c2_methods_free (SgC2Methods *self)
{
  g_hash_table_unref (self->callees);
  g_hash_table_unref (self->frames);
  g_hash_table_unref (self->stacks);
  g_free (self);
}

/* The tree lacks what was inlined after it was written, and all while the method is parsed. */
static const Method *
find_callee (SgC2Methods *self, const SgSourcePosition *call, const char *short_name)
{
  g_autofree char *key =
      call != NULL ? make_callee_key ((const Method *) call->method, call->bci, short_name)
                   : make_callee_key (NULL, -1, short_name);
  Method *method = g_hash_table_lookup (self->callees, key);

  if (method == NULL)
    {
      method = make_method (self, *short_name != '\0' ? short_name : "?");
      g_hash_table_insert (self->callees, g_steal_pointer (&key), method);
    }

  return method;
}

static const SgSourcePosition *
intern_frame (SgC2Methods *self,
              const SgSourcePosition *caller,
              const Method *method,
              int bci,
              int line)
{
  g_autofree char *key =
      g_strdup_printf ("%p %p %d %d", (gpointer) caller, (gpointer) method, bci, line);
  SgSourcePosition *frame = g_hash_table_lookup (self->frames, key);
  SgSourceLocation location = { method->file, "Java", line, -1, -1, .is_host = TRUE };

  if (frame != NULL)
    return frame;

  frame = sg_arena_new0 (self->arena, SgSourcePosition, 1);
  *frame = (SgSourcePosition){ &method->symbol, bci, line > 0,
                               sg_arena_memdup (self->arena, &location, sizeof location), caller };
  g_hash_table_insert (self->frames, g_steal_pointer (&key), frame);
  return frame;
}

/* Each list has the innermost frame first. @jvms is “B::g @ bci:2 (line 7) A::f @ bci:11 (line 9)”.
 */
static const SgSourcePosition *
read_stack (SgC2Methods *self, const char *bci_list, const char *line_list, const char *jvms)
{
  g_auto (GStrv) bcis = g_strsplit (bci_list, " ", MAX_FRAMES + 1);
  g_auto (GStrv) lines = g_strsplit (line_list, " ", MAX_FRAMES + 1);
  g_auto (GStrv) words = g_strsplit (jvms, " ", 8 * MAX_FRAMES);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_frames = MIN (g_strv_length (bcis), MAX_FRAMES);
  guint n_lines = MIN (g_strv_length (lines), MAX_FRAMES);
  const SgSourcePosition *frame = NULL;

  for (guint i = 0; words[i] != NULL && names->len < MAX_FRAMES; i++)
    if (g_strcmp0 (words[i + 1], "@") == 0)
      g_ptr_array_add (names, words[i]);

  /* JDK 8 has the line of the outermost frame alone. */
  for (guint i = 1; i <= n_frames; i++)
    frame = intern_frame (
        self, frame,
        find_callee (self, frame, names->len == n_frames ? names->pdata[n_frames - i] : ""),
        read_number (bcis[n_frames - i]), i <= n_lines ? read_number (lines[n_lines - i]) : -1);

  return frame;
}

const SgSourcePosition *
sg_c2_methods_locate (SgC2Methods *self, const SgNode *node)
{
  const char *bcis = sg_c2_get_text (node, "bci");
  const char *lines = sg_c2_get_text (node, "line");
  const char *jvms = sg_c2_get_text (node, "jvms");
  g_autofree char *key = g_strdup_printf ("%p %p %p", bcis, lines, jvms);
  const SgSourcePosition *position = g_hash_table_lookup (self->stacks, key);

  if (position == NULL && *bcis != '\0')
    {
      position = read_stack (self, bcis, lines, jvms);
      g_hash_table_insert (self->stacks, g_steal_pointer (&key), (gpointer) position);
    }

  return position;
}

/* Profile data stands between the instructions: “32  bci: 11  CounterData”, with lines to follow.
 * Ideal Graph Visualizer ends each instruction in “null”. */
void
sg_c2_disassemble (const SgSymbol *method, GArray *instructions, SgArena *arena)
{
  g_auto (GStrv) lines = g_strsplit ((const char *) method->code, "\n", -1);
  gint64 last = -1;

  for (char **line = lines; *line != NULL; line++)
    {
      char *text;
      gint64 bci = g_ascii_strtoll (g_strstrip (*line), &text, 10);

      if (text == *line || (*text != ' ' && *text != ':') || bci <= last || bci > G_MAXINT)
        continue;

      text += strspn (text, ": ");
      if (g_str_has_prefix (text, "bci:"))
        continue;
      if (g_str_has_suffix (text, " null"))
        text[strlen (text) - strlen (" null")] = '\0';

      g_array_append_vals (
          instructions, &(SgInstruction){ (int) bci, sg_arena_strdup (arena, g_strchomp (text)) },
          1);
      last = bci;
    }
}
