#include "config.h"

#include "ui/sg-application.h"

#include <glib/gi18n.h>
#include <malloc.h>

#include "model/sg-number.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/live/sg-live-options.h"
#include "ui/state/sg-resumer.h"
#include "ui/state/sg-session.h"
#include "util/sg-paths.h"

#define EXIT_BAD_USAGE 2
#define LARGE_BLOCK_SIZE (512 * 1024)

struct _SgApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (SgApplication, sg_application, ADW_TYPE_APPLICATION)

static void
apply_style (SgApplication *self)
{
  static const AdwColorScheme schemes[] = {
    ADW_COLOR_SCHEME_DEFAULT,
    ADW_COLOR_SCHEME_FORCE_LIGHT,
    ADW_COLOR_SCHEME_FORCE_DARK,
  };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (sg_settings_get (), "style")]);
}

/* Once a large block has been freed, glibc takes those up to 32 MiB from the heap of the thread
 * that asks, and keeps them there. Each worker would so hold on to the memory of its largest
 * layout. */
static void
return_large_blocks (void)
{
#ifdef M_MMAP_THRESHOLD
  mallopt (M_MMAP_THRESHOLD, LARGE_BLOCK_SIZE);
  mallopt (M_TRIM_THRESHOLD, 4 * LARGE_BLOCK_SIZE);
#endif
}

static void
sg_application_startup (GApplication *application)
{
  SgApplication *self = SG_APPLICATION (application);

  G_APPLICATION_CLASS (sg_application_parent_class)->startup (application);

  return_large_blocks ();
  g_set_application_name (_ ("Seaglass"));
  gtk_window_set_default_icon_name (APP_ID);
  sg_connect (sg_settings_get (), "changed::style", apply_style, self);
  apply_style (self);
}

static SgWindow *
present_window (GApplication *application, gboolean resumes)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL)
    {
      window = GTK_WINDOW (sg_window_new (GTK_APPLICATION (application)));
      sg_resumer_start (SG_WINDOW (window), resumes);
    }
  gtk_window_present (window);

  return SG_WINDOW (window);
}

static void
sg_application_activate (GApplication *application)
{
  present_window (application, TRUE);
}

/* Not G_OPTION_ARG_INT, to which “010” is octal. */
static gboolean
get_graph_option (GVariantDict *options, gint64 *graph, GError **error)
{
  const char *typed = "0";

  g_variant_dict_lookup (options, "graph", "&s", &typed);
  return sg_number_parse_integer (typed, 0, G_MAXINT, graph, error);
}

static gboolean
get_node_option (GVariantDict *options, gint64 *node, GError **error)
{
  const char *typed;

  return !g_variant_dict_lookup (options, "node", "&s", &typed) ||
         sg_number_parse_integer (typed, -G_MAXINT, G_MAXINT, node, error);
}

static int
sg_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  gint64 graph, node;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("seaglass %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  if (!get_graph_option (options, &graph, &error))
    {
      g_printerr ("--graph: %s\n", error->message);
      return EXIT_BAD_USAGE;
    }

  if (!get_node_option (options, &node, &error))
    {
      g_printerr ("--node: %s\n", error->message);
      return EXIT_BAD_USAGE;
    }

  if (g_variant_dict_contains (options, "node") &&
      !g_variant_dict_contains (options, G_OPTION_REMAINING))
    {
      g_printerr ("%s\n", _ ("--node needs a file"));
      return EXIT_BAD_USAGE;
    }

  return sg_live_options_check (options) ? -1 : EXIT_BAD_USAGE;
}

/* GApplication would exit with 1 on bad usage. */
static gboolean
sg_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  sg_live_options_prepare (*arguments);
  G_APPLICATION_CLASS (sg_application_parent_class)
      ->local_command_line (application, arguments, status);

  if (*status == EXIT_FAILURE && !g_application_get_is_registered (application))
    *status = EXIT_BAD_USAGE;

  return TRUE;
}

static int
sg_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree const char **operands = NULL;
  gboolean has_arguments = g_variant_dict_contains (options, G_OPTION_REMAINING) ||
                           g_variant_dict_contains (options, "listen") ||
                           g_variant_dict_contains (options, "c2-port") ||
                           g_variant_dict_contains (options, "follow");
  SgWindow *window = present_window (application, !has_arguments);
  gint64 graph = 0, node = SG_WHOLE_GRAPH;

  get_graph_option (options, &graph, NULL);
  get_node_option (options, &node, NULL);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &operands);

  for (guint i = 0; operands != NULL && operands[i] != NULL; i++)
    {
      /* A name with a colon in it is not a URI unless it is a file's. */
      g_autofree char *path = g_str_has_prefix (operands[i], "file://")
                                  ? g_filename_from_uri (operands[i], NULL, NULL)
                                  : NULL;

      g_ptr_array_add (paths,
                       sg_paths_make_absolute (path != NULL ? path : operands[i],
                                               g_application_command_line_get_cwd (command_line)));
    }

  if (paths->len > 0 && (g_variant_dict_contains (options, "graph") || node != SG_WHOLE_GRAPH))
    sg_session_open_link (sg_window_get_session (window), (const char *const *) paths->pdata, graph,
                          (int) node);
  else if (paths->len > 0)
    sg_window_open (window, (const char *const *) paths->pdata, graph);
  sg_live_options_apply (window, command_line);

  return EXIT_SUCCESS;
}

static void
sg_application_class_init (SgApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->activate = sg_application_activate;
  application_class->command_line = sg_application_command_line;
  application_class->handle_local_options = sg_application_handle_local_options;
  application_class->local_command_line = sg_application_local_command_line;
  application_class->startup = sg_application_startup;
}

static void
sg_application_init (SgApplication *self)
{
  static const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Show this graph of the first file, from 0"),
      "N" },
    { "node", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Select the node with this id in that graph"),
      "ID" },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
  sg_live_options_add (G_APPLICATION (self));
}

SgApplication *
sg_application_new (void)
{
  return g_object_new (SG_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
