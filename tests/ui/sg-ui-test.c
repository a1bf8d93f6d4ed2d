#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <signal.h>
#include <sys/prctl.h>

#include "ui/common/sg-settings.h"
#include "ui/sg-application.h"
#include "ui/window/sg-welcome.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/* GTK's dialogs and GLib's table of quarks leak, in stacks too short to be suppressed. In place of
 * LeakSanitizer, every test checks that its window and page are freed, and one watches the heap.
 */
const char *
__asan_default_options (void)
{
  return "detect_leaks=0";
}
#endif

static GSubprocess *server;
static SgApplication *application;

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static void
start_server (void)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr (GDataInputStream) output = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *number = NULL;
  g_autofree char *display = NULL;

  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  server = g_subprocess_launcher_spawn (launcher, &error, "Xvfb", "-displayfd", "1", "-noreset",
                                        "-nolisten", "tcp", "-screen", "0", "1920x1200x24", NULL);
  g_assert_no_error (error);

  output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (output), FALSE);
  number = g_data_input_stream_read_line (output, NULL, NULL, NULL);
  g_assert_nonnull (number);

  display = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", display, TRUE);
}

void
sg_ui_test_init (int *argc, char ***argv)
{
  static const char *const environment[][2] = {
    { "DBUS_SESSION_BUS_ADDRESS", "disabled:" },
    { "GDK_BACKEND", "x11" },
    { "GDK_SCALE", "1" },
    { "GIO_USE_VFS", "local" },
    { "GSETTINGS_BACKEND", "memory" },
    { "GTK_A11Y", "none" },
    { "GTK_IM_MODULE", "gtk-im-context-simple" },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (environment); i++)
    g_setenv (environment[i][0], environment[i][1], TRUE);

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  /* The other build has GTK's default renderer, as users do. This one covers the fallback. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
#endif

  sg_test_init (argc, argv);
  start_server ();

  application = sg_application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
}

static gboolean
note_turn_cb (gpointer has_had_turn)
{
  *(gboolean *) has_had_turn = TRUE;
  return G_SOURCE_REMOVE;
}

/* Handles the pending input. While something is animated the main loop is never idle. */
static void
drain (void)
{
  gboolean has_had_turn = FALSE;

  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_full (GDK_PRIORITY_REDRAW, note_turn_cb, &has_had_turn, NULL);
  sg_test_wait_until (has_had_turn);
}

static gboolean
note_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer has_ticked)
{
  *(gboolean *) has_ticked = TRUE;
  return G_SOURCE_REMOVE;
}

static void
await_frame (GtkWidget *widget)
{
  gboolean has_ticked = FALSE;

  gtk_widget_add_tick_callback (GTK_WIDGET (gtk_widget_get_root (widget)), note_frame_cb,
                                &has_ticked, NULL);
  sg_test_wait_until (has_ticked);
}

static void
reset_settings (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  g_object_get (sg_settings_get (), "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (sg_settings_get (), keys[i]);

  /* Most tests point at the nodes of a file one by one. */
  g_settings_set_boolean (sg_settings_get (), "simplify", FALSE);
  drain ();
}

SgWindow *
sg_ui_test_new_window (void)
{
  SgWindow *window = sg_window_new (GTK_APPLICATION (application));

  gtk_window_present (GTK_WINDOW (window));
  sg_test_wait_until (gtk_widget_get_width (GTK_WIDGET (window)) > 0);

  /* With no window manager, keys go to the window under the pointer. */
  sg_ui_test_xdotool ("mousemove 400 20");

  return window;
}

void
sg_ui_test_close (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  g_object_add_weak_pointer (G_OBJECT (page), (gpointer *) &page);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (GTK_WINDOW (window));
  sg_test_wait_until (window == NULL);
  sg_test_wait_until (page == NULL);
}

static void
run_with_window (gconstpointer data)
{
  void (*test) (SgWindow *) = (void (*) (SgWindow *)) data;
  SgWindow *window;

  reset_settings ();
  window = sg_ui_test_new_window ();
  test (window);
  sg_ui_test_close (window);
}

void
sg_ui_test_add (const char *path, void (*test) (SgWindow *window))
{
  g_test_add_data_func (path, (gconstpointer) test, run_with_window);
}

void
sg_ui_test_settle (SgWindow *window)
{
  await_frame (GTK_WIDGET (window));
  sg_test_wait_until (sg_canvas_is_settled (sg_window_get_canvas (window)));
}

void
sg_ui_test_turn_to (SgWindow *window, SgPage *page)
{
  g_autoptr (GPtrArray) tabs = sg_window_list_tabs (window);
  SgTab *tab = NULL;

  for (guint i = 0; i < tabs->len; i++)
    if (sg_tab_get_page (tabs->pdata[i], 0) == page)
      tab = tabs->pdata[i];

  sg_window_select_tab (window, tab ?: sg_window_add_tab (window, page));
}

void
sg_ui_test_open (SgWindow *window, const char *path, guint graph_index)
{
  SgPage *page = sg_window_get_page (window);
  guint id_space = sg_page_get_id_space (page);

  sg_window_open (window, (const char *[]){ path, NULL }, graph_index);
  sg_test_wait_until (sg_page_get_id_space (page) != id_space &&
                      sg_page_get_document (page) != NULL &&
                      sg_document_get_state (sg_page_get_document (page)) != SG_DOCUMENT_LOADING);
  sg_ui_test_settle (window);
}

void
sg_ui_test_open_sample (SgWindow *window, const char *name, guint graph_index)
{
  g_autofree char *path = sg_welcome_find_sample (name);

  sg_ui_test_open (window, path, graph_index);
}

void
sg_ui_test_xdotool (const char *format, ...)
{
  g_autofree char *arguments = NULL;
  g_autofree char *command = NULL;
  g_autoptr (GError) error = NULL;
  va_list args;
  int status;

  va_start (args, format);
  arguments = g_strdup_vprintf (format, args);
  va_end (args);

  drain ();
  command = g_strconcat ("xdotool ", arguments, NULL);
  g_spawn_command_line_sync (command, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  drain ();
}

/* With no window manager, the window is at the screen's corner. */
void
sg_ui_test_point_at (GtkWidget *widget, SgPoint point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  SgPoint inset;

  await_frame (widget);
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), point.x, point.y, &point.x,
                                    &point.y);
  gtk_native_get_surface_transform (native, &inset.x, &inset.y);
  sg_ui_test_xdotool ("mousemove %d %d", (int) (point.x + inset.x), (int) (point.y + inset.y));
  await_frame (widget);
}

void
sg_ui_test_click (GtkWidget *widget)
{
  g_assert_nonnull (widget);
  await_frame (widget);
  sg_ui_test_point_at (widget, (SgPoint){ gtk_widget_get_width (widget) / 2.0,
                                          gtk_widget_get_height (widget) / 2.0 });
  sg_ui_test_xdotool ("click 1");
}

SgPoint
sg_ui_test_locate_node (SgWindow *window, int id)
{
  const SgScene *scene =
      sg_scene_provider_get_current_scene (sg_window_get_scene_provider (window));
  const SgItem *item = sg_scene_get_node_item (scene, sg_graph_find_node (scene->graph, id));

  g_assert_nonnull (item);

  return sg_canvas_project (sg_window_get_canvas (window), sg_rect_get_middle (&item->rect));
}

void
sg_ui_test_click_node (SgWindow *window, int id)
{
  sg_ui_test_settle (window);
  sg_ui_test_point_at (GTK_WIDGET (sg_window_get_canvas (window)),
                       sg_ui_test_locate_node (window, id));
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == id);
}

int
sg_ui_test_get_selected_id (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  guint node = sg_page_get_selected_node (page);

  return node != SG_NONE ? sg_page_get_graph (page)->nodes[node].id : -1;
}

void
sg_ui_test_activate (gpointer widget, const char *action)
{
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_assert_true (gtk_widget_activate_action_variant (widget, name, target));
}

static GtkWidget *
search (GtkWidget *widget, GType type, const char *text)
{
  GtkWidget *found = NULL;

  if (text != NULL && !gtk_widget_get_mapped (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) &&
      (text == NULL || strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, type, text);

  return found;
}

gpointer
sg_ui_test_find (gpointer root, GType type)
{
  return search (root, type, NULL);
}

GtkWidget *
sg_ui_test_find_label (gpointer root, const char *text)
{
  return search (root, GTK_TYPE_LABEL, text);
}
