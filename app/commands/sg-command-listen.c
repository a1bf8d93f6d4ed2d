#include "config.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/commands/sg-commands.h"
#include "parser/live/sg-listener.h"
#include "util/sg-json-writer.h"

#define PATIENCE_MS 10000
#define NO_PORT G_MININT

enum
{
  MAIN_PORT,
  C2_PORT,
  N_PORTS,
};

typedef struct
{
  gboolean should_stop;
  SgExitStatus status;
} Outcome;

static gboolean
stop_cb (gpointer user_data)
{
  ((Outcome *) user_data)->should_stop = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
failed_cb (Outcome *outcome, const GError *error)
{
  outcome->should_stop = TRUE;
  outcome->status = sg_cli_fail (error);
}

/* Only a person gets a line for each file: a script that reads the first line and no more would
 * otherwise leave this process stuck on a full pipe. */
static void
ended_cb (SgInbox *inbox, SgDocument *document)
{
  const GError *damage = sg_document_get_error (document);
  guint n_graphs = sg_document_get_n_graphs (document);

  if (g_error_matches (damage, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (damage != NULL)
    sg_cli_warn ("%s", damage->message);
  else if (isatty (STDOUT_FILENO) && !sg_cli_wants_json ())
    /* Translators: a file name and the number of graphs saved in it. */
    sg_cli_print (ngettext ("%s: %u graph", "%s: %u graphs", n_graphs),
                  sg_document_get_name (document), n_graphs);
}

static gboolean
patience_ended_cb (gpointer user_data)
{
  SgListener **listeners = user_data;

  for (guint i = 0; i < N_PORTS; i++)
    if (listeners[i] != NULL && sg_listener_get_n_accepted (listeners[i]) > 0)
      return G_SOURCE_REMOVE;

  sg_cli_warn ("%s", _ ("No JVM has connected yet. Recent GraalVM builds write files even when "
                        "told to send: look in their folder “graal_dumps”."));
  return G_SOURCE_REMOVE;
}

static void
announce (SgListener **listeners, GInetAddress *address)
{
  g_autofree char *host = g_inet_address_to_string (address);

  if (!g_inet_address_get_is_loopback (address))
    /* Translators: %s is an IP address. */
    sg_cli_warn (_ ("Anyone who can reach %s can send data: the protocol has no authentication."),
                 host);

  if (sg_cli_wants_json ())
    {
      g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "address", host);
      for (guint i = 0; i < N_PORTS; i++)
        if (listeners[i] != NULL)
          sg_json_add_integer (json, i == C2_PORT ? "c2_port" : "port",
                               sg_listener_get_port (listeners[i]));
      sg_json_end (json);
    }
  else
    {
      /* Scripts wait for these very words. */
      for (guint i = 0; i < N_PORTS; i++)
        if (listeners[i] != NULL)
          sg_cli_print (i == C2_PORT ? "listening for C2 on %s" : "listening on %s",
                        sg_listener_get_endpoint (listeners[i]));
    }

  fflush (stdout);
}

/* One port that is taken does not stop the other. */
static gboolean
open_ports (SgInbox *inbox,
            GInetAddress *address,
            const int *ports,
            const char *folder,
            SgListener **listeners)
{
  for (guint i = 0; i < N_PORTS; i++)
    {
      SgStorage storage = { folder, .format = i == C2_PORT ? sg_format_get_greeted () : NULL };
      g_autoptr (GError) error = NULL;

      if (ports[i] != NO_PORT)
        listeners[i] = sg_listener_new (inbox, address, ports[i], &storage, &error);
      if (error != NULL)
        sg_cli_fail (error);
    }

  return listeners[MAIN_PORT] != NULL || listeners[C2_PORT] != NULL;
}

static SgExitStatus
receive (GInetAddress *address, const int *ports, const char *folder)
{
  g_autoptr (SgInbox) inbox = sg_inbox_new ();
  SgListener *listeners[N_PORTS] = { NULL };
  g_autoptr (GSource) patience = g_timeout_source_new (PATIENCE_MS);
  Outcome outcome = { FALSE, SG_EXIT_SUCCESS };

  if (!open_ports (inbox, address, ports, folder, listeners))
    return SG_EXIT_BAD_INPUT;

  /* C2 is served meanwhile, but a script must learn that Graal was never heard. */
  if (listeners[MAIN_PORT] == NULL)
    outcome.status = SG_EXIT_BAD_INPUT;

  g_signal_connect (inbox, "ended", G_CALLBACK (ended_cb), NULL);
  g_signal_connect_swapped (inbox, "failed", G_CALLBACK (failed_cb), &outcome);
  g_unix_signal_add (SIGINT, stop_cb, &outcome);
  g_unix_signal_add (SIGTERM, stop_cb, &outcome);
  g_source_set_callback (patience, patience_ended_cb, listeners, NULL);
  g_source_attach (patience, NULL);

  announce (listeners, address);
  while (!outcome.should_stop)
    g_main_context_iteration (NULL, TRUE);

  g_source_destroy (patience);
  for (guint i = 0; i < N_PORTS; i++)
    g_clear_pointer (&listeners[i], sg_listener_free);
  while (!sg_inbox_is_idle (inbox))
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (G_TIME_SPAN_MILLISECOND);

  return outcome.status;
}

static gboolean
prepare_folder (const char *folder)
{
  g_autofree char *name = g_filename_display_name (folder);

  if (g_mkdir_with_parents (folder, 0777) == 0 && g_access (folder, W_OK | X_OK) == 0)
    return TRUE;

  /* Translators: a folder's name, then the system's reason. */
  sg_cli_warn (_ ("Cannot save into “%s”: %s"), name, g_strerror (errno));
  return FALSE;
}

SgExitStatus
sg_command_listen (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("--out DIR"),
    N_ ("Accept a JVM’s connections and save each as a .bgv or .xml file, until interrupted."),
  };
  int ports[N_PORTS] = { NO_PORT, NO_PORT };
  g_autofree char *host = NULL;
  g_autofree char *folder = NULL;
  const GOptionEntry options[] = {
    { "port", 0, 0, G_OPTION_ARG_INT, &ports[MAIN_PORT],
      N_ ("The port: 4445 unless given; 0 picks one"), "P" },
    { "c2-port", 0, 0, G_OPTION_ARG_INT, &ports[C2_PORT],
      N_ ("The port for C2: 4444 unless this or --port is given"), "P" },
    { "address", 0, 0, G_OPTION_ARG_FILENAME, &host, N_ ("The address: 127.0.0.1 unless given"),
      "A" },
    { "out", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_ ("The folder to save into"), N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (GInetAddress) address = NULL;
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return SG_EXIT_BAD_INPUT;

  if (ports[MAIN_PORT] == NO_PORT && ports[C2_PORT] == NO_PORT)
    ports[C2_PORT] = SG_LISTENER_DEFAULT_C2_PORT;
  if (ports[MAIN_PORT] == NO_PORT)
    ports[MAIN_PORT] = SG_LISTENER_DEFAULT_PORT;

  if (folder == NULL || (guint) ports[MAIN_PORT] > G_MAXUINT16 ||
      (ports[C2_PORT] != NO_PORT && (guint) ports[C2_PORT] > G_MAXUINT16))
    {
      sg_cli_warn ("%s", folder == NULL ? _ ("Name the folder to save into with --out DIR")
                                        : _ ("A port is a number from 0 to 65535"));
      return SG_EXIT_BAD_INPUT;
    }

  address = sg_listener_parse_address (host != NULL ? host : SG_LISTENER_DEFAULT_ADDRESS, &error);
  if (address == NULL)
    return sg_cli_fail (error);

  return prepare_folder (folder) ? receive (address, ports, folder) : SG_EXIT_BAD_INPUT;
}
