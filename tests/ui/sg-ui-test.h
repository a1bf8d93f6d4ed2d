#pragma once

#include "tests/support/sg-test.h"
#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Tests of the real window, on an X server of their own, with real pointer and key input. */

/* Starts the server and the application, with an empty home. */
void sg_ui_test_init (int *argc, char ***argv);

/* A new window with default settings, on show. */
SgWindow *sg_ui_test_new_window (void);

/* Destroys the window, and asserts that it and its page are freed. */
void sg_ui_test_close (SgWindow *window);

/* Runs @test with such a window, except that it does not simplify. */
void sg_ui_test_add (const char *path, void (*test) (SgWindow *window));

/* Each returns once the picture has been painted. A sample is a name in data/samples. */
void sg_ui_test_open (SgWindow *window, const char *path, guint graph_index);
void sg_ui_test_open_sample (SgWindow *window, const char *name, guint graph_index);
void sg_ui_test_settle (SgWindow *window);

/* Selects the tab of @page, which gets one if it has none. */
void sg_ui_test_turn_to (SgWindow *window, SgPage *page);

/* Runs xdotool, and then handles the events that it made. */
void sg_ui_test_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Moves the pointer to a point of a widget. */
void sg_ui_test_point_at (GtkWidget *widget, SgPoint point);
void sg_ui_test_click (GtkWidget *widget);

/* Where the node with this id is, in the canvas. */
SgPoint sg_ui_test_locate_node (SgWindow *window, int id);
void sg_ui_test_click_node (SgWindow *window, int id);

/* The id of the selected node, or -1. */
int sg_ui_test_get_selected_id (SgWindow *window);

/* Takes a detailed name, such as "win.zoom(1)", and asserts that the action exists. */
void sg_ui_test_activate (gpointer widget, const char *action);

/* The first widget of a type within @root, or NULL. */
gpointer sg_ui_test_find (gpointer root, GType type);

/* The first label on show within @root that holds @text, or NULL. */
GtkWidget *sg_ui_test_find_label (gpointer root, const char *text);

/* Each adds one file's tests. */
void sg_test_add_analysis (void);
void sg_test_add_canvas (void);
void sg_test_add_drift (void);
void sg_test_add_compilers (void);
void sg_test_add_executor (void);
void sg_test_add_listing (void);
void sg_test_add_folding (void);
void sg_test_add_live (void);
void sg_test_add_opening (void);
void sg_test_add_pages (void);
void sg_test_add_resuming (void);
void sg_test_add_rules (void);
void sg_test_add_saving (void);
void sg_test_add_side_by_side (void);
void sg_test_add_tabs (void);
void sg_test_add_tensor_widgets (void);
void sg_test_add_translations (void);
void sg_test_add_trace (void);
void sg_test_add_window (void);

G_END_DECLS
