#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/commands/sg-commands.h"
#include "util/sg-paths.h"

static const struct
{
  const char *name;
  SgExitStatus (*run) (char **argv);
  const char *summary;
} commands[] = {
  { "list", sg_command_list, N_ ("List the graphs in a file") },
  { "show", sg_command_show, N_ ("Print a graph or one of its nodes") },
  { "listing", sg_command_listing, N_ ("Print a graph as a program") },
  { "render", sg_command_render, N_ ("Draw a graph to a file") },
  { "listen", sg_command_listen, N_ ("Receive graphs from a JVM and save them") },
  { "search", sg_command_search, N_ ("Find nodes") },
  { "diff", sg_command_diff, N_ ("Compare two graphs") },
  { "phases", sg_command_phases, N_ ("Show which phases of a compilation changed something") },
  { "history", sg_command_history, N_ ("Follow a node through the phases") },
  { "source", sg_command_source, N_ ("Show which methods and lines the nodes came from") },
  { "stats", sg_command_stats, N_ ("Show what makes a graph big") },
  { "run", sg_command_run, N_ ("Execute a graph") },
  { "debug", sg_command_debug, N_ ("Execute a graph step by step") },
  { "check", sg_command_check, N_ ("Look for a phase that changes a result") },
  { "compare", sg_command_compare, N_ ("Find the first tensor in which two models differ") },
  { "markv", sg_command_markv, N_ ("Compress SPIR-V and explain its bits") },
};

static void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: seaglass-cli COMMAND [OPTION…] [FILE…]"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-8s %s\n", commands[i].name, _ (commands[i].summary));
  fprintf (
      stream, "\n%s\n",
      _ ("“seaglass-cli COMMAND --help” lists a command’s options; --version prints the version."));
}

static SgExitStatus
dispatch (char **argv)
{
  if (argv[0] == NULL)
    {
      print_help (stderr);
      return SG_EXIT_BAD_INPUT;
    }

  if (g_str_equal (argv[0], "--help") || g_str_equal (argv[0], "-h"))
    {
      print_help (stdout);
      return SG_EXIT_SUCCESS;
    }

  if (g_str_equal (argv[0], "--version"))
    {
      sg_cli_print ("seaglass-cli %s", PACKAGE_VERSION);
      return SG_EXIT_SUCCESS;
    }

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[0], commands[i].name))
      return commands[i].run (argv);

  /* Translators: %s is what the user typed. */
  sg_cli_warn (_ ("There is no command “%s”. “seaglass-cli --help” lists them."), argv[0]);
  return SG_EXIT_BAD_INPUT;
}

/* GLib reports a failed allocation as a fatal error, and would then dump core. So it does if there
 * is no room for a thread's stack. */
static void
glib_error_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer user_data)
{
  gboolean lacks_thread = g_str_has_prefix (message, "creating thread");

  if (lacks_thread || strstr (message, "failed to allocate") != NULL)
    {
      fprintf (stderr, "seaglass-cli: %s\n",
               lacks_thread ? _ ("There is not enough memory, or there are too many threads")
                            : _ ("There is not enough memory"));
      _exit (SG_EXIT_BAD_INPUT);
    }

  g_log_default_handler (domain, level, message, user_data);
}

int
main (int argc, char **argv)
{
  SgExitStatus status;

  sg_paths_init_locale ();
  g_set_prgname ("seaglass-cli");

  /* Only local files are read, and looking for GVfs would start a bus connection. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);

  /* A limit on the size of files is then a failed write, like a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, glib_error_cb, NULL);

  status = dispatch (argv + 1);

  if (fflush (stdout) != 0 || ferror (stdout))
    {
      /* Translators: %s is the system's reason. */
      sg_cli_warn (_ ("Cannot write the output: %s"), g_strerror (errno));
      return SG_EXIT_BAD_INPUT;
    }

  return status;
}
