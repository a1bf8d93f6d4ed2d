#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <sys/wait.h>

#include "tests/support/sg-small-dump.h"
#include "tests/support/sg-test.h"

#define AWKWARD_NAME "\"<b>&\\N\n\xff\xef\xbf\xbf]"

/* Returns what was written. */
static char *
render (const char *dump, const char *name, const char *option)
{
  g_autofree char *path = sg_test_scratch_path (name);
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "render", dump, "-o", path, option, NULL);
  char *contents = NULL;

  g_assert_cmpstr (run->err, ==, "");
  g_assert_cmpint (run->status, ==, 0);
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));

  return contents;
}

/* Returns what the tool prints about the scratch file, which it must accept in silence. */
static char *
read_with (const char *tool, const char *option, const char *name)
{
  g_autofree char *path = sg_test_scratch_path (name);
  g_autofree char *err = NULL;
  char *out = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) (const char *[]){ tool, option, path, NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status, NULL));
  g_assert_cmpstr (err, ==, "");
  g_assert_cmpint (status, ==, 0);

  return out;
}

static void
test_text_stays_text (void)
{
  static const SgBgvTestNode nodes[] = {
    { -1000, "a.StartNode", AWKWARD_NAME, FALSE, NULL, NULL, "next=2" },
    { 2, "a.ReturnNode", NULL, TRUE },
  };
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *dump = NULL;
  g_autofree char *mermaid = NULL;
  g_autofree char *from_svg = NULL;
  g_autofree char *from_dot = NULL;

  sg_bgv_write_graph (writer, AWKWARD_NAME, nodes, G_N_ELEMENTS (nodes));
  dump = sg_bgv_writer_save (writer, "awkward.bgv");

  g_free (render (dump, "[a] <b> #c: d.svg", NULL));
  from_svg = read_with ("xmllint", "--c14n", "[a] <b> #c: d.svg");
  g_assert_nonnull (strstr (from_svg, "-1000 \"&lt;b&gt;&amp;\\N␊��]"));

  g_free (render (dump, "out.dot", "--blocks"));
  from_dot = read_with ("dot", "-Tsvg", "out.dot");
  g_assert_nonnull (strstr (from_dot, "&quot;&lt;b&gt;&amp;\\N␊"));

  mermaid = render (dump, "out.mmd", NULL);
  g_assert_nonnull (strstr (mermaid, "n_1000[\"-1000 #34;#60;b#62;#38;#92;N␊"));
  g_assert_nonnull (strstr (mermaid, "n_1000 ==> n2"));
}

static void
test_indents_and_plain_lines (void)
{
  static const char source[] = "graph { a [label=\"head\\lif (x)\\l    y;\\l\"]; a -- b }";
  g_autofree char *dump = sg_test_write_scratch ("plain.dot", source, strlen (source));
  g_autofree char *svg = render (dump, "out.svg", "--engine=layered");
  g_autofree char *mermaid = render (dump, "out.mmd", "--engine=layered");

  g_assert_true (
      g_regex_match_simple ("<text [^>]*xml:space=\"preserve\"[^>]*>    y;<", svg, 0, 0));
  g_assert_nonnull (strstr (mermaid, "n0 --- n1"));
}

static guint
count_members (JsonNode *root, const char *key)
{
  return json_array_get_length (json_object_get_array_member (json_node_get_object (root), key));
}

static void
test_geometry (void)
{
  static const struct
  {
    const char *option;
    guint n_nodes;
    guint n_edges;
    guint n_blocks;
  } cases[] = {
    { "--engine=dot", 6, 5 },   { "--engine=layered", 6, 5 }, { "--raw", 9, 12 },
    { "--around= 7, 6", 3, 2 }, { "--blocks", 6, 5, 3 },      { "--control-flow", 8, 2, 3 },
  };
  g_autofree char *dump = sg_small_dump_save ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = render (dump, "out.json", cases[i].option);
      g_autoptr (JsonNode) root = sg_test_parse_json (text);

      g_assert_cmpuint (count_members (root, "nodes"), ==, cases[i].n_nodes);
      g_assert_cmpuint (count_members (root, "edges"), ==, cases[i].n_edges);
      g_assert_cmpuint (count_members (root, "blocks"), ==, cases[i].n_blocks);
      if (g_str_has_prefix (cases[i].option, "--engine="))
        g_assert_cmpstr (json_object_get_string_member (json_node_get_object (root), "engine"), ==,
                         strchr (cases[i].option, '=') + 1);
    }
}

static void
test_numbers_ignore_locale (void)
{
  static const char *const names[] = { "out.json", "out.dot", "out.svg" };
  g_autofree char *dump = sg_small_dump_save ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *plain = render (dump, names[i], "--engine=dot");
      g_autofree char *local = NULL;

      sg_test_use_decimal_comma (TRUE);
      local = render (dump, names[i], "--engine=dot");
      sg_test_use_decimal_comma (FALSE);
      g_assert_cmpstr (local, ==, plain);
    }
}

static void
test_tall_pictures (void)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = sg_test_scratch_path ("tall.png");
  g_autoptr (SgTestRun) run = NULL;
  g_autofree char *dump = NULL;
  g_autofree char *pdf = NULL;
  cairo_surface_t *image;
  const guint32 *row;
  gboolean has_ink = FALSE;

  sg_bgv_write_chain (writer, "Tall", 2000);
  dump = sg_bgv_writer_save (writer, "tall.bgv");
  run = sg_test_run_cli (NULL, "render", dump, "-o", path, NULL);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_nonnull (strstr (run->err, "scaled"));

  /* The last node is there, and so is the margin below it. */
  image = cairo_image_surface_create_from_png (path);
  g_assert_cmpint (cairo_image_surface_get_height (image), >, 30000);
  row = (const guint32 *) (cairo_image_surface_get_data (image) +
                           (gsize) cairo_image_surface_get_stride (image) *
                               (cairo_image_surface_get_height (image) - 2));
  for (int x = 0; x < cairo_image_surface_get_width (image); x++)
    {
      g_assert_cmphex (row[x] & 0xffffff, ==, 0xffffff);
      has_ink |= (row[x - 9 * cairo_image_surface_get_width (image)] & 0xffffff) != 0xffffff;
    }
  g_assert_true (has_ink);
  cairo_surface_destroy (image);

  pdf = render (dump, "tall.pdf", NULL);
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
}

/* Small enough to hide how differently two rasterizers draw an edge or a letter. */
static GdkPixbuf *
render_thumbnail (const char *dump, const char *name, const char *option)
{
  g_autofree char *path = sg_test_scratch_path (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) image = NULL;

  g_free (render (dump, name, option));
  image = gdk_pixbuf_new_from_file (path, &error);
  g_assert_no_error (error);

  return gdk_pixbuf_scale_simple (image, gdk_pixbuf_get_width (image) / 6,
                                  gdk_pixbuf_get_height (image) / 6, GDK_INTERP_BILINEAR);
}

static const guint8 *
get_pixel (const GdkPixbuf *image, int x, int y)
{
  return gdk_pixbuf_read_pixels (image) + (gsize) y * gdk_pixbuf_get_rowstride (image) +
         (gsize) x * gdk_pixbuf_get_n_channels (image);
}

static void
test_svg_looks_like_png (void)
{
  static const char *const options[] = { "--raw", "--blocks", "--around=7" };
  g_autofree char *dump = sg_small_dump_save ();

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (GdkPixbuf) svg = render_thumbnail (dump, "out.svg", options[i]);
      g_autoptr (GdkPixbuf) png = render_thumbnail (dump, "out.png", options[i]);
      int worst = 0;

      g_assert_cmpint (gdk_pixbuf_get_width (svg), ==, gdk_pixbuf_get_width (png));
      g_assert_cmpint (gdk_pixbuf_get_height (svg), ==, gdk_pixbuf_get_height (png));
      for (int y = 0; y < gdk_pixbuf_get_height (png); y++)
        for (int x = 0; x < gdk_pixbuf_get_width (png); x++)
          for (int channel = 0; channel < 3; channel++)
            worst =
                MAX (worst, ABS (get_pixel (svg, x, y)[channel] - get_pixel (png, x, y)[channel]));
      g_assert_cmpint (worst, <, 24);
    }
}

static void
test_too_little_memory (void)
{
  static const struct
  {
    guint mebibytes;
    const char *dump;
    const char *message;
  } cases[] = {
    { 400, "bgv/large/python-nbody.bgv.gz", "not enough memory for an image of" },
    { 128, "bgv/large/python-type-call.bgv.gz", "There is not enough memory\n" },
    { 96, "bgv/kernels/fib.bgv.gz", "There is not enough memory\n" }, /* for the fonts */
  };
  g_autofree char *path = sg_test_scratch_path ("large.png");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *dump = sg_test_need_corpus (cases[i].dump);
      g_autoptr (SgTestRun) run = NULL;

      if (dump == NULL || !sg_test_limit_memory (cases[i].mebibytes))
        return;

      run = sg_test_run_cli (NULL, "render", dump, "--graph=6", "--raw", "-o", path, NULL);
      g_assert_nonnull (strstr (run->err, cases[i].message));
      g_assert_cmpint (run->status, ==, 2);
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
    }
}

static SgTestRun *
render_chain_to_mermaid (guint n_nodes, char **text)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = sg_test_scratch_path ("chain.mmd");
  g_autofree char *dump = NULL;
  SgTestRun *run;

  sg_bgv_write_chain (writer, "chain", n_nodes);
  dump = sg_bgv_writer_save (writer, "chain.bgv");
  run = sg_test_run_cli (NULL, "render", dump, "-o", path, "--engine=layered", NULL);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_true (g_file_get_contents (path, text, NULL, NULL));
  return run;
}

static void
test_mermaid_limits (void)
{
  g_autofree char *fitting = NULL, *many = NULL, *lengthy = NULL;
  g_autoptr (SgTestRun) at_limit = render_chain_to_mermaid (501, &fitting);
  g_autoptr (SgTestRun) beyond = render_chain_to_mermaid (502, &many);
  g_autoptr (SgTestRun) far_beyond = render_chain_to_mermaid (2000, &lengthy);
  g_autofree char *size = g_strdup_printf ("maxTextSize to %ld\n", g_utf8_strlen (lengthy, -1));

  g_assert_cmpstr (at_limit->err, ==, "");
  g_assert_true (g_str_has_suffix (beyond->err, "maxEdges is raised to 501\n"));
  g_assert_true (g_str_has_suffix (far_beyond->err, size));

  g_assert_nonnull (strstr (fitting, "]:::s0\n"));
  g_assert_nonnull (strstr (fitting, "classDef s0 fill:#"));
  g_assert_null (strstr (fitting, "classDef s3"));
  g_assert_nonnull (strstr (fitting, "linkStyle 0,1,2,"));
}

static guint
count_nodes (const char *dump, const char *one, const char *other)
{
  g_autofree char *path = sg_test_scratch_path ("nodes.json");
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "render", dump, "-o", path, one, other, NULL);
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *text = NULL;

  g_assert_cmpint (run->status, ==, 0);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  root = sg_test_parse_json (text);
  return count_members (root, "nodes");
}

static void
test_options_add_up (void)
{
  g_autofree char *dump = sg_small_dump_save ();

  g_assert_cmpuint (count_nodes (dump, "--raw", "--hide-floating"), <,
                    count_nodes (dump, "--raw", NULL));
  g_assert_cmpuint (count_nodes (dump, "--around=0", "--around=7"), >,
                    count_nodes (dump, "--around=7", NULL));
}

static void
test_bad_usage (void)
{
  static const char *const cases[][4] = {
    { "old.jpeg", NULL, ".svg" },
    { "old.svg", "--against=1", "--color-by", "--color-by=stamp" },
    { "old.svg", "--engine=neato", "neato" },
    { "old.svg", "--around=99", "99" },
    { "old.svg", "--graph=2", "no graph 2" },
  };
  g_autofree char *dump = sg_small_dump_save ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = sg_test_write_scratch (cases[i][0], "old", 3);
      g_autoptr (SgTestRun) run =
          sg_test_run_cli (NULL, "render", dump, "-o", path, cases[i][1], cases[i][3], NULL);
      g_autofree char *contents = NULL;

      g_assert_cmpint (run->status, ==, 2);
      g_assert_nonnull (strstr (run->err, cases[i][2]));
      g_file_get_contents (path, &contents, NULL, NULL);
      g_assert_cmpstr (contents, ==, "old");
    }
}

void
sg_add_export_tests (void)
{
  g_test_add_func ("/export/text-stays-text", test_text_stays_text);
  g_test_add_func ("/export/indents-and-plain-lines", test_indents_and_plain_lines);
  g_test_add_func ("/export/geometry", test_geometry);
  g_test_add_func ("/export/numbers-ignore-locale", test_numbers_ignore_locale);
  g_test_add_func ("/export/tall-pictures", test_tall_pictures);
  g_test_add_func ("/export/svg-looks-like-png", test_svg_looks_like_png);
  g_test_add_func ("/export/too-little-memory", test_too_little_memory);
  g_test_add_func ("/export/mermaid-limits", test_mermaid_limits);
  g_test_add_func ("/export/options-add-up", test_options_add_up);
  g_test_add_func ("/export/bad-usage", test_bad_usage);
}
