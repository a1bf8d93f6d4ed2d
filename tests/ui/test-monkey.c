#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <malloc.h>

#include "tests/support/sg-sender.h"
#include "tests/support/sg-small-dump.h"
#include "ui/common/sg-settings.h"
#include "ui/live/sg-live-tool.h"
#include "ui/window/sg-welcome.h"

/* SEAGLASS_MONKEY_SEED and SEAGLASS_MONKEY_MOVES choose another run, or a longer one. */
#ifdef __SANITIZE_ADDRESS__
#define DEFAULT_MOVES 200
#else
#define DEFAULT_MOVES 300
#endif

#define N_SWITCHES 1000
#define SWITCHES_PER_ROUND 100
#define N_WARMING_SWITCHES 300

/* In bytes: room for tiles that come and go, and far less than one leaked graph or scene. */
#define MAX_GROWTH_PER_SWITCH 4096

typedef struct
{
  SgWindow *window;
  GRand *rand;
  GPtrArray *paths;
  SgBgvWriter *dump;
  guint16 port;
  int is_over; /* atomic */
} Monkey;

static guint
roll (Monkey *self, guint n_sides)
{
  return g_rand_int (self->rand) % n_sides;
}

static guint
read_setting (const char *variable, guint otherwise)
{
  const char *text = g_getenv (variable);

  return text != NULL ? (guint) g_ascii_strtoull (text, NULL, 10) : otherwise;
}

/* Every third stream is cut short. */
static gpointer
send_worker (gpointer data)
{
  Monkey *self = data;

  for (guint i = 0; !g_atomic_int_get (&self->is_over); i++)
    {
      sg_sender_send (self->port, self->dump->bytes->data,
                      self->dump->bytes->len - (i % 3 == 2 ? 40 : 0));
      g_usleep (80 * G_TIME_SPAN_MILLISECOND);
    }

  return NULL;
}

static void
open_something (Monkey *self)
{
  const char *path = self->paths->pdata[roll (self, self->paths->len)];

  sg_window_open (self->window, (const char *[]){ path, NULL }, roll (self, 2));
}

static void
open_missing_files (Monkey *self)
{
  static const char *const paths[] = { "/no1", "/no2", "/no3", "/no4", NULL };

  sg_window_open (self->window, paths + roll (self, G_N_ELEMENTS (paths) - 1), 0);
}

static void
show_something (Monkey *self)
{
  GListModel *documents =
      sg_workspace_get_documents (sg_page_get_workspace (sg_window_get_page (self->window)));
  g_autoptr (SgDocument) document =
      g_list_model_get_item (documents, roll (self, MAX (g_list_model_get_n_items (documents), 1)));
  guint n_graphs = document != NULL ? sg_document_get_n_graphs (document) : 0;

  if (n_graphs > 0)
    sg_page_show (sg_window_get_page (self->window), document,
                  sg_document_get_graph_entry (document, roll (self, n_graphs)));
}

static void
select_something (Monkey *self)
{
  const SgGraph *graph = sg_page_get_graph (sg_window_get_page (self->window));

  if (graph == NULL || graph->n_edges == 0)
    return;

  if (roll (self, 4) == 0)
    sg_page_select_edge (sg_window_get_page (self->window), roll (self, graph->n_edges));
  else
    sg_page_go_to (sg_window_get_page (self->window), roll (self, graph->n_nodes));
}

static void
use_the_view (Monkey *self)
{
  static const char *const actions[] = {
    "win.step(1)",
    "win.step(-1)",
    "win.zoom(1)",
    "win.zoom(-1)",
    "win.fit",
    "win.focus",
    "win.unfocus",
    "win.focus-back",
    "win.leave-graph",
    "win.cancel",
    "win.retry-layout",
    "win.fold::loops",
    "win.toggle-folding",
    "win.open-fold",
    "win.close-fold",
    "win.open-level",
    "win.enter-selected-scope",
    "win.simplify",
    "win.hide-state",
    "win.show-chips",
    "win.hide-floating",
    "win.skip-trivial",
    "win.presentation::drawing",
    "win.presentation::drawing",
    "win.presentation::listing",
    "win.presentation::both",
    "win.rules",
    "win.blocks::off",
    "win.blocks::framed",
    "win.blocks::listed",
    "win.engine::dot",
    "win.engine::layered",
    "win.show-outline",
    "win.show-inspector",
    "win.fold-panel",
    "win.compare-with-previous",
    "win.next-change",
    "win.next-hit",
    "win.show-sizes",
    "win.size-by::line",
    "win.size-by::method",
    "win.size-by-frequency",
    "win.size-baseline(-2)",
    "win.follow-newest",
    "win.close",
  };

  sg_ui_test_activate (self->window, actions[roll (self, G_N_ELEMENTS (actions))]);
}

static void
use_the_tabs (Monkey *self)
{
  static const char *const actions[] = {
    "win.new-tab",
    "win.new-tab",
    "win.open-in-tab(false)",
    "win.open-beside",
    "win.split",
    "win.split",
    "win.link",
    "win.other-side",
    "win.select-tab(0)",
    "win.select-tab(1)",
    "win.close-tab",
    "win.close-tab",
    "win.reopen-tab",
    "win.close-other-tabs",
    "win.focus-forward",
  };
  const char *action = actions[roll (self, G_N_ELEMENTS (actions))];
  g_autoptr (GPtrArray) tabs = sg_window_list_tabs (self->window);

  /* The window would close with its last tab. */
  if (tabs->len > 1 || sg_window_is_last (self->window) || !g_str_equal (action, "win.close-tab"))
    sg_ui_test_activate (self->window, action);
}

/* Along the bar, which reorders. */
static void
drag_tab (Monkey *self)
{
  AdwTabBar *bar = sg_ui_test_find (self->window, ADW_TYPE_TAB_BAR);
  int width = gtk_widget_get_width (GTK_WIDGET (bar));

  if (!adw_tab_bar_get_tabs_revealed (bar) || !gtk_widget_get_mapped (GTK_WIDGET (bar)) ||
      width == 0)
    return;

  sg_ui_test_point_at (GTK_WIDGET (bar), (SgPoint){ roll (self, width), 16 });
  if (roll (self, 4) == 0)
    {
      sg_ui_test_xdotool ("click --delay 0 2");
      return;
    }

  sg_ui_test_xdotool ("mousedown 1");
  for (guint i = 0; i < 3; i++)
    sg_ui_test_point_at (GTK_WIDGET (bar), (SgPoint){ roll (self, width), 16 });
  sg_ui_test_xdotool ("mouseup 1");
}

static SgWindow *
find_other_window (Monkey *self)
{
  g_autoptr (GPtrArray) windows = sg_window_list_all (self->window);

  g_ptr_array_remove (windows, self->window);
  return windows->len > 0 ? windows->pdata[0] : NULL;
}

static void
move_tab (Monkey *self)
{
  SgWindow *other = find_other_window (self);

  if (other == NULL)
    sg_ui_test_activate (self->window, "win.detach-tab");
  else if (roll (self, 3) == 0)
    gtk_window_close (GTK_WINDOW (other));
  else
    sg_window_move_tab (other, sg_window_get_tab (other), self->window);
}

static void
press_keys (Monkey *self)
{
  static const char *const keys[] = {
    "F5",     "F11",     "F11 F11 F11",     "F7",
    "F6",     "F9",      "shift+F5",        "ctrl+F5",
    "Down",   "Up Left", "ctrl+f a Return", "ctrl+l 1 Escape",
    "Escape",
  };

  sg_ui_test_xdotool ("key --delay 0 %s", keys[roll (self, G_N_ELEMENTS (keys))]);
}

static void
click_on_canvas (Monkey *self)
{
  GtkWidget *canvas = GTK_WIDGET (sg_window_get_canvas (self->window));

  if (!gtk_widget_get_mapped (canvas))
    return;

  sg_ui_test_point_at (canvas, (SgPoint){ gtk_widget_get_width (canvas) / 2.0 + roll (self, 60),
                                          roll (self, MAX (gtk_widget_get_height (canvas), 1)) });
  sg_ui_test_xdotool ("click --delay 0 %u", roll (self, 2) == 0 ? 1 : 4 + roll (self, 2));
}

static void
close_everything (Monkey *self)
{
  if (roll (self, 4) == 0)
    sg_ui_test_activate (self->window, "win.close-all");
}

/* A dialog would take all further input. */
static void
close_dialogs (Monkey *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_get_modal (link->data))
      gtk_window_close (link->data);
}

static void
run_for (guint milliseconds)
{
  gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;

  sg_test_wait_until (g_get_monotonic_time () >= end);
}

static void
test_monkey (SgWindow *window)
{
  static void (*const moves[]) (Monkey *) = {
    open_something, open_something,  show_something,   select_something,   select_something,
    use_the_view,   use_the_view,    use_the_view,     use_the_view,       press_keys,
    press_keys,     click_on_canvas, close_everything, open_missing_files, use_the_tabs,
    use_the_tabs,   use_the_tabs,    drag_tab,         move_tab,
  };
  static const char *const samples[] = { "collatz.bgv.gz", "collatz.bgv.gz", "neg-abs-sum.onnx",
                                         "network.onnx", "shader.spv" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (read_setting ("SEAGLASS_MONKEY_SEED", 1));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SgBgvWriter) dump = sg_small_dump_new ();
  Monkey monkey = { window, rand, paths, dump };
  GThread *sender;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    g_ptr_array_add (paths, sg_welcome_find_sample (samples[i]));
  g_ptr_array_add (paths,
                   sg_test_write_scratch ("cut.bgv", dump->bytes->data, dump->bytes->len / 2));

  sg_window_listen (window, 0);
  monkey.port = sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window)));
  sender = g_thread_new ("sender", send_worker, &monkey);

  for (guint n_left = read_setting ("SEAGLASS_MONKEY_MOVES", DEFAULT_MOVES); n_left > 0; n_left--)
    {
      moves[roll (&monkey, G_N_ELEMENTS (moves))](&monkey);
      run_for (roll (&monkey, 3) * roll (&monkey, 12));
      close_dialogs (&monkey);
    }

  g_atomic_int_set (&monkey.is_over, TRUE);
  g_thread_join (sender);
  if (find_other_window (&monkey) != NULL)
    gtk_window_destroy (GTK_WINDOW (find_other_window (&monkey)));

  /* After all that, it still does its job. */
  g_settings_set_boolean (sg_settings_get (), "follow-newest", FALSE);
  g_settings_reset (sg_settings_get (), "blocks");
  sg_ui_test_activate (window, "win.presentation::drawing");
  sg_ui_test_activate (window, "win.cancel");
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  sg_test_wait_until (sg_page_get_entry (sg_window_get_page (window))->graph_index == 3);

  /* A click may go to a popover that was left open, or miss a drawing that still moves. */
  for (guint i = 0; i < 10 && sg_ui_test_get_selected_id (window) != 0; i++)
    {
      sg_ui_test_settle (window);
      sg_ui_test_point_at (GTK_WIDGET (sg_window_get_canvas (window)),
                           sg_ui_test_locate_node (window, 0));
      sg_ui_test_xdotool ("click 1");
      run_for (500);
    }
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 0);
}

/* There are more graphs than the caches hold, so each is decoded and laid out anew. */
static void
test_memory_is_flat (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  SgPage *page = sg_window_get_page (window);
  g_autofree char *path = NULL;
  SgDocument *document;
  gsize last_size = 0;
  guint n_growths = 0;

  if (mallinfo2 ().uordblks == 0)
    {
      g_test_skip ("The allocator does not count, as under a sanitizer");
      return;
    }

  for (guint i = 0; i < 200; i++)
    {
      if (i % 10 == 0)
        sg_bgv_write_group (writer, "Compilation");
      sg_bgv_write_chain (writer, "Phase", 40);
      if (i % 10 == 9)
        sg_bgv_write_close (writer);
    }

  path = sg_bgv_writer_save (writer, "many.bgv");
  sg_ui_test_activate (window, "win.engine::layered");
  sg_ui_test_open (window, path, 0);
  document = sg_page_get_document (page);

  for (guint i = 1; i <= N_WARMING_SWITCHES + N_SWITCHES; i++)
    {
      sg_page_show_node (page, document, sg_document_get_graph_entry (document, i % 200), 1);
      sg_test_wait_until (!sg_scene_provider_is_busy (sg_window_get_scene_provider (window)));

      if (i % SWITCHES_PER_ROUND != 0)
        continue;

      sg_ui_test_settle (window);
      n_growths +=
          i > N_WARMING_SWITCHES &&
          mallinfo2 ().uordblks > last_size + (gsize) SWITCHES_PER_ROUND * MAX_GROWTH_PER_SWITCH;
      last_size = mallinfo2 ().uordblks;
    }

  /* A leak grows in every round. A GL driver takes a few megabytes now and then, and keeps them. */
  g_assert_cmpuint (n_growths, <, N_SWITCHES / SWITCHES_PER_ROUND * 8 / 10);
}

/* libadwaita 1.2 gives a tab's title a negative width while the tab grows or shrinks. Every other
 * warning is fatal. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer user_data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") &&
        strstr (fields[i].value, "attempt to allocate AdwFadingLabel") != NULL)
      return G_LOG_WRITER_HANDLED;

  return g_log_writer_default (level, fields, n_fields, user_data);
}

int
main (int argc, char **argv)
{
  g_log_set_writer_func (write_log, NULL, NULL);
  sg_ui_test_init (&argc, &argv);

  sg_ui_test_add ("/monkey/random-moves", test_monkey);
  sg_ui_test_add ("/monkey/memory-is-flat", test_memory_is_flat);

  return g_test_run ();
}
