#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "parser/sg-spool.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/ui/sg-ui-test.h"

static SgBgvWriter *
write_dump (const char *title, guint n_nodes_after)
{
  SgBgvWriter *writer = sg_bgv_writer_new (7);

  sg_bgv_write_chain (writer, title, 2);
  sg_bgv_write_chain (writer, "after", n_nodes_after);
  return writer;
}

static char *
save_dump (const char *name)
{
  g_autoptr (SgBgvWriter) writer = write_dump (name, 2);

  return sg_bgv_writer_save (writer, name);
}

static char *
make_folder (const char *name)
{
  char *path = sg_test_scratch_path (name);

  g_assert_no_errno (g_mkdir (path, 0700));
  return path;
}

static char *
make_pipe (const char *name)
{
  char *path = sg_test_scratch_path (name);

  g_assert_no_errno (mkfifo (path, 0600));
  return path;
}

/* Returns -1 unless somebody is reading. */
static int
open_for_writing (const char *pipe)
{
  return open (pipe, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
}

static int
write_to_pipe (const char *pipe, SgBgvWriter *writer)
{
  int fd;

  sg_test_wait_until ((fd = open_for_writing (pipe)) >= 0);
  g_assert_no_errno (fcntl (fd, F_SETFL, 0));
  g_assert_true (sg_spool_write (fd, writer->bytes->data, writer->bytes->len));
  return fd;
}

static gboolean
has_reader (int fd)
{
  GPollFD poll_fd = { fd, G_IO_ERR };

  return g_poll (&poll_fd, 1, 0) == 0;
}

static guint
count_documents (SgWindow *window)
{
  return g_list_model_get_n_items (sg_workspace_get_documents (sg_window_get_workspace (window)));
}

/* Not a new reference. */
static SgDocument *
get_document (SgWindow *window, guint position)
{
  g_autoptr (SgDocument) document = g_list_model_get_item (
      sg_workspace_get_documents (sg_window_get_workspace (window)), position);

  return document;
}

static gboolean
shows (SgWindow *window, const char *title)
{
  const SgEntry *entry = sg_page_get_entry (sg_window_get_page (window));

  return entry != NULL && g_str_equal (entry->title, title);
}

static void
count_cb (guint *count)
{
  (*count)++;
}

static void
test_folder (SgWindow *window)
{
  enum
  {
    N_FILES = 600
  };
  SgPage *page = sg_window_get_page (window);
  g_autofree char *folder = make_folder ("many");
  g_autoptr (SgDocument) last = NULL;
  SgDocument *odd[N_FILES / 2];
  struct rlimit old;
  guint n_changes = 0;

  for (guint i = 0; i < N_FILES; i++)
    {
      g_autofree char *name = g_strdup_printf ("many/%u.bgv", i);

      g_free (save_dump (name));
    }

  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &old));
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 100, old.rlim_max }));
  sg_window_open (window, (const char *[]){ folder, NULL }, 0);
  sg_test_wait_until (count_documents (window) == N_FILES && shows (window, "many/0.bgv"));

  last = g_object_ref (get_document (window, N_FILES - 1));
  sg_window_open (window, (const char *[]){ folder, NULL }, 1);
  sg_test_wait_until (!sg_workspace_has_document (sg_page_get_workspace (page), last) &&
                      shows (window, "after"));
  g_assert_cmpuint (count_documents (window), ==, N_FILES);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &old));

  for (guint i = 0; i < G_N_ELEMENTS (odd); i++)
    odd[i] = get_document (window, 2 * i + 1);
  g_signal_connect_swapped (sg_workspace_get_documents (sg_page_get_workspace (page)),
                            "items-changed", G_CALLBACK (count_cb), &n_changes);
  sg_workspace_remove_documents (sg_page_get_workspace (page), odd, G_N_ELEMENTS (odd));
  g_signal_handlers_disconnect_by_data (sg_workspace_get_documents (sg_page_get_workspace (page)),
                                        &n_changes);

  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_cmpuint (count_documents (window), ==, N_FILES / 2);
  for (guint i = 0; i < N_FILES / 2; i++)
    g_assert_cmpint (g_ascii_strtoll (sg_document_get_name (get_document (window, i)), NULL, 10),
                     ==, 2 * (gint64) i);
}

static void
test_named_twice (SgWindow *window)
{
  g_autofree char *twice = save_dump ("twice.bgv");
  g_autofree char *other = save_dump ("other.bgv");

  sg_window_open (window, (const char *[]){ twice, other, twice, NULL }, 1);
  sg_test_wait_until (count_documents (window) == 2 &&
                      g_str_equal (sg_document_get_name (get_document (window, 0)), "other.bgv") &&
                      shows (window, "after"));
  g_assert_true (sg_page_get_document (sg_window_get_page (window)) == get_document (window, 1));
}

/* There are more of them than there are threads for files. */
static void
test_silent_pipes (SgWindow *window)
{
  g_autoptr (GPtrArray) pipes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (SgBgvWriter) writer = write_dump ("piped", 2);
  g_autofree char *file = save_dump ("file.bgv");

  for (guint i = 0; i < 10; i++)
    g_ptr_array_add (pipes, make_pipe ((char[]){ (char) ('a' + i), '\0' }));

  sg_window_open (window, (const char *const *) pipes->pdata, 0);
  sg_window_open (window, (const char *const *) pipes->pdata, 0);
  sg_window_open (window, (const char *[]){ file, NULL }, 0);
  sg_test_wait_until (shows (window, "file.bgv"));

  close (write_to_pipe (pipes->pdata[9], writer));
  sg_test_wait_until (count_documents (window) == 2 &&
                      sg_document_get_state (get_document (window, 1)) == SG_DOCUMENT_COMPLETE);
  g_assert_cmpuint (sg_document_get_n_graphs (get_document (window, 1)), ==, 2);
  g_assert_true (shows (window, "file.bgv"));
}

static void
test_close_silent_pipe (SgWindow *window)
{
  g_autofree char *pipe = make_pipe ("pipe");
  int fd;

  sg_window_open (window, (const char *[]){ pipe, NULL }, 0);
  sg_test_wait_until (sg_ui_test_find_label (window, "to write to “pipe”") != NULL);
  sg_test_wait_until ((fd = open_for_writing (pipe)) >= 0);

  sg_ui_test_activate (window, "win.close");
  sg_test_wait_until (!has_reader (fd) && sg_ui_test_find_label (window, "Try a Sample") != NULL);
  close (fd);
}

static void
test_close_while_loading (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = write_dump ("early", 12000);
  g_autofree char *pipe = make_pipe ("pipe");
  g_autoptr (SgDocument) document = NULL;
  int fd;

  sg_window_open (window, (const char *[]){ pipe, NULL }, 0);
  fd = write_to_pipe (pipe, writer);
  sg_test_wait_until (shows (window, "early"));
  document = g_object_ref (get_document (window, 0));
  g_assert_cmpint (sg_document_get_state (document), ==, SG_DOCUMENT_LOADING);

  sg_ui_test_activate (window, "win.close");
  sg_test_wait_until (!has_reader (fd));
  g_assert_error (sg_document_get_error (document), G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (count_documents (window), ==, 0);
  close (fd);
}

void
sg_test_add_opening (void)
{
  sg_ui_test_add ("/opening/folder", test_folder);
  sg_ui_test_add ("/opening/named-twice", test_named_twice);
  sg_ui_test_add ("/opening/silent-pipes", test_silent_pipes);
  sg_ui_test_add ("/opening/close-silent-pipe", test_close_silent_pipe);
  sg_ui_test_add ("/opening/close-while-loading", test_close_while_loading);
}
