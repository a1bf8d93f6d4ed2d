#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

#define PASS(name)                                                                                 \
  {                                                                                                \
    name, SG_OP_PASS, "", "next"                                                                   \
  }
#define UNARY(name, math, ...)                                                                     \
  {                                                                                                \
    name, SG_OP_MATH, "n:value", NULL, SG_MATH_##math, __VA_ARGS__                                 \
  }
#define BINARY(name, math, ...)                                                                    \
  {                                                                                                \
    name, SG_OP_MATH, "n:x n:y", NULL, SG_MATH_##math, __VA_ARGS__                                 \
  }
#define DIVISION(name, math)                                                                       \
  {                                                                                                \
    name, SG_OP_MATH, "i:x i:y", "next", SG_MATH_##math                                            \
  }
#define COMPARISON(name, math) BINARY (name, math, sg_graal_decode_comparison)
#define EXACT(name, inputs, math)                                                                  \
  { name, SG_OP_MATH, inputs, NULL, SG_MATH_##math },                                              \
      { name "Split", SG_OP_MATH, inputs, "next overflowSuccessor", SG_MATH_##math },              \
  {                                                                                                \
    name "Overflow", SG_OP_OVERFLOWS, inputs, NULL, SG_MATH_##math                                 \
  }
#define DECODED(name, opcode, inputs, successors, how)                                             \
  {                                                                                                \
    name, SG_OP_##opcode, inputs, successors, 0, sg_graal_decode_##how                             \
  }

static const SgGraalClass classes[] = {
  /* Control */
  PASS ("Start"),
  PASS ("Begin"),
  PASS ("KillingBegin"),
  PASS ("MultiKillingBegin"),
  PASS ("CaptureStateBegin"),
  PASS ("Merge"),
  PASS ("LoopBegin"),
  PASS ("LoopExit"),
  { "End", SG_OP_END, "", "" },
  { "LoopEnd", SG_OP_END, "", "" },
  { "ValuePhi", SG_OP_COPY, "" },
  { "If", SG_OP_IF, "t:condition", "trueSuccessor falseSuccessor" },
  DECODED ("IntegerSwitch", SWITCH, "i:value", "successors*", switch),
  DECODED ("TypeSwitch", SWITCH, "p:value", "successors*", switch),
  DECODED ("FixedGuard", GUARD, "t:condition", "next", guard),
  DECODED ("Guard", GUARD, "t:condition", NULL, guard),
  DECODED ("Deoptimize", DEOPTIMIZE, "", "", guard),
  DECODED ("DynamicDeoptimize", DEOPTIMIZE, "", "", guard),
  DECODED ("Invoke", CALL, "", "next", call),
  DECODED ("InvokeWithException", CALL, "", "next exceptionEdge", call),
  DECODED ("ForeignCall", MATH, "", "next", foreign_call),
  { "Return", SG_OP_RETURN, "a:result?", "" },
  { "Unwind", SG_OP_UNWIND, "r:exception", "" },
  { "ExceptionObject", SG_OP_CATCH, "", "next" },

  /* Bookkeeping */
  PASS ("BindToRegister"),
  PASS ("Blackhole"),
  PASS ("ConditionAnchor"),
  PASS ("ControlFlowAnchor"),
  PASS ("EnsureVirtualized"),
  PASS ("EntryMarker"),
  PASS ("FinalFieldBarrier"),
  PASS ("FullInfopoint"),
  PASS ("Membar"),
  PASS ("MemoryAnchor"),
  PASS ("MonitorExit"),
  PASS ("NeverStripMine"),
  PASS ("NeverWriteSink"),
  PASS ("Pause"),
  PASS ("ReachabilityFence"),
  PASS ("RegisterFinalizer"),
  PASS ("Safepoint"),
  PASS ("SideEffect"),
  PASS ("SpeculationFence"),
  PASS ("SpillRegisters"),
  PASS ("ValueAnchor"),
  { "FixedValueAnchor", SG_OP_COPY, "a:object", "next" },
  { "PublishWrites", SG_OP_COPY, "a:allocation", "next" },
  { "StateSplitProxy", SG_OP_COPY, "a:object?", "next" },
  { "BranchProbability", SG_OP_COPY, "a:condition" },
  { "EntryProxy", SG_OP_COPY, "a:value" },
  { "GuardedValue", SG_OP_COPY, "a:object" },
  { "Opaque", SG_OP_COPY, "a:value" },
  { "OpaqueLogic", SG_OP_COPY, "t:value" },
  { "OpaqueValue", SG_OP_COPY, "a:value" },
  { "Pi", SG_OP_COPY, "a:object" },
  { "PiArray", SG_OP_COPY, "a:object" },
  { "ValueProxy", SG_OP_COPY, "a:value" },

  /* Numbers */
  DECODED ("Constant", PRESET, "", NULL, constant),
  DECODED ("Parameter", PRESET, "", NULL, parameter),
  BINARY ("Add", ADD),
  BINARY ("Sub", SUBTRACT),
  BINARY ("Mul", MULTIPLY),
  BINARY ("Div", DIVIDE),
  BINARY ("FloatDiv", DIVIDE),
  BINARY ("Rem", REMAINDER),
  BINARY ("SignedFloatingIntegerDiv", DIVIDE),
  BINARY ("SignedFloatingIntegerRem", REMAINDER),
  DIVISION ("SignedDiv", DIVIDE),
  DIVISION ("SignedRem", REMAINDER),
  DIVISION ("UnsignedDiv", UNSIGNED_DIVIDE),
  DIVISION ("UnsignedRem", UNSIGNED_REMAINDER),
  BINARY ("IntegerMulHigh", MULTIPLY_HIGH),
  BINARY ("UnsignedMulHigh", UNSIGNED_MULTIPLY_HIGH),
  EXACT ("IntegerAddExact", "i:x i:y", ADD_EXACT),
  EXACT ("IntegerSubExact", "i:x i:y", SUBTRACT_EXACT),
  EXACT ("IntegerMulExact", "i:x i:y", MULTIPLY_EXACT),
  EXACT ("IntegerNegExact", "i:value", NEGATE_EXACT),
  UNARY ("Negate", NEGATE),
  UNARY ("Abs", ABS),
  UNARY ("Signum", SIGNUM),
  BINARY ("Min", MIN),
  BINARY ("Max", MAX),
  BINARY ("UnsignedMin", UNSIGNED_MIN),
  BINARY ("UnsignedMax", UNSIGNED_MAX),
  BINARY ("CopySign", COPY_SIGN),
  UNARY ("Sqrt", SQRT),
  UNARY ("Round", RINT, sg_graal_decode_operation),
  UNARY ("AMD64Round", RINT, sg_graal_decode_operation),
  UNARY ("UnaryMathIntrinsic", SIN, sg_graal_decode_operation),
  BINARY ("BinaryMathIntrinsic", POW, sg_graal_decode_operation),
  { "FusedMultiplyAdd", SG_OP_MATH, "n:x n:y n:z", NULL, SG_MATH_FUSED_MULTIPLY_ADD },

  /* Bits */
  BINARY ("And", AND),
  BINARY ("Or", OR),
  BINARY ("Xor", XOR),
  UNARY ("Not", NOT),
  BINARY ("LeftShift", SHIFT_LEFT),
  BINARY ("RightShift", SHIFT_RIGHT),
  BINARY ("UnsignedRightShift", UNSIGNED_SHIFT_RIGHT),
  UNARY ("BitCount", BIT_COUNT),
  UNARY ("AArch64BitCount", BIT_COUNT),
  UNARY ("CountLeadingZeros", LEADING_ZEROS),
  UNARY ("AArch64CountLeadingZeros", LEADING_ZEROS),
  UNARY ("AMD64CountLeadingZeros", LEADING_ZEROS),
  UNARY ("CountTrailingZeros", TRAILING_ZEROS),
  UNARY ("AArch64CountTrailingZeros", TRAILING_ZEROS),
  UNARY ("AMD64CountTrailingZeros", TRAILING_ZEROS),
  UNARY ("BitScanForward", TRAILING_ZEROS),
  UNARY ("BitScanReverse", HIGHEST_BIT_INDEX),
  UNARY ("ReverseBits", REVERSE_BITS),
  UNARY ("ReverseBytes", REVERSE_BYTES),
  BINARY ("CompressBits", COMPRESS_BITS),
  BINARY ("ExpandBits", EXPAND_BITS),

  /* Conversions */
  UNARY ("Narrow", CONVERT, sg_graal_decode_width),
  UNARY ("SignExtend", CONVERT, sg_graal_decode_width),
  UNARY ("ZeroExtend", ZERO_EXTEND, sg_graal_decode_width),
  UNARY ("FloatConvert", CONVERT, sg_graal_decode_operation),
  UNARY ("AMD64FloatConvert", CONVERT, sg_graal_decode_amd64_conversion),
  UNARY ("RoundFloatToInteger", ROUND),
  UNARY ("Reinterpret", REINTERPRET),

  /* Logic */
  DECODED ("LogicConstant", PRESET, "", NULL, logic_constant),
  COMPARISON ("IntegerEquals", EQUAL),
  COMPARISON ("IntegerLessThan", LESS),
  COMPARISON ("IntegerBelow", UNSIGNED_LESS),
  COMPARISON ("IntegerTest", TEST),
  COMPARISON ("FloatEquals", EQUAL),
  COMPARISON ("FloatLessThan", LESS),
  UNARY ("FloatTypeTest", IS_FINITE, sg_graal_decode_operation),
  BINARY ("NormalizeCompare", COMPARE, sg_graal_decode_three_way),
  BINARY ("IntegerNormalizeCompare", COMPARE, sg_graal_decode_three_way),
  BINARY ("FloatNormalizeCompare", COMPARE, sg_graal_decode_three_way),
  { "LogicNegation", SG_OP_NOT, "t:value" },
  DECODED ("ShortCircuitOr", SHORT_CIRCUIT_OR, "t:x t:y", NULL, or),
  { "Conditional", SG_OP_CONDITIONAL, "t:condition a:trueValue a:falseValue" },

  /* Objects */
  DECODED ("NewInstance", NEW_OBJECT, "", "next", allocation),
  DECODED ("NewInstanceWithException", NEW_OBJECT, "", "next", allocation),
  DECODED ("BytecodeException", NEW_OBJECT, "", "next", exception),
  DECODED ("NewArray", NEW_ARRAY, "i:length", "next", allocation),
  DECODED ("NewArrayWithException", NEW_ARRAY, "i:length", "next", allocation),
  DECODED ("NewMultiArray", NEW_ARRAY, "i:dimensions*", "next", allocation),
  DECODED ("VirtualInstance", PRESET, "", NULL, virtual),
  DECODED ("VirtualBoxing", PRESET, "", NULL, virtual),
  DECODED ("VirtualArray", PRESET, "", NULL, virtual),
  DECODED ("CommitAllocation", COMMIT, "a:virtualObjects*", "next", commit),
  { "AllocatedObject", SG_OP_COPY, "r:virtualObject" },
  { "ObjectClone", SG_OP_CLONE, "r:arguments*", "next" },
  DECODED ("Box", BOX, "a:value", "next", box),
  DECODED ("BoxNode$AllocatingBox", BOX, "a:value", "next", box),
  DECODED ("BoxNode$PureBox", BOX, "a:value", "next", box),
  { "BoxNode$TrustedBoxedValue", SG_OP_COPY, "r:value" },
  DECODED ("Unbox", UNBOX, "r:value", "next", box),
  DECODED ("LoadField", LOAD_FIELD, "", "next", field),
  DECODED ("StoreField", STORE_FIELD, "a:value", "next", field),
  { "LoadIndexed", SG_OP_LOAD_ELEMENT, "r:array i:index", "next" },
  { "StoreIndexed", SG_OP_STORE_ELEMENT, "r:array i:index a:value", "next" },
  { "ArrayLength", SG_OP_ARRAY_LENGTH, "r:array", "next" },
  { "ArrayCopy", SG_OP_ARRAY_COPY, "r:src? i:srcPos? r:dest? i:destPos? i:length? a:args*",
    "next" },
  { "NullCheck", SG_OP_NULL_CHECK, "w:object", "next" },
  { "MonitorEnter", SG_OP_NULL_CHECK, "r:object", "next" },
  { "RawMonitorEnter", SG_OP_NULL_CHECK, "r:object", "next" },
  { "IsNull", SG_OP_IS_NULL, "p:value" },
  { "ObjectEquals", SG_OP_IS_SAME, "r:x r:y" },
  { "PointerEquals", SG_OP_IS_SAME, "p:x p:y" },
  DECODED ("InstanceOf", IS_INSTANCE, "r:value", NULL, instance_of),
  { "ObjectIsArray", SG_OP_IS_ARRAY, "r:value" },
  { "LoadHub", SG_OP_LOAD_CLASS, "r:value" },
  { "LoadHubOrNull", SG_OP_LOAD_CLASS, "r:value" },

  /* Intrinsics */
  DECODED ("SnippetSubstitution", CALL, "", "next", call),
  { "GetClass", SG_OP_GET_MIRROR, "r:object" },
  { "HubGetClass", SG_OP_GET_MIRROR, "c:hub" },
  { "ClassGetHub", SG_OP_GET_HUB, "r:clazz" },
  { "IdentityHashCode", SG_OP_HASH_IDENTITY, "r:object", "next" },
  { "HotSpotIdentityHashCode", SG_OP_HASH_IDENTITY, "r:object", "next" },
  DECODED ("ArrayEquals",
           ARRAYS_EQUAL,
           "w:array1 i:offset1? w:array2 i:offset2? i:length",
           "next",
           array_equals),
  DECODED ("ArrayRegionEquals",
           ARRAYS_EQUAL,
           "w:arrayA i:offsetA w:arrayB i:offsetB i:length",
           "next",
           strides),
  DECODED ("ArrayCompareTo",
           COMPARE_STRINGS,
           "w:arrayA w:arrayB i:lengthA i:lengthB",
           "next",
           strides),
  DECODED ("ArrayIndexOf",
           INDEX_OF,
           "w:arrayPointer i:arrayOffset i:arrayLength i:fromIndex i:searchValues*",
           "next",
           index_of),
  { "VectorizedMismatch", SG_OP_MISMATCH, "w:arrayA w:arrayB i:length i:stride", "next" },
  DECODED ("IndexAddress", ADDRESS, "r:array i:index", NULL, index_address),
  DECODED ("JavaRead", READ, "w:address", "next", typed_access),
  DECODED ("JavaWrite", WRITE, "w:address a:value", "next", typed_access),
  { "StringLatin1Inflate", SG_OP_INFLATE, "w:src w:dst i:len", "next" },
  { "StringUTF16Compress", SG_OP_COMPRESS, "w:src w:dst i:len", "next" },

  /* Lowered memory */
  DECODED ("OffsetAddress", ADDRESS, "w:base? w:offset?", NULL, offset_address),
  DECODED ("AMD64Address", ADDRESS, "w:base? w:index?", NULL, address),
  DECODED ("GetObjectAddress", ADDRESS, "r:object", "next", offset_address),
  DECODED ("ComputeObjectAddress", ADDRESS, "r:object i:offset", "next", offset_address),
  DECODED ("Read", READ, "w:address", "next", access),
  DECODED ("FloatingRead", READ, "w:address m:lastLocationAccess?", NULL, access),
  DECODED ("Write", WRITE, "w:address a:value", "next", access),
  DECODED ("VolatileRead", READ, "w:address", "next", access),
  DECODED ("VolatileWrite", WRITE, "w:address a:value", "next", access),
  DECODED ("SideEffectFreeWrite", WRITE, "w:address a:value", "next", access),
  DECODED ("ValueCompareAndSwap", SWAP, "w:address a:expectedValue a:newValue", "next", access),
  DECODED ("LogicCompareAndSwap", SWAP, "w:address a:expectedValue a:newValue", "next", access),
  DECODED ("ZeroMemory", ZERO, "w:address i:length", "next", access),
  { "MemoryPhi", SG_OP_COPY, "" },
  { "MemoryProxy", SG_OP_COPY, "m:value" },
  { "HotSpotCompression", SG_OP_COPY, "p:value" },
  { "WordCast", SG_OP_CAST, "w:input", "next" },
  { "FloatingWordCast", SG_OP_CAST, "w:input" },
  { "PointerCast", SG_OP_CAST, "w:input" },
  DECODED ("ArrayCopyCall",
           COPY_ELEMENTS,
           "r:src i:srcPos r:dest i:destPos i:length",
           "next",
           element_copy),
  { "ArrayCopyWithDelayedLowering", SG_OP_ARRAY_COPY, "r:src i:srcPos r:dest i:destPos i:length",
    "next" },
  { "CheckcastArrayCopyCall", SG_OP_COPY_ANY, "r:src i:srcPos r:dest i:destPos i:length", "next" },
  { "GenericArrayCopyCall", SG_OP_COPY_ANY, "r:src i:srcPos r:dest i:destPos i:length", "next" },
  DECODED ("InstanceOfDynamic", IS_INSTANCE_OF_HUB, "p:x r:y", NULL, dynamic_test),

  /* The VM */
  DECODED ("ReadRegister", REGISTER, "", "next", register),
  { "AMD64CompressAddressLowering$HeapBase", SG_OP_REGISTER, "" },
  DECODED ("BeginLockScope", STACK, "", "next", stack),
  DECODED ("CurrentLock", STACK, "", "next", stack),
  DECODED ("Dimensions", STACK, "", "next", stack),
  { "LoadExceptionObject", SG_OP_CATCH, "", "next" },
  DECODED ("G1PreWriteBarrier", PASS, "", "next", barrier),
  PASS ("G1PostWriteBarrier"),
  PASS ("G1ReferentFieldReadBarrier"),
  PASS ("G1ArrayRangePreWriteBarrier"),
  PASS ("G1ArrayRangePostWriteBarrier"),
  PASS ("SerialWriteBarrier"),
  PASS ("SerialArrayRangeWriteBarrier"),
  PASS ("PrefetchAllocate"),
  PASS ("AcquiredCASLock"),
  PASS ("EndLockScope"),
};

static gpointer
index_classes (gpointer unused)
{
  GHashTable *by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    g_hash_table_insert (by_name, (gpointer) classes[i].name, (gpointer) &classes[i]);

  return by_name;
}

const SgGraalClass *
sg_graal_class_find (const char *simple_class)
{
  static GOnce by_name = G_ONCE_INIT;
  g_autofree char *name = g_strdup (simple_class);

  if (g_str_has_suffix (name, "Node"))
    name[strlen (name) - strlen ("Node")] = '\0';

  return g_hash_table_lookup (g_once (&by_name, index_classes, NULL), name);
}
