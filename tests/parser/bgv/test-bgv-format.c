#include "config.h"

#include "parser/bgv/sg-bgv-title.h"
#include "tests/parser/sg-dump-test.h"

static void
assert_describes (SgBgvWriter *writer, const char *expected)
{
  g_autoptr (SgGraph) graph = sg_dump_test_load (writer);
  g_autofree char *text = sg_dump_test_describe (graph);

  g_assert_cmpstr (text, ==, expected);
}

/* A graph of one node without ports, whose properties must follow, and then its blocks. */
static SgBgvWriter *
begin_lone_node (guint layout, const char *pattern, guint n_properties)
{
  SgBgvWriter *writer = sg_bgv_writer_new (layout);

  sg_bgv_write_graph_head (writer, "g", 1);
  sg_bgv_write_node_head (writer, &(SgBgvTestNode){ 7, "a.LoneNode", pattern });
  sg_bgv_write_number (writer, 2, n_properties);
  return writer;
}

static void
write_key (SgBgvWriter *writer, const char *key, SgBgvValueTag tag)
{
  sg_bgv_write_string (writer, key);
  sg_bgv_write_number (writer, 1, tag);
}

/* Spelt out, so that the writer and the reader cannot share a mistake. */
static void
test_literal_bytes (void)
{
  static const char bytes[] = "BIGV\7\0\1\0\0\0\0\0\0\0\1g\0\0\0\0\0\0\0\0\0\1\0\0\0\0"
                              "\0\0\0\6\0\0\1\3\0\0\0\5ANode\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (SG_BGV_HEADERLESS);

  g_byte_array_append (writer->bytes, (const guint8 *) bytes, sizeof bytes - 1);
  assert_describes (writer, "0: g\n0 A");
}

static void
test_every_layout (void)
{
  static const SgBgvTestNode nodes[] = {
    { 0, "StartNode", NULL, FALSE, NULL, NULL, "next=2" },
    { 1, "ConstantNode", "C({p#v})", FALSE, "v=é𝄞" },
    { 2, "ReturnNode", NULL, TRUE, NULL, "results=[1,1]" },
  };

  for (guint layout = SG_BGV_HEADERLESS; layout <= SG_BGV_NEWEST_MAJOR; layout++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (layout);

      sg_bgv_write_group (writer, "group");
      sg_bgv_write_graph (writer, "100%", nodes, G_N_ELEMENTS (nodes));
      assert_describes (writer, "100%\n0 StartNode\n1 C(é𝄞) v=é𝄞\n2 Return\n0>2 next control\n"
                                "1>2 results[0] value\n1>2 results[1] value");
    }
}

static void
test_version_2_in_old_layout (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (2);

  writer->layout = 1;
  sg_bgv_write_group (writer, "old");
  sg_bgv_write_chain (writer, "old", 1);
  assert_describes (writer, "old\n0 StartNode note=step 0 of old");
}

static void
test_numbers_and_arrays (void)
{
  g_autoptr (SgBgvWriter) writer = begin_lone_node (7, NULL, 8);

  write_key (writer, "long", SG_BGV_VALUE_TRUE);
  write_key (writer, "double", SG_BGV_VALUE_DOUBLE);
  sg_bgv_write_number (writer, 8, 0x3ff8000000000000);
  write_key (writer, "float", SG_BGV_VALUE_FLOAT);
  sg_bgv_write_number (writer, 4, 0x3dcccccd);
  write_key (writer, "long", SG_BGV_VALUE_LONG);
  sg_bgv_write_number (writer, 8, G_MININT64);
  write_key (writer, "ints", SG_BGV_VALUE_ARRAY);
  sg_bgv_write_number (writer, 5, 0x0100000002);
  sg_bgv_write_number (writer, 8, -2);
  write_key (writer, "doubles", SG_BGV_VALUE_ARRAY);
  sg_bgv_write_number (writer, 5, 0x0300000001);
  sg_bgv_write_number (writer, 8, 0x7ff0000000000000);
  write_key (writer, "none", SG_BGV_VALUE_ARRAY);
  sg_bgv_write_number (writer, 5, 0x01ffffffff);
  write_key (writer, "strings", SG_BGV_VALUE_ARRAY);
  sg_bgv_write_number (writer, 5, 2);
  sg_bgv_write_string (writer, "ints");
  sg_bgv_write_string (writer, NULL);
  sg_bgv_write_number (writer, 4, 0);

  assert_describes (writer,
                    "g\n7 Lone long=-9223372036854775808 double=1.5 float=0.1 ints=[-1, -2] "
                    "doubles=[Infinity] none=null strings=[ints, null]");
}

static void
test_pool_kinds (void)
{
  g_autoptr (SgBgvWriter) writer =
      begin_lone_node (7, "{p#c/s} {p#e/s} {p#m/s} {p#m/m} <p#f/s> {p#f/l}", 6);

  write_key (writer, "c", SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_class (writer, "a.b.Map$Entry");
  write_key (writer, "e", SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_enum (writer, "a.Reason", "NullCheck");
  write_key (writer, "m", SG_BGV_VALUE_REFERENCE);
  sg_dump_test_write_method (writer, "put");
  write_key (writer, "s", SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_reference (writer, SG_BGV_SIGNATURE, "(IJ)V");
  write_key (writer, "f", SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_reference (writer, SG_BGV_FIELD, "size");
  sg_bgv_write_class (writer, "a.b.Map");
  sg_bgv_write_string (writer, "size");
  sg_bgv_write_string (writer, "int");
  sg_bgv_write_number (writer, 4, 0);
  write_key (writer, "n", SG_BGV_VALUE_REFERENCE);
  sg_bgv_write_reference (writer, SG_BGV_NODE, "12");
  sg_bgv_write_number (writer, 4, 12);
  sg_bgv_write_number (writer, 3, SG_BGV_STRING << 16); /* slot 0, under another kind */
  sg_bgv_write_number (writer, 4, 0);

  assert_describes (writer, "g\n7 Map$Entry NullCheck Map.put a.b.Map.put Map.size a.b.Map.size "
                            "c=a.b.Map$Entry e=Reason.NullCheck m=a.b.Map.put(I, J) "
                            "s=Signature(V:[I, J]) f=a.b.Map.size n=12 : Lone");
}

static SgBgvWriter *
write_positioned_node (guint layout, guint depth)
{
  SgBgvWriter *writer = begin_lone_node (layout, NULL, 1);

  write_key (writer, "nodeSourcePosition", SG_BGV_VALUE_REFERENCE);
  sg_dump_test_write_position (writer, depth);
  sg_bgv_write_number (writer, 4, 0);
  return writer;
}

static void
test_positions (void)
{
  for (guint layout = 4; layout <= 6; layout++)
    {
      g_autoptr (SgBgvWriter) writer = write_positioned_node (layout, 1);

      assert_describes (writer, "g\n7 Lone nodeSourcePosition=a.b.Map.get(Map.java:41) [bci:1]\n"
                                "a.b.Map.put(Map.java:40) [bci:0]");
    }
}

static void
test_long_caller_chain (void)
{
  g_autoptr (SgBgvWriter) writer = write_positioned_node (7, 100000);
  g_autoptr (SgGraph) graph = sg_dump_test_load (writer);
  int expected = 100000;

  for (const SgSourcePosition *frame = graph->nodes[0].position; frame != NULL;
       frame = frame->caller)
    g_assert_cmpint (frame->bci, ==, expected--);
  g_assert_cmpint (expected, ==, -1);
}

static void
test_property_count_escape (void)
{
  g_autoptr (SgBgvWriter) writer = begin_lone_node (8, NULL, G_MAXUINT16);
  g_autoptr (SgGraph) graph = NULL;

  sg_bgv_write_number (writer, 4, 70000);
  for (guint i = 0; i < 70000; i++)
    {
      g_autofree char *key = g_strdup_printf ("%u", i);

      write_key (writer, key, SG_BGV_VALUE_FALSE);
    }
  sg_bgv_write_number (writer, 4, 0);

  graph = sg_dump_test_load (writer);
  g_assert_cmpuint (graph->nodes[0].properties.n_items, ==, 70000);
}

static void
test_subgraph_and_blocks (void)
{
  static const int blocks[] = { 2, 3, 3, -1000000001, 7, 99, 2, 4, 99, 4, 1, 7, 0 };
  g_autoptr (SgBgvWriter) writer = begin_lone_node (7, NULL, 2);

  write_key (writer, "ir", SG_BGV_VALUE_SUBGRAPH);
  sg_bgv_write_number (writer, 6, 1);
  sg_bgv_write_node (writer, &(SgBgvTestNode){ 7, "InnerNode", NULL, FALSE, "after=1" });
  sg_bgv_write_number (writer, 4, 0);
  write_key (writer, "after", SG_BGV_VALUE_TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (blocks); i++)
    sg_bgv_write_number (writer, 4, blocks[i]);

  assert_describes (writer, "g\n7 Lone B3 ir=7: ir\n7 Inner after=1 after=true");
}

static void
test_title_arguments (void)
{
  for (guint layout = 2; layout <= 3; layout++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (layout);
      gsize tag_size = layout >= 3;

      sg_bgv_write_number (writer, 1, SG_BGV_RECORD_GRAPH);
      sg_bgv_write_number (writer, 4, 7);
      sg_bgv_write_text (writer, "After %s %s");
      sg_bgv_write_number (writer, 4, 2);
      sg_bgv_write_number (writer, tag_size, SG_BGV_VALUE_REFERENCE);
      sg_bgv_write_class (writer, "a.b.CanonicalizerPhase$Instance");
      sg_bgv_write_number (writer, tag_size, SG_BGV_VALUE_REFERENCE);
      sg_bgv_write_string (writer, "a.StringPhase");
      sg_bgv_write_number (writer, 2, 0);
      sg_bgv_write_number (writer, 8, 0);

      assert_describes (writer, "7: After Canonicalizer a.StringPhase");
    }
}

static void
test_title_formats (void)
{
  static const char *const cases[][2] = {
    { "%s and %d", "a and %d" }, { "%2$s %1$s %s", "%d a a" }, { "%-5x%%", "a%" },
    { "%s %s %s", "a %d %s" },   { "50% %", "50% %" },         { "%0$s %9$s", "%0$s %9$s" },
  };
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();

  g_ptr_array_add (arguments, (gpointer) "a");
  g_ptr_array_add (arguments, (gpointer) "%d");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *title = sg_bgv_title_format (-1, cases[i][0], arguments);

      g_assert_cmpstr (title, ==, cases[i][1]);
    }
}

static void
test_concatenation (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (8);
  g_autoptr (SgDocument) document = NULL;
  g_autofree char *second = NULL;

  sg_bgv_write_run (writer, "run-1");
  sg_bgv_write_group (writer, "never closed");
  sg_bgv_write_chain (writer, "first", 2);
  sg_bgv_write_header (writer, 1);
  sg_bgv_write_chain (writer, "second", 1);

  document = sg_dump_test_open (writer);
  second = sg_dump_test_describe_entry (document, 1);
  g_assert_cmpstr (second, ==, "second\n0 StartNode note=step 0 of second\nin second");
  g_assert_cmpstr (sg_document_get_run (document), ==, "run-1");
  g_assert_cmpint (sg_document_get_state (document), ==, SG_DOCUMENT_COMPLETE);
}

/* The smallest pools redefine a slot inside its own definition. */
static void
test_slot_reuse (void)
{
  for (guint pool_size = 1; pool_size <= 40; pool_size++)
    {
      g_autoptr (SgBgvWriter) roomy = sg_bgv_writer_new (4 + pool_size % 4);
      g_autoptr (SgBgvWriter) cramped = sg_bgv_writer_new (roomy->layout);
      g_autoptr (SgDocument) expected = NULL;
      g_autoptr (SgDocument) actual = NULL;

      cramped->pool_size = pool_size;
      sg_dump_test_write_random (roomy, pool_size, 12);
      sg_dump_test_write_random (cramped, pool_size, 12);
      expected = sg_dump_test_open (roomy);
      actual = sg_dump_test_open (cramped);

      for (guint i = 12; i-- > 0;)
        sg_dump_test_assert_same (actual, i, expected, i);
    }
}

void
sg_add_bgv_format_tests (void)
{
  g_test_add_func ("/bgv/format/literal-bytes", test_literal_bytes);
  g_test_add_func ("/bgv/format/every-layout", test_every_layout);
  g_test_add_func ("/bgv/format/version-2-in-old-layout", test_version_2_in_old_layout);
  g_test_add_func ("/bgv/format/numbers-and-arrays", test_numbers_and_arrays);
  g_test_add_func ("/bgv/format/pool-kinds", test_pool_kinds);
  g_test_add_func ("/bgv/format/positions", test_positions);
  g_test_add_func ("/bgv/format/long-caller-chain", test_long_caller_chain);
  g_test_add_func ("/bgv/format/property-count-escape", test_property_count_escape);
  g_test_add_func ("/bgv/format/subgraph-and-blocks", test_subgraph_and_blocks);
  g_test_add_func ("/bgv/format/title-arguments", test_title_arguments);
  g_test_add_func ("/bgv/format/title-formats", test_title_formats);
  g_test_add_func ("/bgv/format/concatenation", test_concatenation);
  g_test_add_func ("/bgv/format/slot-reuse", test_slot_reuse);
}
