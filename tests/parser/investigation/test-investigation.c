#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "model/notes/sg-notes.h"
#include "model/notes/sg-state.h"
#include "parser/investigation/sg-investigation-writer.h"
#include "parser/sg-open.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

#define ONE_MEMBER "{'version': <1>, 'members': <['m']>}"

static GBytes *
read_source (const char *relative)
{
  g_autofree char *path = sg_test_source_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static SgDocument *
open_source (const char *relative)
{
  g_autofree char *path = sg_test_source_path (relative);

  return sg_test_open (path);
}

static GListModel *
list_members (SgDocument *investigation)
{
  const GPtrArray *members = sg_investigation_get_members (SG_INVESTIGATION (investigation));
  GListStore *store = g_list_store_new (SG_TYPE_DOCUMENT);

  g_list_store_splice (store, 0, 0, members->pdata, members->len);
  return G_LIST_MODEL (store);
}

static SgEntryRef
get_graph (SgDocument *document, guint index)
{
  return (SgEntryRef){ document, sg_document_get_graph_entry (document, index) };
}

static void
test_round_trip (void)
{
  g_autoptr (SgDocument) dump = open_source ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) model = open_source ("data/samples/network.onnx");
  g_autoptr (SgInvestigationWriter) writer = sg_investigation_writer_new ();
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  g_autoptr (SgNotes) notes = sg_notes_new ();
  g_autoptr (SgNotes) theirs = sg_notes_new ();
  g_autofree char *path = sg_test_scratch_path ("a.seaglass");
  SgEntryRef last = get_graph (dump, sg_document_get_n_graphs (dump) - 1);
  g_autoptr (GPtrArray) phases = sg_document_list_phases (dump, last.entry);
  g_autoptr (SgDocument) opened = NULL;
  g_autoptr (GListModel) members = NULL;
  g_autoptr (GArray) graphs = NULL;
  g_autofree char *text = NULL;
  const SgNote *note;
  SgEntryRef noted;

  sg_notes_set (notes, get_graph (dump, 0), 1, "private");
  sg_notes_set (notes, last, 7, "shared");
  sg_notes_set_run_name (notes, last, "bad");
  g_variant_dict_insert (state, "input", "^ay", "/private/x.npy");
  sg_investigation_writer_add (writer, get_graph (model, 0));
  sg_investigation_writer_add (writer, last);
  graphs = sg_investigation_writer_list_graphs (writer);
  sg_notes_share (notes, graphs, state);
  sg_investigation_writer_set_state (writer, g_variant_dict_end (state));
  g_assert_true (sg_investigation_writer_save (writer, path, NULL, NULL));

  opened = sg_test_open (path);
  members = list_members (opened);
  g_assert_cmpuint (sg_document_get_n_graphs (opened), ==,
                    sg_document_get_n_graphs (model) + phases->len);
  text = g_variant_print (sg_investigation_get_state (SG_INVESTIGATION (opened)), FALSE);
  g_assert_null (strstr (text, "private"));
  g_assert_null (strstr (text, "samples"));

  sg_notes_add_guests (theirs, sg_investigation_get_state (SG_INVESTIGATION (opened)), members);
  g_assert_cmpuint (sg_notes_list (theirs)->len, ==, 1);
  note = sg_notes_list (theirs)->pdata[0];
  noted = sg_address_resolve (note->address, members);
  g_assert_cmpstr (noted.entry->title, ==, last.entry->title);
  g_assert_cmpint (note->id, ==, 7);
  g_assert_cmpstr (sg_notes_get_run_name (theirs, noted), ==, "bad");
  g_assert_null (sg_document_get_path (noted.document));
}

/* The last compilation of each, or all of a file that has none, comes back as it was. */
static void
assert_survives (const char *source)
{
  g_autoptr (SgDocument) document = sg_test_open (source);
  g_autoptr (SgInvestigationWriter) writer = sg_investigation_writer_new ();
  g_autofree char *path = sg_test_scratch_path ("a.seaglass");
  g_autoptr (SgDocument) opened = NULL;
  g_autoptr (GArray) graphs = NULL;

  sg_investigation_writer_add (writer,
                               get_graph (document, sg_document_get_n_graphs (document) - 1));
  graphs = sg_investigation_writer_list_graphs (writer);
  sg_investigation_writer_set_state (writer, g_variant_new ("a{sv}", NULL));
  g_assert_true (sg_investigation_writer_save (writer, path, NULL, NULL));

  opened = sg_test_open (path);
  g_assert_null (sg_document_get_error (opened));
  g_assert_cmpuint (sg_document_get_n_graphs (opened), ==, graphs->len);
  for (guint i = 0; i < graphs->len; i++)
    {
      const SgEntryRef *original = &g_array_index (graphs, SgEntryRef, i);
      g_autoptr (SgGraph) before = sg_entry_ref_load (original, NULL, NULL);
      g_autoptr (SgGraph) after = sg_test_load (opened, i);

      /* Addresses rest on these. */
      g_assert_cmpuint (get_graph (opened, i).entry->n_nodes, ==, original->entry->n_nodes);
      g_assert_cmpuint (get_graph (opened, i).entry->n_edges, ==, original->entry->n_edges);
      g_assert_cmpstr (after->title, ==, before->title);
      g_assert_cmpuint (after->properties.n_items, ==, before->properties.n_items);
      for (guint k = 0; k < before->n_nodes; k++)
        g_assert_cmpint (after->nodes[k].id, ==, before->nodes[k].id);
    }
}

static void
test_formats (void)
{
  static const char *const texts[] = {
    "// Two\ndigraph a { x -> y } digraph b { y -> z -> x }",
    ("{\"function\":\"f\", \"source\":\"\",\n\"phases\":[{\"name\":\"p\",\"type\":\"graph\","
     "\"data\":{\"nodes\":[{\"id\":4,\"opcode\":\"Start\"}],\"edges\":[]}},\n"
     "{\"name\":\"disassembly\",\"type\":\"disassembly\",\"data\":\"ret\"}]}"),
    "<graphDocument><group><graph><nodes><node id='3'/></nodes></graph></group></graphDocument>",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = sg_test_write_scratch ("member", texts[i], strlen (texts[i]));

      assert_survives (path);
    }
}

static void
test_corpus (void)
{
  static const char *const names[] = { "v8/fib-node26.json.gz", "dot/llvm-lexer.multi.dot",
                                       "c2/sun-Abs.xml.gz" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = sg_test_need_corpus (names[i]);

      if (path == NULL)
        return;
      assert_survives (path);
    }
}

static void
test_namesakes (void)
{
  g_autoptr (SgInvestigationWriter) writer = sg_investigation_writer_new ();
  g_autofree char *path = sg_test_scratch_path ("a.seaglass");
  g_autoptr (GBytes) shader = read_source ("data/samples/shader.spv");
  g_autofree char *copy = sg_test_write_scratch ("shader.spv", g_bytes_get_data (shader, NULL),
                                                 g_bytes_get_size (shader));
  g_autoptr (SgDocument) first = open_source ("data/samples/shader.spv");
  g_autoptr (SgDocument) second = sg_test_open (copy);
  g_autoptr (SgDocument) opened = NULL;
  const GPtrArray *members;

  sg_investigation_writer_add (writer, get_graph (first, 0));
  sg_investigation_writer_add (writer, get_graph (second, 0));
  sg_investigation_writer_set_state (writer, g_variant_new ("a{sv}", NULL));
  g_assert_true (sg_investigation_writer_save (writer, path, NULL, NULL));

  opened = sg_test_open (path);
  members = sg_investigation_get_members (SG_INVESTIGATION (opened));
  g_assert_cmpstr (sg_document_get_name (members->pdata[0]), ==, "samples/shader.spv");
}

static void
test_golden (void)
{
  g_autoptr (SgDocument) opened = open_source ("tests/golden/investigation-1.seaglass");
  g_autofree char *path = sg_test_source_path ("tests/golden/investigation-1.seaglass");
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "list", path, NULL);
  g_autoptr (SgGraph) graph = sg_test_load (opened, 0);

  g_assert_cmpuint (graph->n_nodes, ==, 40);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_nonnull (strstr (run->out, "Collatz.steps(long)"));
  g_assert_null (strstr (run->out, "Collatz.slowest"));
}

static void
test_golden_notes (void)
{
  g_autofree char *path = sg_test_source_path ("tests/golden/notes-1");
  g_autoptr (GBytes) golden = read_source ("tests/golden/notes-1");
  g_autoptr (GVariant) state = sg_state_load (path, NULL);
  g_autoptr (SgNotes) notes = sg_notes_new ();
  g_autoptr (GVariant) again = NULL;
  g_autofree char *text = NULL;

  sg_notes_restore (notes, state);
  g_assert_cmpint (((SgNote *) sg_notes_list (notes)->pdata[1])->id, ==, SG_WHOLE_GRAPH);
  again = g_variant_ref_sink (sg_notes_save (notes));
  text = sg_state_to_text (again, NULL);
  g_assert_cmpstr (text, ==, g_bytes_get_data (golden, NULL));
}

static void
add_entry (struct archive *archive, const char *name, gconstpointer data, gsize size)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, (data != NULL ? AE_IFREG : AE_IFLNK) | 0644);
  archive_entry_set_symlink (entry, data != NULL ? NULL : "elsewhere");
  archive_entry_set_size (entry, (la_int64_t) size);
  archive_write_header (archive, entry);
  archive_write_data (archive, data, size);
  archive_entry_free (entry);
}

/* Without a @source the member is a link. */
static SgDocument *
open_made_up (const char *state, const char *name, const char *source, GError **error)
{
  g_autofree char *path = sg_test_scratch_path ("made-up.seaglass");
  g_autoptr (GBytes) member = source != NULL ? read_source (source) : g_bytes_new (NULL, 0);
  struct archive *archive = archive_write_new ();

  archive_write_set_format_zip (archive);
  archive_write_open_filename (archive, path);
  add_entry (archive, SG_INVESTIGATION_FIRST_NAME, state, strlen (state));
  add_entry (archive, name, g_bytes_get_data (member, NULL), g_bytes_get_size (member));
  archive_write_free (archive);

  return sg_open_file (path, NULL, error);
}

static void
test_refused (void)
{
  static const char *const cases[][4] = {
    { "{'version': <2>}", "m", "data/samples/shader.spv", "version 2" },
    { "{'members': <['m']>}", "m", "data/samples/shader.spv", "no version" },
    { "{'version': <1>, 'members': <['m', 'n']>}", "m", "data/samples/shader.spv", "too early" },
    { "{'version': <1>, 'a': <'\\ud800'>}", "m", "data/samples/shader.spv", "malformed" },
    { "{'version': <1>, 'a': <(((1,),),)>}", "m", "data/samples/shader.spv", "malformed" },
    { "{\n'version': <3>, 'a': <(((1,),),)>}", "m", "data/samples/shader.spv", "version 3" },
    { ONE_MEMBER, "../m", "data/samples/shader.spv", "a path" },
    { ONE_MEMBER, "m", NULL, "a link" },
    { ONE_MEMBER, "m", "data/samples/collatz.bgv.gz", "within the archive" },
    { ONE_MEMBER, "m", "tests/golden/investigation-1.seaglass", "within the archive" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (open_made_up (cases[i][0], cases[i][1], cases[i][2], &error));
      g_assert_nonnull (strstr (error->message, "made-up.seaglass"));
      if (strstr (error->message, cases[i][3]) == NULL)
        g_test_fail_printf ("%s", error->message);
    }
}

/* GLib keeps each type name before a value as a value of its own. */
static void
test_too_many_values (void)
{
  g_autoptr (GString) text = g_string_new ("{'version': <1>, 'a': <[");
  g_autoptr (GError) error = NULL;

  for (guint i = 1; i <= 400000; i++)
    g_string_append (text, i % 50 == 0 ? "1," : "int32 ");
  g_string_append (text, "1]>}");

  g_assert_null (sg_state_from_text (text->str, text->len, "a", &error));
  g_assert_nonnull (strstr (error->message, "too many values"));
}

static void
test_no_paths (void)
{
  g_autoptr (SgDocument) opened =
      open_made_up ("\xef\xbb\xbf{'version': <1>, 'members': <['m']>,\r\n 'a': <[<b'/outside'>]>,"
                    " 'b': <(b'/outside', @u 0, @u 1, @u 1)>}\r\n",
                    "m", "data/samples/shader.spv", NULL);
  g_autofree char *text =
      g_variant_print (sg_investigation_get_state (SG_INVESTIGATION (opened)), FALSE);

  g_assert_null (strstr (text, "/outside"));
}

/* Bytes of the archive, and of the state, which in the archive a checksum would guard. */
static void
test_damage (void)
{
  g_autoptr (GBytes) golden = read_source ("tests/golden/investigation-1.seaglass");
  g_autoptr (GBytes) session = read_source ("tests/golden/session-1");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_refused = 0, n_read = 0;

  for (guint i = 0; i < 100; i++)
    {
      gint32 size = (gint32) g_bytes_get_size (golden);
      guint8 *data = g_memdup2 (g_bytes_get_data (golden, NULL), size);
      g_autoptr (GBytes) bytes =
          g_bytes_new_take (data, i % 5 == 0 ? size - 1 - i * i : (guint) size);
      g_autoptr (SgDocument) opened = NULL;
      g_autoptr (GError) error = NULL;

      data[g_rand_int_range (rand, i % 2 == 0 ? 0 : size - 250, size)] ^= 1 << i % 8;
      opened = sg_investigation_new ("a", NULL, bytes, NULL, &error);
      g_assert_true (opened != NULL || g_utf8_validate (error->message, -1, NULL));
      n_refused += opened == NULL;
    }

  for (guint i = 0; i < 1000; i++)
    {
      static const char letters[] = "0123456789<>[](){}',@\\ubx-";
      g_autofree char *text = g_strdup (g_bytes_get_data (session, NULL));
      g_autoptr (GVariant) state = NULL;
      g_autoptr (GError) error = NULL;

      text[g_rand_int_range (rand, 0, (gint32) strlen (text))] = letters[i % strlen (letters)];
      state = sg_state_from_text (text, strlen (text), "a", &error);
      g_assert_true (state != NULL || g_utf8_validate (error->message, -1, NULL));
      if (state != NULL)
        g_ptr_array_unref (sg_address_list_all (state));
      n_read += state != NULL;
    }

  g_assert_cmpuint (n_refused, >, 30);
  g_assert_cmpuint (n_read, >, 30);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/investigation/round-trip", test_round_trip);
  g_test_add_func ("/investigation/formats", test_formats);
  g_test_add_func ("/investigation/corpus", test_corpus);
  g_test_add_func ("/investigation/namesakes", test_namesakes);
  g_test_add_func ("/investigation/golden", test_golden);
  g_test_add_func ("/investigation/golden-notes", test_golden_notes);
  g_test_add_func ("/investigation/refused", test_refused);
  g_test_add_func ("/investigation/too-many-values", test_too_many_values);
  g_test_add_func ("/investigation/no-paths", test_no_paths);
  g_test_add_func ("/investigation/damage", test_damage);

  return g_test_run ();
}
