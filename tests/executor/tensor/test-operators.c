/* What ONNX's own tests leave out: other opsets, edges of the types' ranges, and bad input. */

#include "config.h"

#include "executor/tensor/sg-tensor-machine.h"
#include "tests/executor/tensor/test-tensor-machine.h"
#include "tests/support/sg-onnx-text.h"

typedef struct
{
  const char *model; /* whose output is y */
  const char *expected;
} Case;

#define X23 "const x float32 [[1,2,3],[4,5,6]];"
#define ROW "const x float32 [[[1,2,3,4]]];"
#define PAIRS "const x float32 [[[1,3],[1,3]]];"
#define LEAST "-9223372036854775808"

/* clang-format off */
static const Case by_opset[] = {
  { "opset 9;" X23 "y = Clip x min=2.0 max=5.0", "float32[2×3] [[2.0, 2.0, 3.0], [4.0, 5.0, 5.0]]" },
  { "opset 9;" X23 "y = Slice x starts=[1] ends=[99] axes=[1]", "float32[2×2] [[2.0, 3.0], [5.0, 6.0]]" },
  { "opset 9;" X23 "y = TopK x k=1", "float32[2×1] [[3.0], [6.0]]" },
  { "opset 9; const x float32 [1]; z,y = Dropout x", "float32[1] [1.0]" },
  { "opset 10; const x float32 [1]; z,y = Dropout x", "bool[1] [true]" },
  { "opset 10; const x float32 [1]; y = Pad x pads=[1,0] value=7.0", "float32[2] [7.0, 1.0]" },
  { "opset 10;" ROW "const s float32 [1,1,0.6]; y = Resize x s", "float32[1×1×2] [[[1.0, 3.0]]]" },
  { "opset 11;" X23 "z,y = Split x axis=1 split=[2,1]", "float32[2×1] [[3.0], [6.0]]" },
  { "opset 11;" ROW "y = Squeeze x axes=[0]", "float32[1×4] [[1.0, 2.0, 3.0, 4.0]]" },
  { "opset 12; zeros x float32 1,2,2; y = Softmax x", "float32[1×2×2] [[[0.25, 0.25], [0.25, 0.25]]]" },
  { "opset 13; zeros x float32 1,2,2; y = Softmax x", "float32[1×2×2] [[[0.5, 0.5], [0.5, 0.5]]]" },
  { "opset 12;" X23 "y = ReduceSum x axes=[0] keepdims=0", "float32[3] [5.0, 7.0, 9.0]" },
  { "opset 18;" X23 "const a int64 [1]; y = ReduceMean x a", "float32[2×1] [[2.0], [5.0]]" },
  { "opset 18; const x int32 [1,2,3,4,5]; z,y = Split x num_outputs=2", "int32[2] [4, 5]" },
  { "opset 19; const x int32 [[1,2,3]]; const p int64 [1,2]; const a int64 [-1];"
    "y = Pad x p _ a mode=wrap", "int32[1×6] [[3, 1, 2, 3, 1, 2]]" },
  { "opset 18;" ROW "const n int64 [2]; y = Resize x _ _ n axes=[2] mode=linear antialias=1",
    "float32[1×1×2] [[[1.625, 3.375]]]" },
  { "opset 19;" ROW "y = AveragePool x kernel_shape=[2] dilations=[2]", "float32[1×1×2] [[[2.0, 3.0]]]" },
  { "opset 20; const x float16 [0,1]; y = Gelu x approximate=tanh", "float16[2] [0.0, 0.8413]" },
  { "opset 20; const x bool [false,true]; y = ReduceMax x keepdims=0", "true" },
  { "opset 18;" PAIRS "const s float32 [2]; y = GroupNormalization x s s num_groups=1 epsilon=0.0",
    "float32[1×2×2] [[[0.0, 4.0], [0.0, 4.0]]]" },
  { "opset 21;" PAIRS "const s float32 [1,2]; y = GroupNormalization x s s num_groups=1 epsilon=0.0",
    "float32[1×2×2] [[[0.0, 2.0], [0.0, 4.0]]]" },
  { "opset 21; const x int8 [1,2,3]; const s float32 [1,10]; y = DequantizeLinear x s axis=0 block_size=2",
    "float32[3] [1.0, 2.0, 30.0]" },
  { "opset 23; const x float32 [2,-2]; y = RMSNormalization x x epsilon=0.0", "float32[2] [2.0, 2.0]" },
  { "opset 23;" ROW "const c float32 [[[0,1]]]; const s float32 [[[1,0]]];"
    "y = RotaryEmbedding x c s num_heads=1", "float32[1×1×4] [[[-3.0, 2.0, 1.0, 4.0]]]" },
  { "opset 23; zeros q float32 1,2,1; const v float32 [[[2],[4]]];"
    "y = Attention q q v q_num_heads=1 kv_num_heads=1 is_causal=1 softcap=1.0", "float32[1×2×1] [[[2.0], [3.0]]]" },
  { "opset 27; const a int32 0; const b int32 2; const c int32 1; y = Range a b c stash_type=1", "int32[2] [0, 1]" },
  { X23 "y = com.microsoft.FusedMatMul x x transB=1 alpha=0.5", "float32[2×2] [[7.0, 16.0], [16.0, 38.5]]" },
  { "const x float32 [-100,1]; const b float32 [0,99]; y = com.microsoft.BiasGelu x b", "float32[2] [-0.0, 100.0]" },
  { "const a uint8 [3]; const s float32 2; const t float32 1; const z uint8 1;"
    "y = com.microsoft.QLinearConcat t z a s z a t z axis=0", "uint8[2] [5, 3]" },
  { "const x float32 [1]; y = com.microsoft.FastGelu x", "float32[1] [0.841192]" },
  { PAIRS "const g float32 [1,2]; y = com.microsoft.SkipLayerNormalization x x g g",
    "float32[1×2×2] [[[0.0, 4.0], [0.0, 4.0]]]" },
};

static const Case at_the_edges[] = {
  { "const x float32 [0.5,1.5,-9,inf]; const s float32 1; y = QuantizeLinear x s", "uint8[4] [0, 2, 0, 255]" },
  { "const x int64 [[1,2],[3,4]]; y = Einsum x x x equation=ij,jk,ki", "155" },
  { "const a int64 " LEAST "; const b int64 -1; y = Div a b", LEAST },
  { "const a int64 " LEAST "; const b int64 -1; y = Mod a b", "0" },
  { "const a int64 9007199254740993; const b int64 2; y = Add a b", "9007199254740995" },
  { "const a int64 3; const b int64 39; y = Pow a b", "4052555153018976267" },
  { "const a int8 127; y = Add a a", "-2" },
  { "const a int32 -7; const b int32 2; y = Div a b", "-3" },
  { "const a uint64 18446744073709551615; const b uint64 1; y = Greater a b", "true" },
  { "const a float32 [nan,-1]; y = Relu a", "float32[2] [NaN, 0.0]" },
  { "const a float32 1000; y = Softplus a", "1000.0" },
  { "const a float32 [1000,-inf]; y = ReduceLogSumExp a keepdims=0", "1000.0" },
  { "const a float32 [0,-0.0,-1]; y = ArgMax a select_last_index=1 keepdims=0", "1" },
  { "zeros a int8 0; y = ReduceMax a keepdims=0", "-128" },
  { "zeros a float32 2,0; zeros b float32 0,1; y = MatMul a b", "float32[2×1] [[0.0], [0.0]]" },
  { "const a int64 [[1,2],[3,4]]; const b int64 [5,6]; y = MatMul a b", "int64[2] [17, 39]" },
  { "const x int32 [1,2,3]; const s int64 [-1]; const e int64 [" LEAST "]; y = Slice x s e _ s",
    "int32[3] [3, 2, 1]" },
  { ROW "y = MaxPool x kernel_shape=[3] strides=[2] ceil_mode=1 auto_pad=VALID", "float32[1×1×1] [[[3.0]]]" },
  { ROW "y = MaxPool x kernel_shape=[1] strides=[2] ceil_mode=1", "float32[1×1×2] [[[1.0, 3.0]]]" },
  { "const x float64 [[[1,2],[3,4]]]; const w float64 [[[1,1]],[[2,0]]]; y = Conv x w group=2",
    "float64[1×2×1] [[[3.0], [6.0]]]" },
};

static const Case errors[] = {
  { X23 "const i int64 [[2]]; const u float32 [[1,2,3]]; y = ScatterND x i u", "*Index 2 is out of range*" },
  { X23 "y = Einsum x x equation=ij,jk", "*do not fit*" },
  { X23 "const b float32 [1,2]; y = Add x b", "*do not fit: float32[2×3], float32[2]" },
  { X23 "const b int32 1; y = Add x b", "*types of the inputs do not fit*" },
  { X23 "y = MatMul x x", "*shapes of the inputs do not fit*" },
  { X23 "y = Add x", "*Input 1 is missing" },
  { X23 "const i int64 2; y = Gather x i", "*Index 2 is out of range*" },
  { X23 "const i int64 [[-3]]; y = GatherElements x i", "*Index -3 is out of range*" },
  { X23 "const i int64 [0,3]; y = GatherND x i", "*Index 3 is out of range*" },
  { X23 "const s int64 [4,-1]; y = Reshape x s", "*do not fit*" },
  { X23 "y = Softmax x axis=2", "*rank 2 has no axis 2" },
  { X23 "y = Transpose x perm=[0,0]", "*listed twice" },
  { X23 "y = Concat x x axis=first", "*“axis” is missing or has a wrong value" },
  { ROW "y = MaxPool x kernel_shape=[2] strides=[0]", "*“strides”*" },
  { ROW "y = MaxPool x kernel_shape=[5]", "*do not fit*" },
  { "const a int32 1; const b int32 [1,0]; y = Div a b", "*division by zero" },
  { "const a uint8 1; const b uint8 0; y = Mod a b", "*division by zero" },
  { "const a int32 0; y = Range a a a", "*“delta”*" },
  { "const s int64 [-1]; y = ConstantOfShape s", "*negative dimension" },
  { "y = Relu nowhere", "*“nowhere” has no value" },
  { "z = Relu y; y = Relu z", "*cycle*" },
  { "y = Relu y", "*cycle*" },
};

static const Case unsupported[] = {
  { "opset 24; zeros q float32 1,1,2,1; y = Attention q q q q", "*“attn_mask”*" },
  { "zeros x float32 1,1,1; y = RNN x x x clip=1.0", "*attribute “clip”*" },
  { ROW "y = com.microsoft.FusedConv x x activation=Elu", "*“activation”*" },
  { ROW "y = com.microsoft.FusedConv x x layout=1", "*attribute “layout”*" },
  { X23 "y = Det x", "*(Det): The operator is not supported" },
  { X23 "y = Relu x leak=0.5", "*attribute “leak”*" },
  { X23 "y = Cast x to=16", "*bfloat16*" },
  { "opset 13;" X23 "y = ReduceSum x axes=[0]", "*attribute “axes”*opset 13" },
  { "opset 10;" X23 "const a float32 2; y = Clip x a", "*Input 1 is not supported*" },
  { "opset 99;" X23 "y = Relu x", "*opset 99" },
  { "const x int32 4; y = Sqrt x", "*int32" },
  { X23 "const p int64 [0,0,0,0]; y = Pad x p mode=mirror", "*“mode”*" },
  { X23 "const r float32 0.5; const t bool true; y = Dropout x r t", "*“training_mode”*" },
  { "opset 9;" ROW "const c float32 [1]; y,mean = BatchNormalization x c c c c", "*Output 1*" },
};

static const Case beyond_limits[] = {
  { "const s int64 [1073741824]; y = ConstantOfShape s", "*memory limit of 2.0*GiB" },
  { "const s int64 [4294967296,4294967296,0]; y = ConstantOfShape s", "*memory limit*" },
  { "zeros x float32 1,1,1048576; y = MaxPool x kernel_shape=[524288]", "*limit for one step" },
  { X23 "const r int64 [1,9223372036854775807]; y = Tile x r", "*memory limit*" },
  { "const a float64 0; const b float64 1e300; const d float64 1; y = Range a b d", "*memory limit*" },
  { X23 "const a int64 [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14]; y = Unsqueeze x a", "*rank 17*" },
};
/* clang-format on */

static void
check_cases (const Case *cases, guint n_cases, SgRunStatus status)
{
  for (guint i = 0; i < n_cases; i++)
    {
      g_autofree char *text = g_strconcat (cases[i].model, "; output y", NULL);
      g_autoptr (SgGraph) graph = sg_onnx_text_load (text);
      g_autoptr (SgMachine) machine = SG_MACHINE (sg_tensor_machine_new (graph));
      SgRunStatus actual = sg_machine_run (machine, NULL);
      g_autofree char *result = sg_machine_describe_result (machine);
      gboolean matches = status == SG_RUN_RETURNED
                             ? g_str_equal (result, cases[i].expected)
                             : g_str_has_prefix (result, "Node “y”") &&
                                   g_pattern_match_simple (cases[i].expected, result);

      if (actual != status || !matches)
        {
          g_test_message ("%s: %s: %s", text, sg_run_status_to_string (actual), result);
          g_test_fail ();
        }
    }
}

static void
test_by_opset (void)
{
  check_cases (by_opset, G_N_ELEMENTS (by_opset), SG_RUN_RETURNED);
}

static void
test_edges (void)
{
  check_cases (at_the_edges, G_N_ELEMENTS (at_the_edges), SG_RUN_RETURNED);
}

static void
test_errors (void)
{
  check_cases (errors, G_N_ELEMENTS (errors), SG_RUN_ERROR);
}

static void
test_unsupported (void)
{
  check_cases (unsupported, G_N_ELEMENTS (unsupported), SG_RUN_UNSUPPORTED);
}

static void
test_limits (void)
{
  check_cases (beyond_limits, G_N_ELEMENTS (beyond_limits), SG_RUN_LIMIT);
}

void
sg_add_operator_tests (void)
{
  g_test_add_func ("/operators/by-opset", test_by_opset);
  g_test_add_func ("/operators/edges", test_edges);
  g_test_add_func ("/operators/errors", test_errors);
  g_test_add_func ("/operators/unsupported", test_unsupported);
  g_test_add_func ("/operators/limits", test_limits);
}
