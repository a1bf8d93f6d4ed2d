#include "config.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <math.h>
#include <netinet/in.h>
#include <zlib.h>

#include "parser/live/sg-listener.h"
#include "parser/sg-spool.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-sender.h"
#include "tests/support/sg-test.h"

#define N_RUNS 7
#define MEBIBYTE (1024.0 * 1024.0)
#define BIGGEST_GRAPH 6

static GByteArray *
unpack (const char *relative)
{
  g_autofree char *path = sg_bench_need_corpus (relative);
  GByteArray *bytes = g_byte_array_new ();
  gzFile stream = gzopen (path, "rb");
  guint8 chunk[65536];
  int size;

  while ((size = gzread (stream, chunk, sizeof chunk)) > 0)
    g_byte_array_append (bytes, chunk, size);

  gzclose (stream);
  return bytes;
}

static char *
write_copies (const GByteArray *bytes, guint n_copies)
{
  char *path = NULL;
  int fd = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, NULL);

  for (guint i = 0; i < n_copies; i++)
    g_assert_true (sg_spool_write (fd, bytes->data, bytes->len));

  close (fd);
  return path;
}

static double
time_list (const char *path)
{
  g_autofree char *program = sg_test_cli_path ();

  return sg_bench_time_command (N_RUNS, (const char *[]){ program, "list", path, NULL });
}

static void
decode_biggest (gpointer document)
{
  sg_graph_unref (sg_test_load (document, BIGGEST_GRAPH));
}

static void
bench_text (const char *work, const char *relative, guint n_copies)
{
  GByteArray *bytes = unpack (relative);
  g_autofree char *once = write_copies (bytes, n_copies);
  g_autofree char *tenfold = write_copies (bytes, 10 * n_copies);
  double tenfold_size = 10 * n_copies * (bytes->len / MEBIBYTE);
  double list;

  g_byte_array_unref (bytes);
  list = time_list (once);
  sg_bench_at_most (
      work, list, sg_bench_time_command (N_RUNS, (const char *[]){ "md5sum", once, NULL }), "s", 6);
  sg_bench_at_most ("list it ten times over / once", time_list (tenfold), list, "s", 12);
  sg_bench_at_most ("peak memory of that / file size", sg_bench_peak_of_list (tenfold),
                    tenfold_size, "MiB", 0.25);
  g_unlink (once);
  g_unlink (tenfold);
}

/* No module of its size has more instructions. */
static void
bench_shader (void)
{
  static const guint32 header[] = { 0x07230203, 0x10000, 0, 1, 0 }, nop = 1 << 16;
  const guint mebibytes = 47;
  GByteArray *bytes =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) header, sizeof header);
  g_autofree char *path = NULL;

  while (bytes->len < mebibytes << 20)
    g_byte_array_append (bytes, (const guint8 *) &nop, sizeof nop);
  path = write_copies (bytes, 1);
  g_byte_array_unref (bytes);

  sg_bench_at_most ("peak memory to list a shader of OpNop / file size",
                    sg_bench_peak_of_list (path), mebibytes, "MiB", 5);
  g_unlink (path);
}

static void
bench_files (void)
{
  g_autofree char *packed = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");
  GByteArray *bytes = unpack ("bgv/large/python-type-call.bgv.gz");
  g_autofree char *once = write_copies (bytes, 1);
  g_autofree char *tenfold = write_copies (bytes, 10);
  double tenfold_size = 10 * (bytes->len / MEBIBYTE);
  g_autoptr (SgDocument) document = NULL;
  double md5sum;
  double list;

  /* A child's peak begins at the size of its parent. */
  g_byte_array_unref (bytes);

  md5sum = sg_bench_time_command (N_RUNS, (const char *[]){ "md5sum", once, NULL });
  list = time_list (once);
  sg_bench_at_most ("list python-type-call / md5sum", list, md5sum, "s", 2);
  sg_bench_at_most ("list it gzipped / md5sum", time_list (packed), md5sum, "s", 2.5);
  sg_bench_at_most ("list it ten times over / once", time_list (tenfold), list, "s", 12);
  sg_bench_at_most ("peak memory of that / file size", sg_bench_peak_of_list (tenfold),
                    tenfold_size, "MiB", 0.25);

  document = sg_test_open (once);
  sg_bench_at_most ("decode its 109,327 nodes / md5sum",
                    sg_bench_time (N_RUNS, decode_biggest, document), md5sum, "s", 3);
  g_unlink (once);
  g_unlink (tenfold);
}

typedef struct
{
  const GByteArray *dump;
  guint n_connections;
  guint n_at_once;
  int plain_socket;
} Load;

static gpointer
copy_worker (gpointer data)
{
  g_autofree guint8 *buffer = g_malloc (256 * 1024);
  int from = GPOINTER_TO_INT (data);
  char *path = NULL;
  int to = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, NULL);
  gssize size;

  while ((size = read (from, buffer, 256 * 1024)) > 0)
    g_assert_true (sg_spool_write (to, buffer, size));

  close (from);
  close (to);
  return path;
}

/* The plainest receiver: a thread for each connection, which copies it to a file. */
static gpointer
accept_worker (gpointer data)
{
  const Load *load = data;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < load->n_connections; i++)
    g_ptr_array_add (threads,
                     g_thread_new ("copy", copy_worker,
                                   GINT_TO_POINTER (accept (load->plain_socket, NULL, NULL))));
  for (guint i = 0; i < threads->len; i++)
    g_ptr_array_add (paths, g_thread_join (threads->pdata[i]));

  return paths;
}

static double
time_plain_copy (Load *load)
{
  struct sockaddr_in address = { .sin_family = AF_INET,
                                 .sin_addr.s_addr = htonl (INADDR_LOOPBACK) };
  g_autoptr (GTimer) timer = NULL;
  g_autoptr (GPtrArray) paths = NULL;
  GThread *thread;

  load->plain_socket = socket (AF_INET, SOCK_STREAM, 0);
  g_assert_no_errno (bind (load->plain_socket, (struct sockaddr *) &address, sizeof address));
  g_assert_no_errno (listen (load->plain_socket, SOMAXCONN));
  getsockname (load->plain_socket, (struct sockaddr *) &address, &(socklen_t){ sizeof address });

  timer = g_timer_new ();
  thread = g_thread_new ("accept", accept_worker, load);
  sg_sender_send_many (ntohs (address.sin_port), load->dump, load->n_connections, load->n_at_once);
  paths = g_thread_join (thread);
  g_timer_stop (timer);

  close (load->plain_socket);
  for (guint i = 0; i < paths->len; i++)
    g_unlink (paths->pdata[i]);
  return g_timer_elapsed (timer, NULL);
}

static void
keep_cb (GPtrArray *documents, SgDocument *document)
{
  g_assert_no_error (sg_document_get_error (document));
  g_ptr_array_add (documents, g_object_ref (document));
}

static void
assert_every_byte_kept (SgStreamDocument *document, const GByteArray *sent)
{
  g_autoptr (SgReader) reader = sg_reader_new (sg_stream_document_get_source (document), NULL);
  g_autofree guint8 *kept = g_malloc (sent->len + 1);
  gsize size = sg_reader_read_some (reader, kept, sent->len + 1);

  g_assert_cmpmem (kept, size, sent->data, sent->len);
}

/* The time until all is on disk, while indexing runs beside it. */
static double
time_intake (const Load *load, double *heap_per_connection)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GInetAddress) loopback = g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  g_autoptr (SgInbox) inbox = sg_inbox_new ();
  g_autoptr (SgListener) listener = sg_listener_new (inbox, loopback, 0, &(SgStorage){ 0 }, NULL);
  double heap_before = (double) mallinfo2 ().uordblks;
  g_autoptr (GTimer) timer = g_timer_new ();

  g_signal_connect_swapped (inbox, "ended", G_CALLBACK (keep_cb), documents);
  sg_sender_send_many (sg_listener_get_port (listener), load->dump, load->n_connections,
                       load->n_at_once);
  sg_test_wait_until (sg_receiver_get_spooled_size () ==
                      (guint64) load->dump->len * load->n_connections);
  g_timer_stop (timer);

  sg_test_wait_until (documents->len == load->n_connections && sg_inbox_is_idle (inbox));
  *heap_per_connection = ((double) mallinfo2 ().uordblks - heap_before) / load->n_connections;
  for (guint i = 0; i < documents->len; i++)
    assert_every_byte_kept (documents->pdata[i], load->dump);

  return g_timer_elapsed (timer, NULL);
}

static void
bench_intake (const char *work, const char *dump_name, guint n_connections, guint n_at_once)
{
  g_autoptr (GByteArray) dump = unpack (dump_name);
  Load load = { dump, n_connections, n_at_once };
  double size = n_connections * (dump->len / MEBIBYTE);
  double plain = G_MAXDOUBLE;
  double intake = G_MAXDOUBLE;
  double heap;

  for (guint i = 0; i < N_RUNS; i++)
    {
      plain = fmin (plain, time_plain_copy (&load));
      intake = fmin (intake, time_intake (&load, &heap));
    }

  sg_bench_at_least (work, size / intake, size / plain, "MiB/s", 0.5);
  sg_bench_note ("  memory kept for each connection", heap / 1024, "KiB");
}

int
main (void)
{
  bench_text ("list 24 MB of C2's XML / md5sum", "c2/sun-BubbleSort.xml.gz", 10);
  bench_text ("list 26 MB of V8's JSON / md5sum", "v8/big-node24.json.gz", 1);
  bench_shader ();
  bench_files ();
  bench_intake ("intake, 4 connections of 55 MB / plain copy", "bgv/large/python-type-call.bgv.gz",
                4, 1);
  bench_intake ("intake, 300 connections, 60 at a time / plain copy", "bgv/large/java-osr.bgv.gz",
                300, 60);
  return sg_bench_finish ();
}
