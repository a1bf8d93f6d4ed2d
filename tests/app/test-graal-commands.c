#include "config.h"

#include "tests/support/sg-altered-sample.h"
#include "tests/support/sg-test.h"

#define MODEL "data/samples/neg-abs-sum.onnx"
#define SHADER "data/samples/shader.spv"

static JsonObject *
get_result (JsonNode *root, guint index)
{
  return json_array_get_object_element (json_node_get_array (root), index);
}

static void
test_run (void)
{
  g_autofree char *path = sg_test_source_path (SG_SAMPLE);
  g_autoptr (SgTestRun) text = sg_test_run_cli (NULL, "run", path, "--arg=27", NULL);
  g_autoptr (SgTestRun) limit =
      sg_test_run_cli (NULL, "run", path, "--arg=27", "--max-steps=9", "--json", NULL);
  g_autoptr (JsonNode) root = sg_test_parse_json (limit->out);

  g_assert_cmpstr (text->out, ==, "111\n");
  g_assert_cmpint (text->status, ==, 0);
  g_assert_cmpstr (json_object_get_string_member (get_result (root, 0), "status"), ==, "limit");
  g_assert_cmpint (limit->status, ==, 1);
}

/* The callee is in a folder, among files of other kinds. */
static void
test_folder_of_callees (void)
{
  g_autofree char *caller = sg_altered_sample_write_caller ();
  g_autofree char *folder = sg_test_source_path ("data/samples");
  g_autoptr (SgTestRun) alone =
      sg_test_run_cli (NULL, "run", caller, "--graph=55", "--arg=2", NULL);
  g_autoptr (SgTestRun) helped =
      sg_test_run_cli (NULL, "run", caller, "--graph=55", "--arg=2", "--with", folder, NULL);

  g_assert_nonnull (strstr (alone->out, "There is no graph of Collatz.steps(long)"));
  g_assert_cmpstr (helped->out, ==, "2\n");
  g_assert_cmpstr (helped->err, ==, "");
}

static void
test_bad_arguments (void)
{
  static const char *const usages[][3] = {
    { "*takes 1 argument (long), not 0*" },
    { "*takes 1 argument (long), not 2*", "--arg=1", "--arg=2" },
    { "*“x” is not a value of type long*", "--arg=x", "--all-graphs" },
    { "*absent.bgv*", "--arg=1", "--with=absent.bgv" },
    { "*--arg*", "--input=x.npy" },
    { "*--static takes CLASS.FIELD=V*", "--arg=1", "--static=counter=0" },
  };
  g_autofree char *path = sg_test_source_path (SG_SAMPLE);

  for (guint i = 0; i < G_N_ELEMENTS (usages); i++)
    {
      g_autoptr (SgTestRun) run =
          sg_test_run_cli (NULL, "run", path, usages[i][1], usages[i][2], NULL);

      g_assert_true (g_pattern_match_simple (usages[i][0], run->err));
      g_assert_cmpstr (run->out, ==, "");
      g_assert_cmpint (run->status, ==, 2);
    }
}

static void
test_unfit_options (void)
{
  static const char *const usages[][3] = {
    { "run", SG_SAMPLE, "--out" },
    { "debug", SG_SAMPLE, "--input" },
    { "run", SHADER, "--out" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (usages); i++)
    {
      g_autofree char *path = sg_test_source_path (usages[i][1]);
      g_autofree char *expected = g_strconcat (usages[i][2], " applies only to", NULL);
      g_autoptr (SgTestRun) run = sg_test_run_cli ("", usages[i][0], path, usages[i][2], "5", NULL);

      g_assert_nonnull (strstr (run->err, expected));
      g_assert_cmpstr (run->out, ==, "");
      g_assert_cmpint (run->status, ==, 2);
    }
}

static void
test_ignored_options (void)
{
  g_autofree char *path = sg_test_source_path (MODEL);
  const char *const options[][2] = {
    { "--all-graphs" }, { "--with", path }, { "--max-steps", "1" }, { "--max-depth", "0" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autofree char *expected = g_strconcat (options[i][0], " does not apply", NULL);
      g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, "--arg=-1", "--arg=-776",
                                                   options[i][0], options[i][1], NULL);

      g_assert_nonnull (strstr (run->err, expected));
      g_assert_cmpstr (run->out, ==, "-777\n");
      g_assert_cmpint (run->status, ==, 0);
    }
}

static void
test_shader (void)
{
  g_autofree char *path = sg_test_source_path (SHADER);
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, NULL);
  g_autoptr (SgTestRun) debug = sg_test_run_cli ("", "debug", path, NULL);

  g_assert_nonnull (strstr (run->out, "This is a SPIR-V shader"));
  g_assert_cmpint (run->status, ==, 1);
  g_assert_nonnull (strstr (debug->err, "This is a SPIR-V shader"));
}

static void
test_effects (void)
{
  g_autofree char *path = sg_test_source_path ("tests/executor/java/graalvm-23.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autofree char *graph =
      g_strdup_printf ("--graph=%u", sg_test_find_method (document, "sort(int[])")->graph_index);
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, graph, "--arg=[3, 1, 2]", NULL);

  g_assert_cmpstr (run->out, ==, "[1, 2, 3]\nArguments afterwards: [1, 2, 3]\n");
}

/* Returns the positions of the phases that differ, and those with a violation, as text. */
static char *
run_all (const char *path, const char *argument, int status)
{
  g_autoptr (SgTestRun) run =
      sg_test_run_cli (NULL, "run", path, argument, "--all-graphs", "--json", NULL);
  g_autoptr (JsonNode) root = sg_test_parse_json (run->out);
  GString *findings = g_string_new (NULL);

  g_assert_cmpint (run->status, ==, status);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (root)), >, 50);

  for (guint i = 0; i < json_array_get_length (json_node_get_array (root)); i++)
    {
      JsonObject *result = get_result (root, i);

      g_assert_cmpstr (json_object_get_string_member (result, "status"), ==, "returned");
      if (json_object_get_boolean_member (result, "differs"))
        g_string_append_printf (findings, "%u=%s ", i,
                                json_object_get_string_member (result, "result"));
      if (json_array_get_length (json_object_get_array_member (result, "violations")) > 0)
        g_string_append_printf (findings, "%u! ", i);
    }

  return g_string_free (findings, FALSE);
}

static void
test_altered_constant (void)
{
  g_autofree char *sample = sg_test_source_path (SG_SAMPLE);
  g_autofree char *altered = sg_altered_sample_write ();
  g_autofree char *sound = run_all (sample, "--arg=27", 0);
  g_autofree char *wrong = run_all (altered, "--arg=27", 1);
  g_autofree char *right_by_luck = run_all (altered, "--arg=16", 1);

  g_assert_cmpstr (sound, ==, "");
  g_assert_cmpstr (wrong, ==, "2=7 2! 3=111 ");
  g_assert_cmpstr (right_by_luck, ==, "2! ");
}

static void
test_debug (void)
{
  static const char *const dialogue[][2] = {
    { "\xef\xbb\xbf"
      "break * hit 2\r",
      "*\"ok\": true*" },
    { "break 9999", "*\"ok\": false*no node*" },
    { "dance", "*\"ok\": false*" },
    { "inspect *", "*\"value\": null*" },
    { "trace *", "*\"ok\": true*" },
    { "call", "*\"status\": \"ready\"*\"traced\": [{*\"value\": \"9\"}]}" },
    { "step", "*\"ok\": true*" },
    { "inspect *", "*\"value\": \"15\"*" },
    { "back", "*\"ok\": true*" },
    { "  inspect   *  ", "*\"value\": \"9\"*" },
    { "delete *", "*\"ok\": true*" },
    { "resume", "*\"next\": null*\"result\": \"8\"*\"traced\": []}" },
    { "step", "*\"ok\": false, \"next\": null*" },
  };
  g_autofree char *path = sg_test_source_path (SG_SAMPLE);
  g_autoptr (GString) input = g_string_new (NULL);
  g_autoptr (SgTestRun) run = NULL;
  g_auto (GStrv) lines = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (dialogue); i++)
    g_string_append_printf (input, "%s\n\n", dialogue[i][0]);

  run = sg_test_run_cli (input->str, "debug", path, "--arg=6", "--json", NULL);
  lines = g_strsplit (g_strchomp (run->out), "\n", -1);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpuint (g_strv_length (lines), ==, G_N_ELEMENTS (dialogue));

  for (guint i = 0; i < G_N_ELEMENTS (dialogue); i++)
    if (!g_pattern_match_simple (dialogue[i][1], lines[i]))
      g_assert_cmpstr (lines[i], ==, dialogue[i][1]);
}

static void
test_check (void)
{
  g_autofree char *path = sg_altered_sample_write ();
  g_autofree char *folder = sg_test_scratch_path (NULL);
  g_autoptr (SgTestRun) check =
      sg_test_run_cli (NULL, "check", folder, "--json", "--seed=7", "--calls=10", NULL);
  g_autoptr (SgTestRun) again =
      sg_test_run_cli (NULL, "check", path, "--json", "--seed=7", "--calls=10", NULL);
  g_autoptr (JsonNode) root = sg_test_parse_json (check->out);
  JsonObject *report = get_result (root, 0);
  JsonArray *arguments = json_object_get_array_member (report, "arguments");
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, "--all-graphs", "--arg",
                                               json_array_get_string_element (arguments, 0), NULL);

  g_assert_cmpint (check->status, ==, 1);
  g_assert_cmpstr (check->out, ==, again->out);
  g_assert_nonnull (strstr (json_object_get_string_member (report, "compilation"), "steps(long)"));
  g_assert_cmpstr (json_object_get_string_member (report, "status"), ==, "differs");
  g_assert_cmpint (json_object_get_int_member (report, "graph"), ==, SG_ALTERED_GRAPH);
  g_assert_nonnull (strstr (run->out, "The result first changes in graph 2,"));
  g_assert_nonnull (strstr (run->out, "has the value 1, which its stamp i64 [3] rules out"));
}

static void
test_check_statuses (void)
{
  static const struct
  {
    const char *file;
    const char *option;
    int status;
    const char *output;
  } cases[] = {
    { SG_SAMPLE, NULL, 0, "*No difference in 10 calls, on 55 of 55 phases and 4 of 4 *" },
    { SG_SAMPLE, "--calls=0", 2, "*--calls must be at least 1*" },
    { SG_SAMPLE, "--with=absent.bgv", 2, "*absent.bgv*" },
    { MODEL, NULL, 2, "*nothing to check*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = sg_test_source_path (cases[i].file);
      g_autoptr (SgTestRun) run =
          sg_test_run_cli (NULL, "check", path, "--calls=10", cases[i].option, NULL);

      g_assert_true (
          g_pattern_match_simple (cases[i].output, cases[i].status == 0 ? run->out : run->err));
      g_assert_cmpint (run->status, ==, cases[i].status);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/commands/run", test_run);
  g_test_add_func ("/commands/folder-of-callees", test_folder_of_callees);
  g_test_add_func ("/commands/bad-arguments", test_bad_arguments);
  g_test_add_func ("/commands/unfit-options", test_unfit_options);
  g_test_add_func ("/commands/ignored-options", test_ignored_options);
  g_test_add_func ("/commands/shader", test_shader);
  g_test_add_func ("/commands/effects", test_effects);
  g_test_add_func ("/commands/altered-constant", test_altered_constant);
  g_test_add_func ("/commands/check", test_check);
  g_test_add_func ("/commands/check-statuses", test_check_statuses);
  g_test_add_func ("/commands/debug", test_debug);

  return g_test_run ();
}
