/* Lets the bytes choose a few operators with their inputs and attributes, favouring the numbers at
 * the edges. A run that keeps nothing must then give the same values as one that keeps all. */

#include "config.h"

#include "executor/tensor/operators/sg-op.h"
#include "executor/tensor/sg-tensor-machine.h"
#include "tests/support/sg-onnx-text.h"

#define MAX_SIZE (1 << 15)
#define MAX_NODES 3

/* The letter before each name says what it takes: an integer, a list, a float or a word. */
#define ATTRIBUTES                                                                                 \
  "laxes iaxis ikeepdims lkernel_shape lstrides lpads ldilations wauto_pad igroup iceil_mode "     \
  "loutput_padding loutput_shape icount_include_pad istorage_order wmode lperm lsplit lstarts "    \
  "lends ik ito ifmod falpha fbeta itransA itransB isize fepsilon iallowzero ibatch_dims istart "  \
  "iend inum_outputs iupper iexclusive ireverse ilargest inoop_with_empty_axes fvalue fmin "       \
  "wcoordinate_transformation_mode wnearest_mode wkeep_aspect_ratio_policy iantialias "            \
  "iexclude_outside fcubic_coeff_a istash_type lvalue_ints iblocksize iblock_size "                \
  "inum_groups inum_heads iq_num_heads ikv_num_heads iis_causal iinterleaved ilayout sdirection "  \
  "sequation sreduction sactivation"
#define WORDS                                                                                      \
  "SAME_UPPER SAME_LOWER VALID reflect edge wrap linear cubic align_corners asymmetric ceil "      \
  "tf_crop_and_resize half_pixel_symmetric pytorch_half_pixel not_larger not_smaller "             \
  "add max bidirectional Relu ij,jk ii a...,...a"
#define INTEGERS                                                                                   \
  "0 1 2 3 -1 1 2 -2 4 5 7 16 -3 1073741824 2147483647 -2147483648 4294967296 "                    \
  "9223372036854775807 -9223372036854775808"
#define FLOATS "1.0 0.5 2.0 0.0 -1.0 1.5 0.3 1.0e-30 1.0e30 -1.0e30 1000.0"
#define TYPES "float32 int64 float64 float16 bool uint8 int8 int32 uint64"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

typedef struct
{
  const guint8 *data;
  gsize size;
  GString *text;
} Source;

static guint
choose (Source *self, guint n_choices)
{
  return self->size > 0 ? self->data[--self->size] % n_choices : 0;
}

static char *
choose_word (Source *self, const char *words)
{
  g_auto (GStrv) list = g_strsplit (words, " ", -1);

  return g_strdup (list[choose (self, g_strv_length (list))]);
}

static void
append_words (Source *self, const char *words, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *word = choose_word (self, words);

      g_string_append_printf (self->text, "%s%s", i > 0 ? "," : "", word);
    }
}

static void
append_list (Source *self, const char *words, guint count)
{
  g_string_append_c (self->text, '[');
  append_words (self, words, count);
  g_string_append_c (self->text, ']');
}

static void
append_constant (Source *self, const char *name)
{
  guint kind = choose (self, 4);

  g_string_append_printf (self->text, "%s %s ", kind < 2 ? "zeros" : "const", name);
  append_words (self, kind == 1 ? TYPES : kind == 2 ? "int64" : "float32", 1);
  g_string_append_c (self->text, ' ');
  if (kind < 2)
    append_list (self, "1 2 3 4 0", choose (self, 6));
  else
    append_list (self, kind == 2 ? INTEGERS : FLOATS " nan inf", choose (self, 9));
  g_string_append_c (self->text, ';');
}

static void
append_attribute (Source *self)
{
  g_autofree char *name = choose_word (self, ATTRIBUTES);

  g_string_append_printf (self->text, " %s=", name + 1);
  if (name[0] == 'l')
    append_list (self, INTEGERS, choose (self, 7));
  else
    append_words (self, name[0] == 'i' ? INTEGERS : name[0] == 'f' ? FLOATS : WORDS, 1);
}

static const SgOperator *
choose_operator (Source *self)
{
  const SgOperator *family = sg_operator_families[choose (self, SG_N_OPERATOR_FAMILIES)];
  guint n_operators = 1;

  while (family[n_operators].name != NULL)
    n_operators++;
  return &family[choose (self, n_operators)];
}

static void
append_node (Source *self, guint index)
{
  const SgOperator *entry = choose_operator (self);
  guint n_inputs = entry->n_required_inputs + choose (self, 4);
  g_autoptr (GString) inputs = g_string_new (NULL);

  for (guint i = 0; i < n_inputs; i++)
    {
      guint kind = choose (self, 8);
      g_autofree char *name = g_strdup_printf ("c%u_%u", index, i);

      if (kind < 6)
        append_constant (self, name);
      g_string_append_printf (inputs, " %s", kind < 6 ? name : kind == 6 ? "_" : "v");
      if (kind == 7)
        g_string_append_printf (inputs, "%u", choose (self, MAX_NODES));
    }

  g_string_append_printf (self->text, "v%u", index);
  for (guint i = choose (self, 3); i > 0; i--)
    g_string_append_printf (self->text, ",v%u_%u", index, i);
  g_string_append_printf (self->text, " = %s%s", entry->name, inputs->str);
  for (guint i = choose (self, 6); i > 0; i--)
    append_attribute (self);
  g_string_append_c (self->text, ';');
}

static SgMachine *
run (SgGraph *graph, gsize budget)
{
  SgTensorMachine *machine = sg_tensor_machine_new (graph);

  sg_tensor_machine_set_limits (machine, &(SgTensorLimits){ MAX_SIZE, G_MAXSIZE, budget, 1e7 });
  sg_machine_run (SG_MACHINE (machine), NULL);
  return SG_MACHINE (machine);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Source source = { data, size, text };
  g_autoptr (SgMachine) roomy = NULL;
  g_autoptr (SgMachine) tight = NULL;
  g_autoptr (SgGraph) graph = NULL;

  g_string_printf (text, "opset %u;", SG_NEWEST_OPSET - choose (&source, 19));
  for (guint i = 0; i < MAX_NODES && source.size > 0; i++)
    append_node (&source, i);

  graph = sg_onnx_text_load (text->str);
  roomy = run (graph, G_MAXSIZE);
  tight = run (graph, 0);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      g_autoptr (SgOutput) kept = sg_machine_inspect (roomy, (SgPlace){ graph, node }, 0);
      g_autoptr (SgOutput) remade = sg_machine_inspect (tight, (SgPlace){ graph, node }, 0);

      g_assert_cmpstr (kept != NULL ? kept->text : NULL, ==, remade != NULL ? remade->text : NULL);
    }

  return 0;
}
