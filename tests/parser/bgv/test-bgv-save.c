#include "config.h"

#include <signal.h>
#include <sys/resource.h>

#include "parser/sg-save.h"
#include "tests/parser/sg-dump-test.h"

static SgDocument *
save_and_open (SgSaveSet *selection, const char *name)
{
  g_autofree char *path = sg_test_scratch_path (name);
  g_autoptr (GError) error = NULL;

  sg_save_set_save (selection, path, NULL, &error);
  g_assert_no_error (error);
  return sg_test_open (path);
}

/* Saves every third graph, starting at @first. */
static void
check_some_graphs (SgDocument *document, guint first)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  guint n_graphs = sg_document_get_n_graphs (document);
  g_autoptr (SgDocument) saved = NULL;
  guint n_chosen = 0;

  for (guint i = first; i < n_graphs; i += 3, n_chosen++)
    sg_save_set_add (selection, document, sg_document_get_graph_entry (document, i));

  saved = save_and_open (selection, "some.bgv");
  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, n_chosen);
  g_assert_cmpstr (sg_document_get_run (saved), ==, sg_document_get_run (document));
  for (guint i = 0; i < n_chosen; i++)
    sg_dump_test_assert_same (saved, i, document, first + 3 * i);
}

static void
test_chosen_graphs (void)
{
  for (guint pool_size = 1; pool_size < 100; pool_size += 4)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
      g_autoptr (SgDocument) document = NULL;

      writer->pool_size = pool_size;
      sg_bgv_write_run (writer, "run");
      sg_dump_test_write_random (writer, pool_size, 15);
      sg_bgv_write_header (writer, 4);
      sg_dump_test_write_random (writer, pool_size + 1, 6);

      document = sg_dump_test_open (writer);
      check_some_graphs (document, pool_size % 3);
    }
}

static void
test_headerless (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (SG_BGV_HEADERLESS);
  g_autoptr (SgDocument) document = NULL;

  sg_bgv_write_chain (writer, "first", 2);
  sg_bgv_write_chain (writer, "second", 2);
  document = sg_dump_test_open (writer);
  check_some_graphs (document, 1);
}

static void
test_real_graphs (void)
{
  g_autofree char *path =
      sg_test_need_corpus ("bgv/seafoam/graalvm-ce-java22-24.0.0/fib-ruby.bgv.gz");
  g_autoptr (SgDocument) document = path != NULL ? sg_test_open (path) : NULL;

  if (document != NULL)
    check_some_graphs (document, 0);
}

static void
test_cut_stream_and_compilation (void)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) whole = NULL;
  g_autoptr (SgDocument) cut = NULL;
  g_autoptr (SgDocument) saved = NULL;
  g_autofree char *bytes = NULL;

  for (guint i = 0; i < 2; i++)
    {
      sg_bgv_write_group (writer, i == 0 ? "first" : "second");
      sg_bgv_write_chain (writer, "before", 2 + i);
      sg_bgv_write_chain (writer, "after", 4 + i);
      sg_bgv_write_close (writer);
    }

  whole = sg_dump_test_open (writer);
  g_byte_array_set_size (writer->bytes, writer->bytes->len - 9);
  cut = sg_dump_test_open (writer);

  sg_save_set_add (selection, cut, NULL);
  sg_save_set_add (selection, whole, sg_document_get_graph_entry (whole, 2)->parent);
  saved = save_and_open (selection, "both.bgv.gz");

  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 5);
  for (guint i = 0; i < 5; i++)
    sg_dump_test_assert_same (saved, i, whole, i < 3 ? i : i - 1);

  g_assert_true (g_file_get_contents (sg_document_get_path (saved), &bytes, NULL, NULL));
  g_assert_cmpmem (bytes, 2, "\x1f\x8b", 2);
}

static void
test_failure_keeps_old_file (void)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = sg_test_write_scratch ("old.bgv", "old", 3);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;

  sg_bgv_write_chain (writer, "g", 2);
  document = sg_dump_test_open (writer);
  sg_save_set_add (selection, document, NULL);

  g_assert_true (g_file_set_contents (sg_document_get_path (document), "BIGV", -1, NULL));
  g_assert_false (sg_save_set_save (selection, path, NULL, &error));
  g_assert_error (error, SG_ERROR, SG_ERROR_CHANGED);
  g_assert_true (g_file_get_contents (path, &bytes, NULL, NULL));
  g_assert_cmpstr (bytes, ==, "old");
}

static void
test_unreadable_is_left_out (void)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (SgDocument) saved = NULL;
  g_autoptr (SgTestRun) list = NULL;

  for (const char *const *name = (const char *[]){ "one", "cut", "two", NULL }; *name != NULL;
       name++)
    {
      g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
      g_autofree char *path = NULL;

      sg_bgv_write_run (writer, *name);
      sg_bgv_write_chain (writer, *name, 3000);
      path = sg_bgv_writer_save (writer, *name);
      g_ptr_array_add (documents, sg_test_open (path));
      sg_save_set_add (selection, documents->pdata[documents->len - 1], NULL);

      /* Its first pages can still be read. */
      if (g_str_equal (*name, "cut"))
        g_assert_no_errno (truncate (path, writer->bytes->len - 1));
    }

  saved = save_and_open (selection, "rest.bgv.gz");
  g_assert_null (sg_save_set_get_failure (selection, documents->pdata[0]));
  g_assert_error (sg_save_set_get_failure (selection, documents->pdata[1]), SG_ERROR,
                  SG_ERROR_CHANGED);
  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 2);
  sg_dump_test_assert_same (saved, 1, documents->pdata[2], 0);

  list = sg_test_run_cli (NULL, "list", sg_document_get_path (saved), NULL);
  g_assert_true (g_pattern_match_simple ("Run one\n*0  one*\nRun two\n*1  two*", list->out));
}

static void
test_full_disk (void)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autoptr (SgDocument) document = NULL;
  struct rlimit usual;

  sg_bgv_write_chain (writer, "long", 3000);
  document = sg_dump_test_open (writer);
  sg_save_set_add (selection, document, NULL);
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *path = sg_test_scratch_path (i == 0 ? "full.bgv" : "full.bgv.gz");
      g_autoptr (GError) error = NULL;

      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
      sg_save_set_save (selection, path, NULL, &error);
      setrlimit (RLIMIT_FSIZE, &usual);

      sg_dump_test_assert_says (error, "File too large");
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
    }
}

void
sg_add_bgv_save_tests (void)
{
  g_test_add_func ("/bgv/save/chosen-graphs", test_chosen_graphs);
  g_test_add_func ("/bgv/save/headerless", test_headerless);
  g_test_add_func ("/bgv/save/real-graphs", test_real_graphs);
  g_test_add_func ("/bgv/save/cut-stream-and-compilation", test_cut_stream_and_compilation);
  g_test_add_func ("/bgv/save/unreadable-is-left-out", test_unreadable_is_left_out);
  g_test_add_func ("/bgv/save/full-disk", test_full_disk);
  g_test_add_func ("/bgv/save/failure-keeps-old-file", test_failure_keeps_old_file);
}
