#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "parser/live/sg-follower.h"
#include "parser/live/sg-listener.h"
#include "parser/sg-folder.h"
#include "parser/sg-spool.h"
#include "tests/parser/sg-dump-test.h"
#include "tests/support/sg-sender.h"

typedef struct
{
  SgInbox *inbox;
  SgListener *listener;
  guint16 port;
  GPtrArray *added;
  GPtrArray *ended;
  GPtrArray *withdrawn;
  GError *failure;
  SgBgvWriter *dump; /* a run with two graphs in a group */
  gsize first_end;   /* of its first graph */
} Fixture;

static void
keep_cb (GPtrArray *documents, SgDocument *document)
{
  g_ptr_array_add (documents, g_object_ref (document));
}

static void
failed_cb (Fixture *self, const GError *error)
{
  g_assert_no_error (self->failure);
  self->failure = g_error_copy (error);
}

static void
start_listening (Fixture *self, guint64 max_size)
{
  g_autoptr (GInetAddress) address = sg_listener_parse_address (" localhost\r\n", NULL);

  g_clear_pointer (&self->listener, sg_listener_free);
  self->listener = sg_listener_new (self->inbox, address, 0, &(SgStorage){ NULL, max_size }, NULL);
  self->port = sg_listener_get_port (self->listener);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->inbox = sg_inbox_new ();
  self->added = g_ptr_array_new_with_free_func (g_object_unref);
  self->ended = g_ptr_array_new_with_free_func (g_object_unref);
  self->withdrawn = g_ptr_array_new_with_free_func (g_object_unref);
  g_signal_connect_swapped (self->inbox, "withdrawn", G_CALLBACK (keep_cb), self->withdrawn);
  g_signal_connect_swapped (self->inbox, "added", G_CALLBACK (keep_cb), self->added);
  g_signal_connect_swapped (self->inbox, "ended", G_CALLBACK (keep_cb), self->ended);
  g_signal_connect_swapped (self->inbox, "failed", G_CALLBACK (failed_cb), self);
  start_listening (self, 0);

  self->dump = sg_bgv_writer_new (7);
  self->dump->pool_size = 5;
  sg_bgv_write_run (self->dump, "run");
  sg_bgv_write_group (self->dump, "group");
  sg_bgv_write_chain (self->dump, "first", 3);
  self->first_end = self->dump->bytes->len;
  sg_bgv_write_chain (self->dump, "second", 4);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_clear_pointer (&self->listener, sg_listener_free);
  sg_test_wait_until (sg_inbox_is_idle (self->inbox));
  g_assert_no_error (self->failure);

  g_object_unref (self->inbox);
  g_ptr_array_unref (self->added);
  g_ptr_array_unref (self->ended);
  g_ptr_array_unref (self->withdrawn);
  sg_bgv_writer_free (self->dump);
  g_assert_cmpuint (sg_receiver_get_spooled_size (), ==, 0);
}

static void
write_part (Fixture *self, int fd, gsize start, gsize end)
{
  g_assert_true (sg_spool_write (fd, self->dump->bytes->data + start, end - start));
}

/* Sends one connection and waits for its end. */
static SgDocument *
deliver (Fixture *self, gconstpointer data, gsize size)
{
  guint n_before = self->ended->len;

  sg_sender_send (self->port, data, size);
  sg_test_wait_until (self->ended->len > n_before);
  return self->ended->pdata[n_before];
}

static void
assert_holds (Fixture *self, SgDocument *document, guint n_graphs)
{
  g_autoptr (SgDocument) expected = sg_dump_test_open (self->dump);

  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, n_graphs);
  for (guint i = 0; i < n_graphs; i++)
    sg_dump_test_assert_same (document, i, expected, i);
}

static void
assert_still_served (Fixture *self)
{
  SgDocument *document = deliver (self, self->dump->bytes->data, self->dump->bytes->len);

  g_assert_no_error (sg_document_get_error (document));
  assert_holds (self, document, 2);
}

static void
test_byte_by_byte (Fixture *self, gconstpointer data)
{
  int silent = sg_sender_connect (self->port);
  int slow = sg_sender_connect (self->port);

  for (gsize n_sent = 1; n_sent <= self->first_end; n_sent++)
    {
      g_assert_cmpuint (sg_inbox_get_n_graphs (self->inbox), ==, 0);
      write_part (self, slow, n_sent - 1, n_sent);
      sg_test_wait_until (sg_receiver_get_spooled_size () == n_sent &&
                          sg_inbox_is_idle (self->inbox));
    }

  g_assert_cmpuint (self->added->len, ==, 1);
  assert_holds (self, self->added->pdata[0], 1);
  g_assert_cmpstr (sg_document_get_run (self->added->pdata[0]), ==, "run");
  g_assert_cmpint (sg_document_get_state (self->added->pdata[0]), ==, SG_DOCUMENT_WAITING);

  assert_still_served (self);
  close (silent);
  close (slow);
}

static void
test_greeting (Fixture *self, gconstpointer data)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  static SgFormat format;
  char greeting = 0;
  int fd;

  format = *sg_format_sniff (self->dump->bytes->data, self->dump->bytes->len);
  format.greeting = "y";
  sg_listener_free (self->listener);
  self->listener =
      sg_listener_new (self->inbox, address, 0, &(SgStorage){ .format = &format }, NULL);

  fd = sg_sender_connect (sg_listener_get_port (self->listener));
  g_assert_cmpint (read (fd, &greeting, 1), ==, 1);
  g_assert_true (greeting == 'y');
  write_part (self, fd, 0, self->dump->bytes->len);
  close (fd);

  sg_test_wait_until (self->ended->len == 1);
  assert_holds (self, self->ended->pdata[0], 2);
  g_assert_true (sg_document_get_save_format (self->ended->pdata[0]) == &format);
}

static void
test_dropped_mid_graph (Fixture *self, gconstpointer data)
{
  SgDocument *document = deliver (self, self->dump->bytes->data, self->dump->bytes->len - 5);

  g_assert_error (sg_document_get_error (document), SG_ERROR, SG_ERROR_TRUNCATED);
  assert_holds (self, document, 1);
}

static void
test_strangers (Fixture *self, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "GET / HTTP/1.1\r\n\r\n", "HTTP request" },
    { "<html>", "XML" },
    { "garbage", "not in a format" },
  };
  int honest = sg_sender_connect (self->port);

  write_part (self, honest, 0, 40);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int fd = sg_sender_connect (self->port);
      char answer;

      /* It is hung up on, without an answer. */
      g_assert_true (sg_spool_write (fd, (const guint8 *) cases[i][0], strlen (cases[i][0])));
      g_assert_cmpint (read (fd, &answer, 1), ==, 0);
      close (fd);

      sg_test_wait_until (self->ended->len > i);
      sg_dump_test_assert_says (sg_document_get_error (self->ended->pdata[i]), cases[i][1]);
    }

  write_part (self, honest, 40, self->dump->bytes->len);
  close (honest);
  sg_test_wait_until (self->ended->len > G_N_ELEMENTS (cases));
  g_assert_cmpuint (self->added->len, ==, 1);
  assert_holds (self, self->added->pdata[0], 2);
}

static void
assert_intake_stops (Fixture *self, const char *words)
{
  SgDocument *second = deliver (self, self->dump->bytes->data, self->dump->bytes->len - 1);

  sg_test_wait_until (self->failure != NULL);
  sg_dump_test_assert_says (self->failure, words);
  sg_dump_test_assert_says (sg_document_get_error (second), words);
  g_assert_true (sg_listener_has_failed (self->listener));
  g_clear_error (&self->failure);
}

static void
test_spool_limit (Fixture *self, gconstpointer data)
{
  start_listening (self, self->dump->bytes->len + self->first_end);
  assert_still_served (self);
  assert_intake_stops (self, "limit");
  assert_holds (self, self->ended->pdata[0], 2);
  assert_holds (self, self->ended->pdata[1], 1);

  /* Clearing makes room again. */
  sg_test_wait_until (sg_inbox_is_idle (self->inbox));
  g_ptr_array_set_size (self->added, 0);
  g_ptr_array_set_size (self->ended, 0);
  start_listening (self, self->dump->bytes->len + self->first_end);
  assert_still_served (self);
}

static struct rlimit
lower_limit (int resource, rlim_t value)
{
  struct rlimit old;

  g_assert_no_errno (getrlimit (resource, &old));
  g_assert_no_errno (
      setrlimit (resource, &(struct rlimit){ MIN (value, old.rlim_cur), old.rlim_max }));
  return old;
}

/* A limit on the size of files fails a write half-way, as a full disk does. */
static void
test_full_disk (Fixture *self, gconstpointer data)
{
  struct rlimit old;

  assert_still_served (self);
  signal (SIGXFSZ, SIG_IGN);
  old = lower_limit (RLIMIT_FSIZE, self->first_end + 3);
  assert_intake_stops (self, "Cannot store");
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &old));

  assert_holds (self, self->ended->pdata[0], 2);
  assert_holds (self, self->ended->pdata[1], 1);
}

static void
test_many_compilations (Fixture *self, gconstpointer data)
{
  struct rlimit old = lower_limit (RLIMIT_NOFILE, 1024);

  start_listening (self, 0);
  for (guint n_sent = 500; n_sent <= 5000; n_sent += 500)
    {
      sg_sender_send_many (self->port, self->dump->bytes, 500, 60);
      sg_test_wait_until (self->ended->len == n_sent);
    }

  g_assert_cmpuint (sg_inbox_get_n_graphs (self->inbox), ==, 10000);
  g_assert_cmpuint (sg_listener_get_n_accepted (self->listener), ==, 5000);
  assert_holds (self, self->ended->pdata[4999], 2);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &old));
}

static void
test_crowd_of_silent_senders (Fixture *self, gconstpointer data)
{
  struct rlimit old = lower_limit (RLIMIT_NOFILE, 60);
  int silent[20];

  start_listening (self, 0);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &old));

  for (guint i = 0; i < G_N_ELEMENTS (silent); i++)
    silent[i] = sg_sender_connect (self->port);
  assert_still_served (self);
  for (guint i = 0; i < G_N_ELEMENTS (silent); i++)
    close (silent[i]);
}

static void
test_port_in_use (Fixture *self, gconstpointer data)
{
  g_autofree char *port = g_strdup_printf ("%u", self->port);
  g_autofree char *folder = sg_test_scratch_path ("out");
  g_autoptr (SgTestRun) run =
      sg_test_run_cli (NULL, "listen", "--port", port, "--out", folder, NULL);

  g_assert_cmpint (run->status, ==, 2);
  g_assert_nonnull (strstr (run->err, "is in use"));
}

static void
test_one_port_in_use (Fixture *self, gconstpointer data)
{
  g_autofree char *program = sg_test_cli_path ();
  g_autofree char *port = g_strdup_printf ("%u", self->port);
  g_autofree char *folder = sg_test_scratch_path ("out");
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        program, "listen", "--port", port, "--c2-port", "0", "--out", folder, NULL);
  g_autoptr (GDataInputStream) out =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autofree char *line = g_data_input_stream_read_line (out, NULL, NULL, NULL);

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 2);
  g_assert_true (g_str_has_prefix (line, "listening for C2 on 127.0.0.1:"));
}

static void
test_recovery (Fixture *self, gconstpointer data)
{
  g_autofree char *crashed =
      g_build_filename (g_get_user_cache_dir (), "seaglass/spool/crashed", NULL);
  g_autofree char *received = g_build_filename (crashed, "1.bgv", NULL);
  g_autofree char *scratch = g_build_filename (crashed, "2.tmp", NULL);
  g_autoptr (GPtrArray) abandoned = NULL;
  g_autoptr (GPtrArray) left = NULL;
  g_autoptr (GPtrArray) own = NULL;
  GStatBuf info;

  assert_still_served (self);
  g_assert_no_errno (g_mkdir_with_parents (crashed, 0700));
  g_assert_true (g_file_set_contents (scratch, "x", 1, NULL));
  g_assert_true (g_file_set_contents (received, (char *) self->dump->bytes->data,
                                      (gssize) self->first_end + 9, NULL));

  abandoned = sg_spool_list_abandoned ();
  g_assert_cmpuint (abandoned->len, ==, 1);
  sg_receiver_recover (self->inbox, abandoned->pdata[0]);
  sg_test_wait_until (self->ended->len == 2 && sg_inbox_is_idle (self->inbox));
  assert_holds (self, self->ended->pdata[1], 1);

  left = sg_spool_list_abandoned ();
  g_assert_cmpuint (left->len, ==, 0);
  g_assert_false (g_file_test (crashed, G_FILE_TEST_EXISTS));

  /* The last is the one recovered. The one before it was received, and is private. */
  own = sg_folder_list (g_get_user_cache_dir (), NULL, NULL);
  g_assert_cmpuint (own->len, >=, 2);
  g_assert_no_errno (g_stat (own->pdata[own->len - 2], &info));
  g_assert_cmpint (info.st_mode & 077, ==, 0);
}

/* Written elsewhere, so that the follower meets no temporary name. */
static void
move_in (const char *name, gconstpointer data, gsize size)
{
  g_autofree char *written = sg_test_write_scratch ("outside", data, size);
  g_autofree char *path = sg_test_scratch_path (name);

  g_assert_no_errno (g_rename (written, path));
}

static void
test_follow (Fixture *self, gconstpointer data)
{
  g_autofree char *folder = sg_test_scratch_path ("dumps");
  g_autofree char *inner = sg_test_scratch_path ("dumps/2026");
  g_autofree char *path = sg_test_scratch_path ("dumps/2026/a[b].bgv");
  g_autoptr (SgFollower) follower G_GNUC_UNUSED = sg_follower_new (self->inbox, folder, NULL);
  g_autoptr (GBytes) packed = sg_dump_test_gzip (self->dump->bytes->data, self->first_end);
  int fd;

  g_assert_no_errno (g_mkdir_with_parents (inner, 0700));
  move_in ("dumps/a.cfg", "begin_compilation", 17);
  move_in ("dumps/a.bgv.gz", g_bytes_get_data (packed, NULL), 30);
  fd = open (path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

  /* An old date makes it rest, so that growing has to scan it again. */
  write_part (self, fd, 0, self->first_end + 40);
  g_assert_no_errno (futimens (fd, (struct timespec[]){ { 1 }, { 1 } }));
  sg_test_wait_until (self->added->len == 1);

  /* A gzipped file takes as many looks to be opened as that takes to rest. */
  move_in ("dumps/z.bgv.gz", g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  sg_test_wait_until (self->added->len == 2 && sg_inbox_is_idle (self->inbox));
  assert_holds (self, self->added->pdata[0], 1);

  write_part (self, fd, self->first_end + 40, self->dump->bytes->len);
  close (fd);
  sg_test_wait_until (sg_inbox_get_n_graphs (self->inbox) == 3);
  assert_holds (self, self->added->pdata[0], 2);
  g_assert_cmpuint (self->ended->len, ==, 1);

  move_in ("dumps/a.bgv.gz", g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  sg_test_wait_until (self->added->len == 3);
  assert_holds (self, self->added->pdata[2], 1);
  g_assert_cmpuint (self->withdrawn->len, ==, 0);
}

/* Of several pages, and of one size whatever the letter. */
static GBytes *
write_long_dump (char letter_in_the_middle)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);

  sg_bgv_write_chain (writer, "before", 3000);
  sg_bgv_write_chain (writer, (char[]){ letter_in_the_middle, '\0' }, 2);
  sg_bgv_write_chain (writer, "after", 3000);
  return g_bytes_new (writer->bytes->data, writer->bytes->len);
}

static GBytes *
read_sample (const char *name)
{
  g_autofree char *relative = g_build_filename ("data/samples", name, NULL);
  g_autofree char *path = sg_test_source_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

/* Each version of a file takes the place of the one before, whatever kind either is. */
static void
test_follow_versions (Fixture *self, gconstpointer data)
{
  g_autofree char *folder = sg_test_scratch_path ("dumps");
  g_autofree char *path = sg_test_scratch_path ("dumps/file");
  g_autoptr (SgFollower) follower G_GNUC_UNUSED = sg_follower_new (self->inbox, folder, NULL);
  g_autofree guint8 *damaged = g_memdup2 (self->dump->bytes->data, self->dump->bytes->len);
  guint n_versions = 0;

  damaged[self->first_end] = 0x77;
  g_assert_no_errno (g_mkdir (folder, 0700));

  GBytes *versions[] = {
    write_long_dump ('a'),
    write_long_dump ('b'),
    g_bytes_new (damaged, self->dump->bytes->len),
    g_bytes_new (self->dump->bytes->data, self->dump->bytes->len),
    g_bytes_new (self->dump->bytes->data, self->first_end),
    sg_dump_test_gzip (self->dump->bytes->data, self->first_end),
    sg_dump_test_gzip (self->dump->bytes->data, self->dump->bytes->len),
    read_sample ("network.onnx"),
    read_sample ("network.onnx"),
    write_long_dump ('c'),
  };

  for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      g_autoptr (GBytes) version = versions[i];

      move_in ("dumps/file", g_bytes_get_data (version, NULL), g_bytes_get_size (version));
      n_versions++;
      sg_test_wait_until (self->added->len == n_versions && self->withdrawn->len == i &&
                          sg_inbox_is_idle (self->inbox));
    }

  g_assert_no_errno (g_unlink (path));
  sg_test_wait_until (self->withdrawn->len == n_versions);
  for (guint i = 0; i < n_versions; i++)
    g_assert_true (self->withdrawn->pdata[i] == self->added->pdata[i]);
}

static void
test_nothing_heard (Fixture *self, gconstpointer data)
{
  g_autofree char *program = sg_test_cli_path ();
  g_autofree char *folder = sg_test_scratch_path ("out");
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                        program, "listen", "--port", "0", "--out", folder, NULL);
  g_autoptr (GDataInputStream) err =
      g_data_input_stream_new (g_subprocess_get_stderr_pipe (process));
  g_autofree char *line = g_data_input_stream_read_line (err, NULL, NULL, NULL);

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  g_assert_nonnull (strstr (line, "No JVM has connected"));
}

/* Runs the command for a few connections, which end just before it is told to. */
static void
run_listen_command (Fixture *self, const char *folder, int signal_number)
{
  g_autofree char *program = sg_test_cli_path ();
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                        program, "listen", "--port", "0", "--out", folder, NULL);
  g_autoptr (GDataInputStream) out =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autofree char *line = g_data_input_stream_read_line (out, NULL, NULL, NULL);
  g_autofree char *warnings = NULL;
  guint16 port;

  g_assert_true (g_str_has_prefix (line, "listening on 127.0.0.1:"));
  port = g_ascii_strtoull (strchr (line, ':') + 1, NULL, 10);
  sg_sender_send_many (port, self->dump->bytes, 5, 5);
  sg_sender_send (port, self->dump->bytes->data, self->dump->bytes->len - 1);

  g_subprocess_send_signal (process, signal_number);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &warnings, NULL));
  g_assert_true (g_subprocess_get_successful (process));
  g_assert_nonnull (strstr (warnings, "cut short"));
}

static void
test_listen_command (Fixture *self, gconstpointer data)
{
  g_autofree char *folder = sg_test_scratch_path ("new/folder");
  g_autoptr (GPtrArray) files = NULL;
  gsize total = 0;

  run_listen_command (self, folder, SIGTERM);
  run_listen_command (self, folder, SIGINT);

  files = sg_folder_list (folder, NULL, NULL);
  g_assert_cmpuint (files->len, ==, 12);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *bytes = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (files->pdata[i], &bytes, &size, NULL));
      g_assert_cmpmem (bytes, size, self->dump->bytes->data, MIN (size, self->dump->bytes->len));
      total += size;
    }
  g_assert_cmpuint (total, ==, 12 * self->dump->bytes->len - 2);
}

static void
add_test (const char *path, void (*test) (Fixture *self, gconstpointer data))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  add_test ("/live/byte-by-byte", test_byte_by_byte);
  add_test ("/live/greeting", test_greeting);
  add_test ("/live/dropped-mid-graph", test_dropped_mid_graph);
  add_test ("/live/strangers", test_strangers);
  add_test ("/live/spool-limit", test_spool_limit);
  add_test ("/live/full-disk", test_full_disk);
  add_test ("/live/many-compilations", test_many_compilations);
  add_test ("/live/crowd-of-silent-senders", test_crowd_of_silent_senders);
  add_test ("/live/port-in-use", test_port_in_use);
  add_test ("/live/recovery", test_recovery);
  add_test ("/live/follow", test_follow);
  add_test ("/live/follow-versions", test_follow_versions);
  add_test ("/live/nothing-heard", test_nothing_heard);
  add_test ("/live/one-port-in-use", test_one_port_in_use);
  add_test ("/live/listen-command", test_listen_command);

  return g_test_run ();
}
