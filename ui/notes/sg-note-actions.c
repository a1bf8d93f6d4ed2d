#include "config.h"

#include "ui/notes/sg-note-actions.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/notes/sg-annotator.h"
#include "ui/notes/sg-note-widgets.h"
#include "ui/state/sg-session.h"

/* What a dialog asks about. */
typedef struct
{
  SgNotes *notes;
  SgEntryRef graph;
  int id;
  gboolean is_about_run;
} Question;

static void
free_question (gpointer data, GClosure *closure)
{
  Question *question = data;

  g_object_unref (question->notes);
  sg_entry_ref_clear (&question->graph);
  g_free (question);
}

static void
response_cb (AdwMessageDialog *dialog, const char *response, Question *question)
{
  const char *typed =
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)));
  gboolean removes = g_str_equal (response, "remove");

  if (g_str_equal (response, "cancel"))
    return;

  if (question->is_about_run)
    sg_notes_set_run_name (question->notes, question->graph, removes ? "" : typed);
  else
    sg_notes_set (question->notes, question->graph, question->id, removes ? NULL : typed);
}

/* @text is NULL if there is nothing yet. */
static void
ask (SgWindow *window, const char *heading, const char *text, Question question)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), heading, NULL));
  GtkWidget *entry = g_object_new (
      GTK_TYPE_ENTRY, "text", text != NULL ? text : "", "activates-default", TRUE, "width-chars",
      40, "max-length", question.is_about_run ? SG_MAX_RUN_NAME_CHARS : SG_MAX_NOTE_CHARS, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  if (text != NULL)
    adw_message_dialog_add_response (dialog, "remove", _ ("_Remove"));
  adw_message_dialog_add_response (dialog, "save", _ ("_Save"));
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");

  g_object_ref (question.notes);
  question.graph = sg_entry_ref_copy (&question.graph);
  g_signal_connect_data (dialog, "response", G_CALLBACK (response_cb),
                         g_memdup2 (&question, sizeof question), free_question, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static SgNotes *
get_notes (SgWindow *window)
{
  return sg_workspace_get_notes (sg_window_get_workspace (window));
}

char *
sg_note_describe_subject (int id)
{
  /* Translators: %d is a node's id. */
  return id != SG_WHOLE_GRAPH ? g_strdup_printf (_ ("Note on Node %d"), id)
                              : g_strdup (_ ("Note on This Graph"));
}

void
sg_note_edit (SgWindow *window, SgEntryRef graph, int id)
{
  const SgNote *note = sg_notes_find (get_notes (window), graph, id);
  g_autofree char *heading = sg_note_describe_subject (id);

  ask (window, heading, note != NULL ? note->text : NULL,
       (Question){ get_notes (window), graph, id });
}

static void
note_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SgEntryRef graph;
  int id = sg_page_get_subject (sg_window_get_page (window), &graph);

  sg_note_edit (window, graph, id);
}

static void
name_run_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) choices = sg_window_list_choices (window);
  SgPage *page = sg_window_get_page (window);
  SgEntryRef run =
      choices->len > 0 ? g_array_index (choices, SgEntryRef, 0) : sg_page_get_shown (page);

  ask (window, _ ("Name of the Run"), sg_notes_get_run_name (get_notes (window), run),
       (Question){ get_notes (window), run, .is_about_run = TRUE });
}

static void
copy_link_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SgPage *page = sg_window_get_page (window);
  SgEntryRef graph;
  int id = sg_page_get_subject (page, &graph);
  g_autofree char *link = sg_session_make_link (graph, id);

  if (link != NULL)
    g_action_group_activate_action (window, "copy-text", g_variant_new_string (link));
  else
    sg_page_tell (page, _ ("This graph is in no file. Save it, and open that."));
}

void
sg_notes_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "note", note_cb },
    { "name-run", name_run_cb },
    { "copy-link", copy_link_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.note", "<Control>m", N_ ("Bookmark the node or the graph, with a note") },
    { "win.copy-link", "<Control><Shift>k", N_ ("Copy a command that opens this place") },
  };
  g_autoptr (GMenu) section = g_menu_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    sg_window_bind_enabled (window, entries[i].name, SG_TYPE_PAGE, "has-entry");
  sg_window_add_shortcuts (window, _ ("Notes"), shortcuts, G_N_ELEMENTS (shortcuts));

  g_menu_append (section, _ ("_Note…"), "win.note");
  g_menu_append (section, _ ("Copy Lin_k"), "win.copy-link");
  sg_window_add_menu_section (window, SG_MENU_NODE, G_MENU_MODEL (section));
  g_menu_append (sg_window_get_menu (window, SG_MENU_OUTLINE), _ ("Name _Run…"), "win.name-run");

  sg_window_add (window, SG_SLOT_CANVAS_CORNER, g_object_new (SG_TYPE_NOTE_CARD, NULL));
  sg_window_add_panel (window, g_object_new (SG_TYPE_NOTE_PANEL, "visible", FALSE, NULL),
                       _ ("Notes"));
}
