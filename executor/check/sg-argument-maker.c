#include "config.h"

#include "executor/check/sg-argument-maker.h"

#include <float.h>
#include <math.h>

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-string.h"

/* Long enough to pass several times through a loop that was unrolled 16 times. */
#define MAX_LENGTH 140
#define MAX_TABLE_LENGTH 6
#define MAX_PARTS 300
#define MAX_DEPTH 5
#define MAX_CONSTANTS 1024

typedef enum
{
  STYLE_INDEX, /* small enough to be an index or a count */
  STYLE_SMALL,
  STYLE_MEDIUM,
  STYLE_CONSTANT,
  STYLE_EDGE,
  STYLE_BITS,
  STYLE_MIXED,
} Style;

struct _SgArgumentMaker
{
  const SgGraalSignature *signature;
  GRand *rand;
  GArray *constants;      /* of SgJavaValue, those of early phases first */
  GHashTable *fields;     /* class → the SgJavaField that its objects are seen to have */
  GHashTable *subclasses; /* class → the names of those that may stand for it */

  /* Of the call being made. */
  int room;
  guint usual_length;
};

static guint
pick (SgArgumentMaker *self, guint n)
{
  return g_rand_int_range (self->rand, 0, (int) n);
}

static gboolean
one_in (SgArgumentMaker *self, guint n)
{
  return pick (self, n) == 0;
}

static gint64
pick_between (SgArgumentMaker *self, int least, int greatest)
{
  return g_rand_int_range (self->rand, least, greatest + 1);
}

static void
add_constant (SgArgumentMaker *self, SgJavaValue value)
{
  if (!(value.kind & SG_KIND_NUMBER) || self->constants->len == MAX_CONSTANTS)
    return;

  for (guint i = 0; i < self->constants->len; i++)
    if (g_array_index (self->constants, SgJavaValue, i).integer == value.integer)
      return;

  g_array_append_val (self->constants, value);
}

static void
add_to_list (GHashTable *lists, const char *class_name, gconstpointer item)
{
  GPtrArray *list = g_hash_table_lookup (lists, class_name);

  if (list == NULL)
    g_hash_table_insert (lists, (gpointer) class_name, list = g_ptr_array_new ());
  if (!g_ptr_array_find (list, item, NULL))
    g_ptr_array_add (list, (gpointer) item);
}

static void
add_field (SgArgumentMaker *self, const char *class_name, const char *name)
{
  const SgJavaField *field = g_hash_table_lookup (self->signature->fields, name);

  if (field != NULL)
    add_to_list (self->fields, class_name, field);
}

/* An interface has no instances, and neither has it fields or an exact stamp. A literal cannot name
 * the class of a box. */
static void
learn_subclass (SgArgumentMaker *self, const SgGraalStamp *declared, const SgGraalStamp *tested)
{
  if (declared->kind == SG_KIND_REFERENCE &&
      (tested->is_exact || g_hash_table_contains (self->fields, tested->class_name)) &&
      tested->class_name != declared->class_name &&
      sg_java_type_from_box (tested->class_name) == SG_JAVA_VOID &&
      sg_java_is_subclass (tested->class_name, declared->class_name) != SG_ANSWER_NO)
    add_to_list (self->subclasses, declared->class_name, tested->class_name);
}

static void
learn_switch_on_class (SgArgumentMaker *self, const SgGraalProgram *program, const SgGraalOp *op)
{
  const SgGraalOp *hub = &program->ops[op->operands[0].slot];

  for (guint i = 0; hub->opcode == SG_OP_LOAD_CLASS && i < op->table.n_cases; i++)
    if (op->table.cases[i].key.kind == SG_KIND_CLASS)
      learn_subclass (
          self, &program->ops[hub->operands[0].slot].stamp,
          &(SgGraalStamp){ .is_exact = TRUE, .class_name = op->table.cases[i].key.class_name });
}

static void
learn_common_subclasses (SgArgumentMaker *self)
{
  static const char *const pairs[][2] = {
    { "java.lang.Object", "java.lang.Integer" },      { "java.lang.Object", "java.lang.String" },
    { "java.lang.Comparable", "java.lang.Integer" },  { "java.lang.Number", "java.lang.Integer" },
    { "java.lang.CharSequence", "java.lang.String" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    add_to_list (self->subclasses, sg_java_intern_class (pairs[i][0]),
                 sg_java_intern_class (pairs[i][1]));
}

/* The dump does not say what a class inherits, but an access shows it. */
static void
learn_access (SgArgumentMaker *self, const SgGraalProgram *program, SgGraalNode node)
{
  guint object = sg_graal_node_get_input (node, "object");
  SgJavaField field;

  if (object != SG_NONE && program->ops[object].stamp.kind == SG_KIND_REFERENCE &&
      sg_java_field_init (&field, sg_graal_node_get_property (node, "field")))
    add_field (self, program->ops[object].stamp.class_name, field.name);
}

void
sg_argument_maker_learn (SgArgumentMaker *self, const SgGraalProgram *program)
{
  for (guint i = 0; i < program->graph->n_nodes; i++)
    {
      const SgGraalOp *op = &program->ops[i];

      if (op->opcode == SG_OP_PRESET)
        add_constant (self, op->preset.value);
      for (guint j = 0; op->opcode == SG_OP_SWITCH && j < op->table.n_cases; j++)
        add_constant (self, op->table.cases[j].key);
      if (op->opcode == SG_OP_LOAD_FIELD || op->opcode == SG_OP_STORE_FIELD)
        learn_access (self, program, (SgGraalNode){ program->graph, i });
      if (op->opcode == SG_OP_SWITCH)
        learn_switch_on_class (self, program, op);
      if (op->opcode == SG_OP_IS_INSTANCE)
        learn_subclass (self, &program->ops[op->operands[0].slot].stamp, &op->checked);

      if (op->stamp.kind == SG_KIND_INTEGER && op->stamp.is_restricted)
        {
          add_constant (self, sg_argument_long (op->stamp.least));
          add_constant (self, sg_argument_long (op->stamp.greatest));
        }
    }
}

/* Sorted, since the order of a hash table would make a seed mean something else in each run. */
static void
learn_declared_fields (SgArgumentMaker *self)
{
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (self->signature->fields), (GCompareFunc) strcmp);

  for (const GList *link = names; link != NULL; link = link->next)
    {
      const SgJavaField *field = g_hash_table_lookup (self->signature->fields, link->data);

      if (strchr (link->data, '.') != NULL)
        add_to_list (self->fields, sg_java_field_get_holder (field), field);
    }
}

SgArgumentMaker *
sg_argument_maker_new (const SgGraalSignature *signature, GRand *rand)
{
  SgArgumentMaker *self = g_new (SgArgumentMaker, 1);

  *self = (SgArgumentMaker){
    signature,
    rand,
    g_array_new (FALSE, FALSE, sizeof (SgJavaValue)),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
  };
  add_constant (self, sg_argument_long (0));
  learn_declared_fields (self);
  learn_common_subclasses (self);

  return self;
}

void
sg_argument_maker_free (SgArgumentMaker *self)
{
  g_array_unref (self->constants);
  g_hash_table_unref (self->fields);
  g_hash_table_unref (self->subclasses);
  g_free (self);
}

static guint64
pick_bits (SgArgumentMaker *self)
{
  guint64 high = g_rand_int (self->rand);

  return high << 32 | g_rand_int (self->rand);
}

/* @steps is a number of ones, or for a real of units in the last place. */
static SgJavaValue
nudge (SgJavaValue value, gint64 steps)
{
  if (value.kind != SG_KIND_REAL)
    value.integer = (gint64) ((guint64) value.integer + steps);
  else if (steps != 0 && value.bits == 32)
    value.real = nextafterf ((float) value.real, steps > 0 ? INFINITY : -INFINITY);
  else if (steps != 0)
    value.real = nextafter (value.real, steps > 0 ? INFINITY : -INFINITY);

  return value;
}

static SgJavaValue
pick_edge (SgArgumentMaker *self, SgJavaType type)
{
  static const double reals[] = { 0,       1,       0.5,     NAN,      INFINITY,     DBL_MAX,
                                  DBL_MIN, FLT_MAX, FLT_MIN, 0x1p-149, DBL_TRUE_MIN, 0x1p31,
                                  0x1p53,  0x1p63 };
  guint bits = 8 * sg_java_type_get_size (type);
  guint64 power = (guint64) 1 << (one_in (self, 2) ? bits - 1 : pick (self, bits));
  double real = reals[pick (self, G_N_ELEMENTS (reals))];
  gboolean is_negative = one_in (self, 2);

  if (type == SG_JAVA_FLOAT || type == SG_JAVA_DOUBLE)
    return sg_argument_double (is_negative ? -real : real);

  return nudge (sg_argument_long ((gint64) (is_negative ? -power : power)),
                pick_between (self, -1, 1));
}

static SgJavaValue
pick_number (SgArgumentMaker *self, SgJavaType type, Style style)
{
  gboolean is_real = type == SG_JAVA_FLOAT || type == SG_JAVA_DOUBLE;
  guint index;
  gint64 bits;

  switch (style == STYLE_MIXED ? pick (self, STYLE_MIXED) : style)
    {
    case STYLE_INDEX:
      return sg_argument_long (pick (self, self->usual_length + 2) +
                               (type == SG_JAVA_CHAR ? '0' : 0));
    case STYLE_SMALL:
      return type == SG_JAVA_CHAR ? sg_argument_long (pick_between (self, ' ', '~'))
                                  : sg_argument_long (pick_between (self, -4, 20));
    case STYLE_MEDIUM:
      return is_real ? sg_argument_double (g_rand_double_range (self->rand, -100, 300))
                     : sg_argument_long (pick_between (self, -100, 300));
    case STYLE_CONSTANT:
      index = pick (self, 1 + pick (self, self->constants->len));
      index = one_in (self, 2) ? index : pick (self, self->constants->len);
      return nudge (g_array_index (self->constants, SgJavaValue, index),
                    one_in (self, 2) ? 0 : pick_between (self, -1, 1));
    case STYLE_EDGE:
      return pick_edge (self, type);
    default:
      bits = (gint64) pick_bits (self);
      return is_real
                 ? sg_argument_double (ldexp ((double) bits, (int) pick_between (self, -90, 10)))
                 : sg_argument_long (bits >> (one_in (self, 2) ? 0 : pick (self, 56)));
    }
}

static Style
pick_style (SgArgumentMaker *self)
{
  return one_in (self, 3) ? pick (self, STYLE_MEDIUM) : pick (self, STYLE_MIXED + 1);
}

static guint
pick_length (SgArgumentMaker *self)
{
  static const guint bounds[] = { 3, 5, 5, 9, 9, 20, 40, MAX_LENGTH };

  return pick (self, bounds[pick (self, G_N_ELEMENTS (bounds))] + 1);
}

static SgArgument *make (SgArgumentMaker *self, const char *declared, Style style, guint depth);

static const char *
get_item_class (const SgArgument *sequence)
{
  return sequence->kind == SG_ARGUMENT_STRING
             ? sg_java_intern ("char")
             : sg_java_get_element_class (sequence->subclass ?: sequence->declared);
}

static gboolean
is_sequence (const SgArgument *argument)
{
  return argument->kind == SG_ARGUMENT_ARRAY || argument->kind == SG_ARGUMENT_STRING;
}

static void
resize (SgArgumentMaker *self, SgArgument *sequence, guint length, Style style, guint depth)
{
  const char *item_class = get_item_class (sequence);

  if (length < sequence->items->len)
    g_ptr_array_set_size (sequence->items, (int) length);
  while (sequence->items->len < length && self->room > 0)
    g_ptr_array_add (sequence->items, make (self, item_class, style, depth + 1));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(SgArgument *const *) a)->value.integer;
  gint64 second = (*(SgArgument *const *) b)->value.integer;

  return (first > second) - (first < second);
}

/* Methods often want their arrays to be of one length, or sorted. */
static void
fill_sequence (SgArgumentMaker *self, SgArgument *sequence, guint depth)
{
  guint length = one_in (self, depth > 0 ? 12 : 3) ? pick_length (self) : self->usual_length;

  /* A small table shows as much as a large one, at a fraction of the cost. */
  if (g_str_has_suffix (sequence->declared, "[][]") && self->usual_length > MAX_TABLE_LENGTH)
    length = self->usual_length = pick (self, MAX_TABLE_LENGTH + 1);

  resize (self, sequence, length, pick_style (self), depth);
  if (one_in (self, 5))
    g_ptr_array_sort (sequence->items, compare_numbers);
}

/* The shortest name that sg_java_parse_literal() takes for @field. */
static const char *
name_field (SgArgumentMaker *self, const char *class_name, const SgJavaField *field)
{
  const char *simple = sg_java_drop_package (field->name);
  gsize length = strlen (class_name);

  if (simple == field->name + length + 1 && strncmp (field->name, class_name, length) == 0)
    return simple;

  return g_hash_table_lookup (self->signature->fields, simple) != NULL ? simple : field->name;
}

static void
fill_object (SgArgumentMaker *self, SgArgument *object, Style style, guint depth)
{
  const char *class_name = object->subclass ?: object->declared;
  const GPtrArray *fields = g_hash_table_lookup (self->fields, class_name);

  for (guint i = 0; fields != NULL && i < fields->len && self->room > 0; i++)
    {
      const SgJavaField *field = fields->pdata[i];
      SgArgument *item =
          make (self, field->class_name, one_in (self, 3) ? pick_style (self) : style, depth + 1);

      item->field = name_field (self, class_name, field);
      g_ptr_array_add (object->items, item);
    }
}

static SgArgument *
make_present (SgArgumentMaker *self, const char *declared, Style style, guint depth)
{
  const GPtrArray *subclasses = g_hash_table_lookup (self->subclasses, declared);
  SgArgument *argument = sg_argument_new (SG_ARGUMENT_OBJECT, declared);
  const char *class_name = declared;

  if (subclasses != NULL && !one_in (self, 5))
    class_name = argument->subclass = subclasses->pdata[pick (self, subclasses->len)];

  self->room--;
  argument->type = sg_java_type_from_name (class_name);
  if (argument->type == SG_JAVA_OBJECT)
    argument->type = sg_java_type_from_box (class_name);

  if (argument->type != SG_JAVA_VOID)
    {
      argument->kind = SG_ARGUMENT_NUMBER;
      sg_argument_set_number (argument, pick_number (self, argument->type, style));
    }
  else if (g_str_has_suffix (class_name, "[]") || sg_java_is_string (class_name))
    {
      argument->kind = sg_java_is_string (class_name) ? SG_ARGUMENT_STRING : SG_ARGUMENT_ARRAY;
      fill_sequence (self, argument, depth);
    }
  else
    {
      fill_object (self, argument, style, depth);
    }

  return argument;
}

/* Null is rare, except in a linked structure, which it ends. */
static SgArgument *
make (SgArgumentMaker *self, const char *declared, Style style, guint depth)
{
  gboolean may_link = depth > 0 && g_hash_table_contains (self->fields, declared);

  if (sg_java_type_from_name (declared) == SG_JAVA_OBJECT &&
      (depth > MAX_DEPTH || one_in (self, may_link ? MAX_DEPTH + 2 - depth : 40)))
    return sg_argument_new (SG_ARGUMENT_NULL, declared);

  return make_present (self, declared, style, depth);
}

static void
begin_call (SgArgumentMaker *self, guint n_parts)
{
  self->room = MAX_PARTS - (int) n_parts;
  self->usual_length = pick_length (self);
}

SgArgument *
sg_argument_maker_make_call (SgArgumentMaker *self)
{
  const SgJavaMethod *method = self->signature->method;
  const GPtrArray *parameters = self->signature->parameters;
  SgArgument *call = sg_argument_new (SG_ARGUMENT_CALL, NULL);
  Style style = pick_style (self);

  begin_call (self, 0);
  for (guint i = 0; i < parameters->len; i++)
    {
      const char *declared = parameters->pdata[i] ?: sg_java_intern ("boolean");
      gboolean is_receiver = i == 0 && method != NULL && !method->is_static;
      SgArgument *argument = (is_receiver ? make_present : make) (
          self, declared, one_in (self, 3) ? pick_style (self) : style, 0);

      argument->is_required = is_receiver;
      g_ptr_array_add (call->items, argument);
    }

  return call;
}

/* The method's own arguments get their turn, however long an array among them is. */
static SgArgument *
pick_part (SgArgumentMaker *self, const SgArgument *call, const GPtrArray *parts)
{
  const GPtrArray *choice = one_in (self, 2) ? call->items : parts;

  return choice->pdata[pick (self, choice->len)];
}

static guint
measure_depth (const SgArgument *whole, const SgArgument *part)
{
  for (guint i = 0; i < whole->items->len; i++)
    {
      guint depth =
          whole->items->pdata[i] == part ? 0 : measure_depth (whole->items->pdata[i], part);

      if (depth != SG_NONE)
        return depth + (whole->items->pdata[i] != part);
    }

  return SG_NONE;
}

void
sg_argument_maker_mutate (SgArgumentMaker *self, SgArgument *call)
{
  g_autoptr (GPtrArray) parts = sg_argument_list_parts (call);
  const SgArgument *other;
  SgArgument *part;
  guint depth;

  if (parts->len == 0)
    return;

  begin_call (self, parts->len);
  part = pick_part (self, call, parts);
  other = pick_part (self, call, parts);
  depth = measure_depth (call, part);

  if (part->kind == SG_ARGUMENT_NUMBER && one_in (self, 3))
    sg_argument_set_number (part, nudge (part->value, pick_between (self, -2, 2)));
  else if (part->kind == SG_ARGUMENT_NUMBER && other->kind == SG_ARGUMENT_NUMBER &&
           one_in (self, 3))
    sg_argument_set_number (part, other->value);
  else if (is_sequence (part) && one_in (self, 2))
    resize (self, part, pick (self, MIN (2 * part->items->len + 2, MAX_LENGTH)), pick_style (self),
            depth);
  else if (sg_java_type_from_name (part->declared) == SG_JAVA_OBJECT && !part->is_required &&
           part->kind != SG_ARGUMENT_NULL && one_in (self, 4))
    sg_argument_replace (part, sg_argument_new (SG_ARGUMENT_NULL, part->declared));
  else if (depth <= MAX_DEPTH)
    sg_argument_replace (part, make_present (self, part->declared, pick_style (self), depth));
}

static SgJavaValue
get_size (const SgArgument *part)
{
  return is_sequence (part) ? sg_argument_long (part->items->len) : part->value;
}

/* Any part that is @value, or whose length is; or else any part at all. */
static SgArgument *
find_origin (SgArgumentMaker *self,
             const SgArgument *call,
             const GPtrArray *parts,
             SgJavaValue value)
{
  SgArgument *found = pick_part (self, call, parts);
  guint n_found = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      SgJavaValue size = get_size (parts->pdata[i]);

      if (size.kind == value.kind && size.integer == value.integer && one_in (self, ++n_found))
        found = parts->pdata[i];
    }

  return found;
}

/* Takes the compared number to be one of the call's, give or take an offset, and moves that one by
 * the distance. A fraction of the distance serves where it was multiplied. */
void
sg_argument_maker_steer (SgArgumentMaker *self, SgArgument *call, SgJavaValue x, SgJavaValue y)
{
  g_autoptr (GPtrArray) parts = sg_argument_list_parts (call);
  gboolean is_reversed = one_in (self, 2);
  SgJavaValue from = is_reversed ? y : x;
  SgJavaValue to = is_reversed ? x : y;
  int shift = one_in (self, 4) ? (int) pick_between (self, 1, 4) : 0;
  SgArgument *part;
  SgJavaValue size;

  if (parts->len == 0)
    return;

  begin_call (self, parts->len);
  part = one_in (self, 4) ? pick_part (self, call, parts) : find_origin (self, call, parts, from);
  size = get_size (part);

  if (size.kind != from.kind)
    size = to;
  else if (size.kind == SG_KIND_REAL)
    size.real = size.real == from.real ? to.real : size.real + ldexp (to.real - from.real, -shift);
  else
    size = nudge (size, (gint64) ((guint64) to.integer - from.integer) >> shift);
  size = nudge (size, pick_between (self, -1, 1));

  if (part->kind == SG_ARGUMENT_NUMBER)
    sg_argument_set_number (part, size);
  else if (is_sequence (part) && size.kind == SG_KIND_INTEGER &&
           (guint64) size.integer <= MAX_PARTS)
    resize (self, part, size.integer, pick_style (self), measure_depth (call, part));
  else
    sg_argument_maker_mutate (self, call);
}
