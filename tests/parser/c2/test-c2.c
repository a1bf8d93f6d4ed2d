#include "config.h"

#include "tests/parser/c2/test-c2.h"

#include <sys/socket.h>

#include "parser/live/sg-listener.h"
#include "parser/sg-save.h"
#include "parser/sg-spool.h"
#include "tests/support/sg-sender.h"

#define N_IDS 8
#define HEADING "<graphDocument>\n<group>\n<properties>\n<p name='name'>\nf</p>\n</properties>\n"
#define GRAPH "<graph name='g'>\n<nodes>\n<node id='1'/>\n</nodes>\n</graph>\n"

SgDocument *
sg_c2_test_open (const char *text)
{
  static guint n_files;
  g_autofree char *name = g_strdup_printf ("%u.xml", n_files++);
  g_autofree char *path = sg_test_write_scratch (name, text, strlen (text));
  g_autoptr (GError) error = NULL;
  SgDocument *document = sg_open_file (path, NULL, &error);

  g_assert_no_error (error);
  return document;
}

typedef struct
{
  int versions[N_IDS]; /* 0 for a node that is absent */
  gboolean edges[N_IDS][N_IDS];
} Model;

/* Writes what sets @new apart from @old. The ids are addresses, as in JDK 8. */
static void
write_graph (GString *out, const Model *old, const Model *new)
{
  g_string_append (out, "<graph name='a &lt;phase&gt;'>\n<nodes>\n");
  for (int i = 0; i < N_IDS; i++)
    if (new->versions[i] != old->versions[i])
      g_string_append_printf (out,
                              new->versions[i] == 0
                                  ? "<removeNode id='14023456789000%d'/>\n"
                                  : "<node id='14023456789000%d'><properties><p name='idx'>\n%d</p>"
                                    "<p name='name'>\nÄ%d</p></properties></node>\n",
                              i, i, new->versions[i]);

  g_string_append (out, "</nodes>\n<edges>\n");
  for (int i = 0; i < N_IDS; i++)
    for (int k = 0; k < N_IDS; k++)
      if (new->edges[i][k] != old->edges[i][k])
        g_string_append_printf (out,
                                "<%s from='14023456789000%d' to='14023456789000%d' %s='%d'/>\n",
                                new->edges[i][k] ? "edge" : "removeEdge", i, k,
                                new->edges[i][k] ? "index" : "toIndex", i);

  g_string_append (out, "</edges>\n</graph>\n");
}

static char *
write_random (guint32 seed, guint n_graphs, gboolean as_differences)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GString *out = g_string_new ("<graphDocument>\n");
  Model model = { 0 };

  g_string_append_printf (out, "<group difference='%d'>\n", as_differences);
  for (guint i = 0; i < n_graphs; i++)
    {
      Model old = as_differences ? model : (Model){ 0 };

      for (guint k = 0; k < 3; k++)
        {
          int node = g_rand_int_range (rand, 0, N_IDS);

          model.versions[node] = g_rand_int_range (rand, 0, 4);
          model.edges[node][g_rand_int_range (rand, 0, N_IDS)] ^= TRUE;
        }

      write_graph (out, &old, &model);
      if (i == 2)
        g_string_append (out, "<group difference='true'>" GRAPH "</group>\n");
    }

  return g_string_free (g_string_append (out, "</group>\n</graphDocument>\n"), FALSE);
}

static void
test_differences (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autofree char *whole_text = write_random (seed, 120, FALSE);
      g_autofree char *brief_text = write_random (seed, 120, TRUE);
      g_autoptr (SgDocument) whole = sg_c2_test_open (whole_text);
      g_autoptr (SgDocument) brief = sg_c2_test_open (brief_text);
      g_autoptr (SgSaveSet) set = sg_save_set_new ();
      g_autofree char *path = sg_test_scratch_path ("saved.xml.gz");
      g_autoptr (SgDocument) saved = NULL;

      g_assert_cmpuint (sg_document_get_n_graphs (brief), ==, 121);
      for (guint i = 0; i < 121; i++)
        {
          const SgEntry *entry = sg_document_get_graph_entry (brief, i);
          g_autoptr (SgGraph) graph = sg_test_load (brief, i);

          sg_dump_test_assert_same (whole, i, brief, i);
          g_assert_cmpuint (graph->n_nodes, ==, entry->n_nodes);
          g_assert_cmpuint (graph->n_edges, ==, entry->n_edges);
          if (i % 3 == 0)
            sg_save_set_add (set, brief, entry);
        }

      g_assert_true (sg_save_set_save (set, path, NULL, NULL));
      saved = sg_test_open (path);
      g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 41);
      for (guint i = 0; i < 41; i++)
        {
          g_autoptr (SgGraph) before = sg_test_load (whole, 3 * i);
          g_autoptr (SgGraph) after = sg_test_load (saved, i);
          g_autofree char *expected = sg_dump_test_describe (before);
          g_autofree char *got = sg_dump_test_describe (after);

          g_assert_cmpstr (got, ==, expected);
        }
    }
}

static guint
count_graph_ends (const char *text)
{
  guint count = 0;

  for (; (text = strstr (text, "</graph>")) != NULL; text++)
    count++;

  return count;
}

/* Only a cut between groups is no news. A file that grows byte by byte misses nothing. */
static void
test_cut_anywhere (void)
{
  g_autofree char *text = write_random (1, 2, TRUE);
  gsize group_end = g_strrstr (text, "</group>") + strlen ("</group>") - text;
  int fd;
  g_autoptr (SgPagedFile) source = sg_paged_file_new_scratch ("growing", &fd, NULL);
  g_autoptr (SgStreamDocument) growing =
      sg_stream_document_new (sg_format_get_greeted (), source, NULL);

  for (gsize size = 1; size <= strlen (text); size++)
    {
      g_autofree char *part = g_strndup (text, size);
      g_autoptr (SgDocument) cut = NULL;

      g_assert_true (sg_spool_write (fd, (const guint8 *) text + size - 1, 1));
      g_assert_true (sg_stream_document_index (growing, NULL));
      g_assert_cmpuint (sg_document_get_n_graphs (SG_DOCUMENT (growing)), ==,
                        count_graph_ends (part));
      if (count_graph_ends (part) == 0)
        continue;

      cut = sg_c2_test_open (part);
      g_assert_cmpuint (sg_document_get_n_graphs (cut), ==, count_graph_ends (part));
      if (size >= group_end && strchr (">\n", text[size - 1]) != NULL)
        g_assert_null (sg_document_get_error (cut));
      else
        g_assert_error (sg_document_get_error (cut), SG_ERROR, SG_ERROR_TRUNCATED);
    }

  close (fd);
}

static void
test_variants (void)
{
  static const char *const texts[] = {
    HEADING GRAPH "</group>\r\n",
    "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- a note -->\r\n" HEADING GRAPH "</group>",
    HEADING "<future>" GRAPH "</future>" GRAPH "</group></graphDocument>\n",
    HEADING
    "<method><bytecodes><![CDATA[0 ldc \1\xc0\x80\xed\xa0\xbd\xe9]]></bytecodes></method>" GRAPH
    "</group>",
    HEADING "</group></graphDocument>\n" GRAPH,
    HEADING "<graph><nodes><node id='a'/><node id='a'/></nodes></graph></group>",
    GRAPH,
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (SgDocument) document = sg_c2_test_open (texts[i]);
      g_autoptr (SgGraph) graph = sg_test_load (document, 0);

      g_assert_null (sg_document_get_error (document));
      g_assert_cmpuint (sg_document_get_n_graphs (document), ==, 1);
      g_assert_cmpuint (graph->n_nodes, ==, 1);
    }
}

static void
assert_stops (const char *start, const char *filler, guint n_times, const char *words)
{
  g_autoptr (GString) text = g_string_new (start);
  g_autoptr (SgDocument) document = NULL;

  for (guint i = 0; i < n_times; i++)
    g_string_append (text, filler);

  document = sg_c2_test_open (text->str);
  sg_dump_test_assert_says (sg_document_get_error (document), words);
  g_assert_cmpuint (sg_document_get_n_graphs (document), >=, 1);
}

static void
test_limits (void)
{
  g_autoptr (GString) big = g_string_new ("<graphDocument><group difference='1'><graph><nodes>");

  assert_stops ("<!DOCTYPE x [<!ENTITY e 'text'>]>" HEADING GRAPH, "&e;", 1, "undefined entity");
  assert_stops (HEADING GRAPH, "</graph>", 1, "mismatched tag");
  assert_stops (HEADING GRAPH, "<group>", 600, "nested");
  assert_stops (HEADING GRAPH, "<a>", 600, "nested");
  assert_stops (HEADING GRAPH "<a b='", "12345678", 150000, "longer than");

  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (big, "<node id='%u'/>", i);
  assert_stops (g_string_append (big, "</nodes></graph>")->str, "<graph/>", 2000, "differences");
}

static void
test_deep_position (void)
{
  g_autoptr (GString) bcis = g_string_new (NULL);
  g_autoptr (GString) jvms = g_string_new (NULL);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;
  g_autofree char *text = NULL;
  const SgSourcePosition *frame;

  for (guint i = 0; i < 300; i++)
    {
      g_string_append_printf (bcis, "%u ", i);
      g_string_append_printf (jvms, " A::m%u @ bci:%u", i, i);
    }

  text = g_strdup_printf (HEADING "<graph><nodes><node id='1'><properties><p name='bci'>%s</p>"
                                  "<p name='jvms'>%s</p></properties></node></nodes></graph>",
                          bcis->str, jvms->str);
  document = sg_c2_test_open (text);
  graph = sg_test_load (document, 0);
  for (frame = graph->nodes[0].position; frame->caller != NULL;)
    frame = frame->caller;

  g_assert_cmpint (frame->bci, ==, 255);
  g_assert_nonnull (strstr (frame->method->text[SG_TEXT_FULL], "m255"));
}

static void
expect_greeting (int fd)
{
  guchar byte = 0;

  g_assert_cmpint (recv (fd, &byte, 1, 0), ==, 1);
  g_assert_cmpint (byte, ==, 'y');
}

/* As JDK 8 does it, which also asks after the heading. */
static void
test_handshake (void)
{
  g_autoptr (SgInbox) inbox = sg_inbox_new ();
  g_autoptr (GInetAddress) address = g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  const SgFormat *format = sg_format_get_greeted ();
  SgListener *listener =
      sg_listener_new (inbox, address, 0, &(SgStorage){ .format = format }, NULL);
  int fd = sg_sender_connect (sg_listener_get_port (listener));

  expect_greeting (fd);
  g_assert_true (sg_spool_write (fd, (const guint8 *) HEADING, strlen (HEADING)));
  expect_greeting (fd);
  g_assert_true (sg_spool_write (fd, (const guint8 *) GRAPH, strlen (GRAPH)));
  sg_test_wait_until (sg_inbox_get_n_graphs (inbox) == 1);
  close (fd);
  sg_listener_free (listener);
  sg_test_wait_until (sg_inbox_is_idle (inbox));

  g_assert_false (format->may_await_greeting (HEADING "<graph><properties></properties>"));
  g_assert_false (
      format->may_await_greeting ("<group><properties><p name='compilationId'/></properties>"));
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/c2/differences", test_differences);
  g_test_add_func ("/c2/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/c2/variants", test_variants);
  g_test_add_func ("/c2/limits", test_limits);
  g_test_add_func ("/c2/deep-position", test_deep_position);
  g_test_add_func ("/c2/handshake", test_handshake);
  sg_add_c2_meaning_tests ();

  return g_test_run ();
}
