#include "config.h"

#include "ui/live/sg-live-options.h"

#include <glib/gi18n.h>

#include "model/sg-number.h"
#include "ui/live/sg-live-tool.h"
#include "util/sg-paths.h"
#include "util/sg-text.h"

void
sg_live_options_add (GApplication *application)
{
  static const GOptionEntry options[] = {
    { "listen", 0, 0, G_OPTION_ARG_STRING, NULL,
      N_ ("Accept graphs from JVMs; without =PORT, on the port in the preferences"), N_ ("PORT") },
    { "c2-port", 0, 0, G_OPTION_ARG_STRING, NULL,
      N_ ("Listen, and accept graphs from C2 on this port"), N_ ("PORT") },
    { "follow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
      N_ ("Show the dumps in a folder as they are written"), N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (application, options);
}

/* Empty text is the port in the settings, which is -1. */
static gboolean
parse_port (const char *typed, int *port)
{
  g_autofree char *trimmed = sg_text_trim (typed);
  gint64 number = -1;
  gboolean is_valid =
      trimmed[0] == '\0' || sg_number_parse_integer (trimmed, 0, G_MAXUINT16, &number, NULL);

  *port = (int) number;
  return is_valid;
}

void
sg_live_options_prepare (char **arguments)
{
  for (char **next = arguments; *next != NULL && !g_str_equal (*next, "--"); next++)
    {
      int port;

      if (g_str_equal (*next, "--listen") && (next[1] == NULL || !parse_port (next[1], &port)))
        {
          g_free (*next);
          *next = g_strdup ("--listen=");
        }
    }
}

/* A port that is not given is -1. */
static gboolean
read_ports (GVariantDict *options, int ports[SG_N_PORTS])
{
  static const char *const names[SG_N_PORTS] = { "listen", "c2-port" };

  for (guint kind = 0; kind < SG_N_PORTS; kind++)
    {
      const char *typed = "";

      g_variant_dict_lookup (options, names[kind], "&s", &typed);
      if (!parse_port (typed, &ports[kind]))
        return FALSE;
    }

  return TRUE;
}

gboolean
sg_live_options_check (GVariantDict *options)
{
  int ports[SG_N_PORTS];

  if (read_ports (options, ports))
    return TRUE;

  g_printerr ("%s\n", _ ("A port is a number from 0 to 65535"));
  return FALSE;
}

static void
start_listening (SgWindow *window, GApplicationCommandLine *command_line, const int *ports)
{
  sg_window_listen_on_ports (window, ports[SG_PORT_MAIN], ports[SG_PORT_GREETING]);

  /* The same words as seaglass-cli's, for a script that starts a JVM next. */
  for (guint kind = 0; kind < SG_N_PORTS; kind++)
    {
      SgListener *listener = sg_live_get_listener_of_kind (sg_window_get_live (window), kind);

      if (listener != NULL)
        g_application_command_line_print (command_line, "listening %son %s\n",
                                          kind == SG_PORT_MAIN ? "" : "for C2 ",
                                          sg_listener_get_endpoint (listener));
    }
}

void
sg_live_options_apply (SgWindow *window, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **folders = NULL;
  int ports[SG_N_PORTS];

  if ((g_variant_dict_contains (options, "listen") ||
       g_variant_dict_contains (options, "c2-port")) &&
      read_ports (options, ports))
    start_listening (window, command_line, ports);

  g_variant_dict_lookup (options, "follow", "^a&ay", &folders);
  for (guint i = 0; folders != NULL && folders[i] != NULL; i++)
    {
      g_autofree char *path =
          sg_paths_make_absolute (folders[i], g_application_command_line_get_cwd (command_line));

      sg_live_follow (sg_window_get_live (window), path);
    }
}
