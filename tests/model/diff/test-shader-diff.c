#include "config.h"

#include "model/diff/sg-diff.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/support/sg-test.h"

enum
{
  VOID = 1,
  BOOL,
  FLOAT,
  UINT,
  VECTOR,
  TWO,
  THREE,
  HALF,
  ONE,
  PAIR,
  SPECIAL,
  TRUTH,
  ARRAY1,
  ARRAY2,
  ARRAY3,
  ARRAY4,
  ARRAY5,
  LINK_POINTER,
  LINK,
  POINTER,
  DEEP_POINTER,
  A,
  B,
  DEEP,
  GROUP,
  MAIN_TYPE,
  HELPER_TYPE,
  MAIN,
  ENTRY,
  THEN,
  ELSE,
  MERGE,
  PHI,
  CALL,
  COPY,
  F,
  F_X,
  F_Y,
  F_ENTRY,
  F_RESULT,
  G,
  G_X,
  G_Y,
  G_ENTRY,
  N_IDS,
};

typedef struct
{
  guint32 ids[N_IDS];
  guint n_choices;
  guint changed;
} Variant;

static guint32
choose (Variant *self, guint32 usual, guint32 other)
{
  return self->n_choices++ == self->changed ? other : usual;
}

#define ADD(...) sg_spirv_mock_add (words, __VA_ARGS__)
#define OR(usual, other) choose (self, usual, other)

static void
add_globals (Variant *self, GArray *words, gboolean is_reversed)
{
  const guint32 *id = self->ids;

  ADD (SpvOpCapability, is_reversed ? SpvCapabilityShader : SpvCapabilityInt64);
  ADD (SpvOpCapability, is_reversed ? SpvCapabilityInt64 : SpvCapabilityShader);
  ADD (SpvOpCapability, OR (SpvCapabilityFloat64, SpvCapabilityFloat16));
  ADD (SpvOpExtension, OR ('a', 'b'));
  ADD (SpvOpMemoryModel, SpvAddressingModelLogical,
       OR (SpvMemoryModelGLSL450, SpvMemoryModelVulkan));
  ADD (SpvOpEntryPoint, OR (SpvExecutionModelGLCompute, SpvExecutionModelVertex), id[MAIN], 'm',
       id[is_reversed ? A : DEEP], id[is_reversed ? DEEP : A]);
  ADD (SpvOpExecutionModeId, id[MAIN], SpvExecutionModeLocalSizeId, id[TWO], id[TWO],
       id[OR (TWO, THREE)]);
  ADD (SpvOpDecorate, id[SPECIAL], SpvDecorationSpecId, OR (0, 1));
  ADD (SpvOpMemberDecorate, id[LINK], 1, SpvDecorationOffset, OR (8, 16));
  ADD (SpvOpDecorate, id[GROUP], OR (SpvDecorationRelaxedPrecision, SpvDecorationNoContraction));
  ADD (SpvOpDecorationGroup, id[GROUP]);
  ADD (SpvOpGroupDecorate, id[GROUP], id[OR (PHI, CALL)]);
  ADD (SpvOpTypeVoid, id[VOID]);
  ADD (SpvOpTypeBool, id[BOOL]);
  ADD (SpvOpTypeFloat, id[FLOAT], 32);
  ADD (SpvOpTypeInt, id[UINT], 32, 0);
  ADD (SpvOpTypeVector, id[VECTOR], id[FLOAT], 2);
  ADD (SpvOpConstant, id[UINT], id[TWO], 2);
  ADD (SpvOpConstant, id[UINT], id[THREE], 3);
  ADD (SpvOpConstant, id[FLOAT], id[HALF], 0x3f000000);
  ADD (SpvOpConstant, id[FLOAT], id[ONE], 0x3f800000);
  ADD (SpvOpConstantComposite, id[VECTOR], id[PAIR], id[HALF], id[OR (HALF, ONE)]);
  ADD (SpvOpSpecConstant, id[FLOAT], id[SPECIAL], OR (0x7fc00000, 0x7fc00001));
  ADD (SpvOpSpecConstantTrue, id[BOOL], id[TRUTH]);
  ADD (SpvOpTypeForwardPointer, id[LINK_POINTER], SpvStorageClassPhysicalStorageBuffer);
  ADD (SpvOpTypeStruct, id[LINK], id[LINK_POINTER], id[OR (FLOAT, UINT)]);
  ADD (SpvOpTypePointer, id[LINK_POINTER], SpvStorageClassPhysicalStorageBuffer, id[LINK]);
  ADD (SpvOpTypeArray, id[ARRAY1], id[LINK_POINTER], id[OR (TWO, THREE)]);
  for (guint array = ARRAY2; array <= ARRAY5; array++)
    ADD (SpvOpTypeArray, id[array], id[array - 1], id[TWO]);
  ADD (SpvOpTypePointer, id[POINTER], SpvStorageClassPrivate, id[FLOAT]);
  ADD (SpvOpTypePointer, id[DEEP_POINTER], SpvStorageClassPrivate, id[ARRAY5]);
  ADD (SpvOpVariable, id[POINTER], id[A], SpvStorageClassPrivate);
  ADD (SpvOpVariable, id[POINTER], id[B], SpvStorageClassPrivate);
  ADD (SpvOpVariable, id[DEEP_POINTER], id[DEEP], SpvStorageClassPrivate);
  ADD (SpvOpTypeFunction, id[MAIN_TYPE], id[VOID]);
  ADD (SpvOpTypeFunction, id[HELPER_TYPE], id[FLOAT], id[FLOAT], id[FLOAT]);
}

static void
add_functions (Variant *self, GArray *words)
{
  const guint32 *id = self->ids;
  gboolean swaps_parents = OR (FALSE, TRUE), swaps_parameters = OR (FALSE, TRUE);

  ADD (SpvOpFunction, id[VOID], id[MAIN], 0, id[MAIN_TYPE]);
  ADD (SpvOpLabel, id[ENTRY]);
  ADD (SpvOpSelectionMerge, id[OR (MERGE, ELSE)], 0);
  ADD (SpvOpBranchConditional, id[TRUTH], id[THEN], id[ELSE]);
  ADD (SpvOpLabel, id[THEN]);
  ADD (SpvOpBranch, id[MERGE]);
  ADD (SpvOpLabel, id[ELSE]);
  ADD (SpvOpBranch, id[MERGE]);
  ADD (SpvOpLabel, id[MERGE]);
  ADD (SpvOpPhi, id[FLOAT], id[PHI], id[SPECIAL], id[swaps_parents ? ELSE : THEN], id[ONE],
       id[swaps_parents ? THEN : ELSE]);
  ADD (SpvOpFunctionCall, id[FLOAT], id[CALL], id[OR (F, G)], id[PHI], id[ONE]);
  ADD (SpvOpStore, id[OR (A, B)], id[CALL]);
  ADD (SpvOpCopyMemory, id[DEEP], id[DEEP]);
  ADD (SpvOpCopyObject, id[VECTOR], id[COPY], id[PAIR]);
  ADD (SpvOpReturn);
  ADD (SpvOpFunctionEnd);

  ADD (SpvOpFunction, id[FLOAT], id[F], 0, id[HELPER_TYPE]);
  ADD (SpvOpFunctionParameter, id[FLOAT], id[swaps_parameters ? F_Y : F_X]);
  ADD (SpvOpFunctionParameter, id[FLOAT], id[swaps_parameters ? F_X : F_Y]);
  ADD (SpvOpLabel, id[F_ENTRY]);
  ADD (SpvOpFSub, id[FLOAT], id[F_RESULT], id[F_X], id[F_Y]);
  ADD (SpvOpReturnValue, id[F_RESULT]);
  ADD (SpvOpFunctionEnd);

  ADD (SpvOpFunction, id[FLOAT], id[G], 0, id[HELPER_TYPE]);
  ADD (SpvOpFunctionParameter, id[FLOAT], id[G_X]);
  ADD (SpvOpFunctionParameter, id[FLOAT], id[G_Y]);
  ADD (SpvOpLabel, id[G_ENTRY]);
  ADD (SpvOpReturnValue, id[G_X]);
  ADD (SpvOpFunctionEnd);
}

/* With shuffled ids. */
static SgDocument *
open_variant (Variant *self, GRand *rand, const char *name)
{
  GArray *words = sg_spirv_mock_new (N_IDS);
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *path = NULL;

  for (int i = 1; i < N_IDS; i++)
    {
      int place = g_rand_int_range (rand, 1, i + 1);

      self->ids[i] = self->ids[place];
      self->ids[place] = i;
    }

  add_globals (self, words, g_rand_boolean (rand));
  add_functions (self, words);
  bytes = sg_spirv_mock_finish (words, FALSE);
  path = sg_test_write_scratch (name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return sg_test_open (path);
}

/* Returns a bit for each graph that differs. */
static guint
compare (Variant *variant, GRand *rand)
{
  g_autoptr (SgDocument) old = open_variant (&(Variant){ .changed = SG_NONE }, rand, "old.spv");
  g_autoptr (SgDocument) new = open_variant (variant, rand, "new.spv");
  guint differing = 0;

  for (guint i = 0; i < sg_document_get_n_graphs (old); i++)
    {
      g_autoptr (SgGraph) a = sg_test_load (old, i);
      g_autoptr (SgGraph) b = sg_test_load (new, i);
      g_autoptr (SgDiff) diff = sg_diff_new (a, b, SG_MATCH_BY_STRUCTURE, NULL, NULL, NULL);

      differing |= (guint) !sg_diff_is_empty (diff) << i;
    }

  return differing;
}

static void
test_every_meaning_counts (void)
{
  /* Capabilities, extensions and the memory model belong to no function. */
  const guint n_of_module = 3, globals = 1 << 3;
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Variant variant = { .n_choices = 1 };

  for (guint i = 0; i < variant.n_choices; i++)
    {
      variant = (Variant){ .changed = i };
      if ((compare (&variant, rand) & (i < n_of_module ? globals : ~globals)) == 0)
        g_error ("Choice %u makes no difference", i);
    }
}

static void
test_ids_do_not_count (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < 20; i++)
    g_assert_cmphex (compare (&(Variant){ .changed = SG_NONE }, rand), ==, 0);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/shader-diff/every-meaning-counts", test_every_meaning_counts);
  g_test_add_func ("/shader-diff/ids-do-not-count", test_ids_do_not_count);

  return g_test_run ();
}
