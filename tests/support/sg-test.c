#include "config.h"

#include "tests/support/sg-test.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "parser/sg-open.h"
#include "util/sg-paths.h"

static char *home;
static gboolean uses_decimal_comma;
static rlim_t memory_limit;

static int
remove_cb (const char *path, const struct stat *status, int type, struct FTW *place)
{
  remove (path);
  return 0;
}

static void
remove_home (void)
{
  nftw (home, remove_cb, 16, FTW_DEPTH | FTW_PHYS);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks in GLib 2.74, and hides the icons from GTK. */
void
sg_test_init (int *argc, char ***argv)
{
  home = g_dir_make_tmp ("seaglass-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  atexit (remove_home);

  g_setenv ("HOME", home, TRUE);
  g_unsetenv ("XDG_CACHE_HOME");
  g_unsetenv ("XDG_CONFIG_HOME");
  g_unsetenv ("XDG_DATA_HOME");
  g_unsetenv ("XDG_STATE_HOME");

  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
}

char *
sg_test_source_path (const char *relative)
{
  const char *tests = g_getenv ("G_TEST_SRCDIR");
  g_autofree char *top = tests != NULL ? g_path_get_dirname (tests) : g_get_current_dir ();

  return g_canonicalize_filename (relative, top);
}

char *
sg_test_find_corpus (const char *relative)
{
  const char *chosen = g_getenv ("SEAGLASS_CORPUS");
  g_autofree char *corpus = sg_test_source_path (chosen != NULL ? chosen : "../shared/corpus");
  g_autofree char *path = g_build_filename (corpus, relative, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

char *
sg_test_need_corpus (const char *relative)
{
  g_autofree char *corpus = sg_test_find_corpus (".");
  char *path = sg_test_find_corpus (relative);

  if (corpus == NULL)
    g_test_skip ("The corpus is absent");
  else if (path == NULL)
    g_test_fail_printf ("The corpus has no %s", relative);

  return path;
}

char *
sg_test_scratch_path (const char *name)
{
  g_autofree char *folder = g_build_filename (home, "scratch", g_test_get_path (), NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));

  return g_build_filename (folder, name, NULL);
}

char *
sg_test_write_scratch (const char *name, gconstpointer data, gsize size)
{
  char *path = sg_test_scratch_path (name);
  g_autoptr (GError) error = NULL;

  g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                            &error);
  g_assert_no_error (error);
  return path;
}

SgDocument *
sg_test_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  SgDocument *document = sg_open_file (path, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (sg_document_get_error (document));
  return document;
}

const SgEntry *
sg_test_find_method (SgDocument *document, const char *key)
{
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);

      if (g_str_has_suffix (entry->parent->title, key))
        return entry;
    }

  g_error ("There is no graph of %s", key);
}

SgGraph *
sg_test_load (SgDocument *document, guint graph_index)
{
  const SgEntry *entry = sg_document_get_graph_entry (document, graph_index);
  g_autoptr (GError) error = NULL;
  SgGraph *graph;

  g_assert_nonnull (entry);
  graph = sg_document_load (document, entry, NULL, &error);
  g_assert_no_error (error);
  return graph;
}

JsonNode *
sg_test_parse_json (const char *text)
{
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (text, &error);

  g_assert_no_error (error);
  g_assert_nonnull (root);
  return root;
}

char *
sg_test_cli_path (void)
{
  return sg_paths_find ("app/seaglass-cli", SG_BINDIR "/seaglass-cli");
}

/* Only the numeric part of a locale is built, which is quick. localedef warns of the rest. */
void
sg_test_use_decimal_comma (gboolean use)
{
  static const char definition[] = "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                   "grouping 3\nEND LC_NUMERIC\n";
  g_autofree char *source = sg_test_write_scratch ("comma.txt", definition, strlen (definition));
  g_autofree char *locale = sg_test_scratch_path ("comma");
  g_autofree char *numeric = g_build_filename (locale, "LC_NUMERIC", NULL);
  const char *localedef[] = { "localedef", "-c", "-i", source, locale, NULL };

  uses_decimal_comma = use;
  if (!use)
    return;

  g_spawn_sync (NULL, (char **) localedef, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                NULL, NULL, NULL, NULL, NULL, NULL);
  g_assert_true (g_file_test (numeric, G_FILE_TEST_EXISTS));
}

gboolean
sg_test_limit_memory (guint mebibytes)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  g_test_skip ("Sanitizers reserve more memory than the limit allows");
  return FALSE;
#else
  memory_limit = (rlim_t) mebibytes << 20;
  return TRUE;
#endif
}

static void
limit_child_cb (gpointer data)
{
  setrlimit (RLIMIT_AS, &(struct rlimit){ memory_limit, memory_limit });
  setrlimit (RLIMIT_CPU, &(struct rlimit){ 10, 10 });
}

SgTestRun *
sg_test_run_cli (const char *input, ...)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GPtrArray) argv = g_ptr_array_new ();
  g_autofree char *program = sg_test_cli_path ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  SgTestRun *run = g_new0 (SgTestRun, 1);
  va_list args;

  g_ptr_array_add (argv, program);
  va_start (args, input);
  while (argv->pdata[argv->len - 1] != NULL)
    g_ptr_array_add (argv, va_arg (args, char *));
  va_end (args);

  if (uses_decimal_comma)
    {
      g_autofree char *folder = sg_test_scratch_path (NULL);

      g_subprocess_launcher_unsetenv (launcher, "LC_ALL");
      g_subprocess_launcher_setenv (launcher, "LANG", "C", TRUE);
      g_subprocess_launcher_setenv (launcher, "LC_NUMERIC", "comma", TRUE);
      g_subprocess_launcher_setenv (launcher, "LOCPATH", folder, TRUE);
    }

  if (memory_limit > 0)
    g_subprocess_launcher_set_child_setup (launcher, limit_child_cb, NULL, NULL);

  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv->pdata, &error);
  memory_limit = 0;
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, input != NULL ? input : "", NULL, &run->out, &run->err,
                                 &error);
  g_assert_no_error (error);

  /* A sanitizer exits with 1, which a test could take for a negative answer. */
  if (!g_subprocess_get_if_exited (process) || strstr (run->err, "Sanitizer") != NULL)
    g_error ("seaglass-cli crashed: %s", run->err);

  run->status = g_subprocess_get_exit_status (process);
  return run;
}

void
sg_test_run_free (SgTestRun *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

void
sg_test_iterate (gint64 start_time, const char *awaited)
{
  if (g_get_monotonic_time () - start_time > G_TIME_SPAN_MINUTE)
    g_error ("Timed out at %s", awaited);

  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}
