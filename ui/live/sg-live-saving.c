#include "config.h"

#include "ui/live/sg-live-saving.h"

#include <glib/gi18n.h>

#include "parser/sg-save.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-widgets.h"
#include "ui/window/sg-saver.h"

#define MAX_LISTED_FAILURES 5

struct _SgLiveSaving
{
  GObject parent_instance;

  SgWindow *window; /* its owner */
  SgLive *live;
  GArray *choices; /* of SgEntryRef, owning their documents; NULL to save everything */
  gboolean is_running;
  gboolean removes_afterwards; /* asks again to close what was being saved */
  GPtrArray *closing;          /* the documents to close; NULL to clear all that arrived */
  gboolean may_close;
};

typedef struct
{
  SgSaveSet *selection;
  GArray *graphs;       /* of SgEntryRef: each that was there when saving began */
  SgLiveSaving *saving; /* only while its window is there */
} Job;

G_DEFINE_FINAL_TYPE (SgLiveSaving, sg_live_saving, G_TYPE_OBJECT)

static void request_removal (SgLiveSaving *self);

static void
job_free (gpointer data)
{
  Job *job = data;

  sg_save_set_free (job->selection);
  g_array_unref (job->graphs);
  g_free (job);
}

static void
add_to_job (Job *job, SgEntryRef choice)
{
  guint index = choice.entry != NULL ? choice.entry->index : 0;
  const SgEntry *entry;

  if (!sg_save_set_add (job->selection, choice.document, choice.entry))
    return;

  while ((entry = sg_document_get_entry (choice.document, index++)) != NULL &&
         sg_entry_is_within (entry, choice.entry))
    if (!sg_entry_is_group (entry))
      g_array_append_val (job->graphs, ((SgEntryRef){ choice.document, entry }));
}

static Job *
job_new (SgLiveSaving *self)
{
  GListModel *documents = sg_workspace_get_documents (sg_window_get_workspace (self->window));
  g_autoptr (GArray) choices = g_steal_pointer (&self->choices);
  Job *job = g_new0 (Job, 1);

  job->selection = sg_save_set_new ();
  job->saving = self;
  job->graphs = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  for (guint i = 0; choices != NULL && i < choices->len; i++)
    add_to_job (job, g_array_index (choices, SgEntryRef, i));

  for (guint i = 0; choices == NULL && i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

      add_to_job (job, (SgEntryRef){ document });
    }

  return job;
}

static gboolean
save_worker (gpointer job, const char *path, GCancellable *cancellable, GError **error)
{
  return sg_save_set_save (((Job *) job)->selection, path, cancellable, error);
}

static void
update_actions (SgLiveSaving *self)
{
  SgPage *page = sg_window_get_page (self->window);
  gboolean is_free = !self->is_running;
  gboolean has_documents =
      g_list_model_get_n_items (sg_workspace_get_documents (sg_page_get_workspace (page))) > 0;

  sg_window_enable (self->window, "save-all", is_free && has_documents);
  sg_window_enable (self->window, "save-chosen", is_free && has_documents);
  sg_window_enable (self->window, "save-graph",
                    is_free && sg_document_get_save_format (sg_page_get_document (page)) != NULL);
}

/* A dialog, since a message that fades is too little for graphs that may be lost. */
static void
explain_missing (SgLiveSaving *self, const Job *job, const char *name, guint n_missing)
{
  g_autoptr (GHashTable) failures = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) body = g_string_new (NULL);
  GtkWidget *dialog;
  guint n_failures;

  g_string_printf (body,
                   /* Translators: a file name and two numbers of graphs. The reasons follow. */
                   ngettext ("“%s” lacks %u graph of %u. The rest is saved.",
                             "“%s” lacks %u graphs of %u. The rest is saved.", n_missing),
                   name, n_missing, job->graphs->len);

  for (guint i = 0; i < job->graphs->len; i++)
    {
      SgDocument *document = g_array_index (job->graphs, SgEntryRef, i).document;
      const GError *failure = sg_save_set_get_failure (job->selection, document);

      if (failure != NULL && g_hash_table_add (failures, document) &&
          g_hash_table_size (failures) <= MAX_LISTED_FAILURES)
        g_string_append_printf (body, "\n\n%s", failure->message);
    }

  n_failures = g_hash_table_size (failures);
  if (n_failures > MAX_LISTED_FAILURES)
    {
      g_string_append (body, "\n\n");
      g_string_append_printf (body,
                              ngettext ("%u more dump is missing.", "%u more dumps are missing.",
                                        n_failures - MAX_LISTED_FAILURES),
                              n_failures - MAX_LISTED_FAILURES);
    }

  dialog = adw_message_dialog_new (GTK_WINDOW (self->window), _ ("Some Graphs Were Not Saved"),
                                   body->str);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Says whether all of them were saved. */
static gboolean
note_saved_graphs (SgLiveSaving *self, const Job *job, const char *name)
{
  guint n_missing = 0;
  guint n_saved;

  for (guint i = 0; i < job->graphs->len; i++)
    {
      const SgEntryRef *graph = &g_array_index (job->graphs, SgEntryRef, i);

      if (sg_save_set_get_failure (job->selection, graph->document) != NULL)
        n_missing++;
      else
        sg_live_mark_saved (graph->document, graph->entry->graph_index);
    }

  n_saved = job->graphs->len - n_missing;
  sg_page_tell (sg_window_get_page (self->window),
                /* Translators: a number of graphs and a file name. */
                ngettext ("Saved %u graph in “%s”", "Saved %u graphs in “%s”", n_saved), n_saved,
                name);
  if (n_missing > 0)
    explain_missing (self, job, name, n_missing);

  return n_missing == 0;
}

static gboolean
saved_cb (SgWindow *window, gpointer job, const char *name, const GError *error)
{
  SgLiveSaving *self = ((Job *) job)->saving;
  gboolean is_whole = error == NULL && note_saved_graphs (self, job, name);

  self->is_running = FALSE;
  update_actions (self);

  if (is_whole && self->removes_afterwards)
    request_removal (self);
  self->removes_afterwards = FALSE;

  return is_whole;
}

static void
file_chosen_cb (gpointer user_data, const char *const *paths)
{
  SgLiveSaving *self = user_data;
  static const SgSaveType type = { save_worker, saved_cb, job_free };
  g_autofree char *name = g_filename_display_basename (paths[0]);

  self->is_running = TRUE;
  update_actions (self);

  /* Translators: %s is a file name. */
  sg_page_tell (sg_window_get_page (self->window), _ ("Saving “%s”…"), name);
  sg_saver_start (self->window, &type, paths[0], job_new (self));
}

/* The time keeps one save of received graphs from proposing to replace the last. */
static char *
propose_name (const SgFormat *format, const GArray *choices)
{
  const SgEntryRef *only =
      choices != NULL && choices->len == 1 ? (SgEntryRef *) choices->data : NULL;
  const SgEntry *entry = only == NULL          ? NULL
                         : only->entry != NULL ? only->entry
                                               : sg_document_get_entry (only->document, 0);
  const SgEntry *compilation = entry != NULL ? sg_entry_get_compilation (entry) : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y%m%d %H%M%S");
  /* Translators: the name that is proposed for a file of saved graphs. */
  g_autofree char *title = g_strjoin (" ", _ ("graphs"), time, NULL);
  g_autofree char *suffix = g_strconcat (format->suffix, ".gz", NULL);

  return sg_file_name_from_title (compilation != NULL ? compilation->title : title, suffix);
}

/* Takes @choices. */
static void
ask_for_file (SgLiveSaving *self, const SgFormat *format, GArray *choices, SgFilesChosenFunc chosen)
{
  GtkFileChooser *chooser = sg_file_chooser_new (GTK_WIDGET (self->window), _ ("Save Graphs"),
                                                 GTK_FILE_CHOOSER_ACTION_SAVE);
  g_autofree char *name = propose_name (format, choices);

  g_clear_pointer (&self->choices, g_array_unref);
  self->choices = choices;

  gtk_file_chooser_set_current_name (chooser, name);
  sg_file_chooser_add_filter (chooser, _ (format->save_title), format->patterns);
  sg_file_chooser_run (chooser, chosen, self);
}

static void
save_choices (SgLiveSaving *self,
              const SgEntryRef *choices,
              guint n_choices,
              SgFilesChosenFunc chosen)
{
  g_autoptr (GArray) dumps = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  g_array_set_clear_func (dumps, (GDestroyNotify) sg_entry_ref_clear);
  for (guint i = 0; i < n_choices; i++)
    if (sg_document_get_save_format (choices[i].document) != NULL)
      g_array_append_val (dumps,
                          ((SgEntryRef){ g_object_ref (choices[i].document), choices[i].entry }));

  if (dumps->len > 0)
    ask_for_file (self, sg_document_get_save_format (g_array_index (dumps, SgEntryRef, 0).document),
                  g_array_ref (dumps), chosen);
  else
    sg_page_tell (sg_window_get_page (self->window),
                  _ ("Select the compilations or graphs to save in the outline"));
}

static void
save_chosen_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgLiveSaving *self = user_data;
  g_autoptr (GArray) choices = sg_window_list_choices (self->window);

  save_choices (self, (SgEntryRef *) choices->data, choices->len, file_chosen_cb);
}

static void
save_graph_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgLiveSaving *self = user_data;
  SgEntryRef shown = sg_page_get_shown (sg_window_get_page (self->window));

  save_choices (self, &shown, 1, file_chosen_cb);
}

static void
save_all_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgLiveSaving *self = user_data;
  GListModel *documents = sg_workspace_get_documents (sg_window_get_workspace (self->window));

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

      if (sg_document_get_save_format (document) != NULL)
        {
          ask_for_file (self, sg_document_get_save_format (document), NULL, file_chosen_cb);
          return;
        }
    }

  sg_page_tell (sg_window_get_page (self->window),
                _ ("Nothing that is open is in a format that can be saved"));
}

/* Offers to save the streams among @documents that have unsaved graphs. Each is saved whole, so
 * that no compilation lacks a phase. */
static void
save_unsaved (SgLiveSaving *self, const GPtrArray *documents, SgFilesChosenFunc chosen)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  for (guint i = 0; i < documents->len; i++)
    if (sg_live_count_unsaved_in (&(GPtrArray){ &documents->pdata[i], 1 }) > 0)
      g_array_append_val (choices, ((SgEntryRef){ documents->pdata[i] }));

  save_choices (self, (SgEntryRef *) choices->data, choices->len, chosen);
}

/* The window waits for the save, and then asks about any graph that came too late for it. */
static void
file_chosen_for_closing_cb (gpointer user_data, const char *const *paths)
{
  SgLiveSaving *self = user_data;

  file_chosen_cb (self, paths);
  gtk_window_close (GTK_WINDOW (self->window));
}

static void
closing_response_cb (SgLiveSaving *self, const char *response, GtkWindow *dialog)
{
  g_autoptr (GPtrArray) arrivals = sg_live_list_arrivals (self->live);

  if (g_str_equal (response, "discard"))
    {
      /* The dialog outlives the window, and GTK would leave it pointing there. */
      gtk_window_set_transient_for (dialog, NULL);
      self->may_close = TRUE;
      gtk_window_close (GTK_WINDOW (self->window));
    }
  else if (g_str_equal (response, "save"))
    {
      sg_live_stop_listening (self->live);
      save_unsaved (self, arrivals, file_chosen_for_closing_cb);
    }
}

static void
ask_before_closing (SgLiveSaving *self, guint n_unsaved, GCallback respond)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self->window), _ ("Save Received Graphs?"), NULL));

  adw_message_dialog_format_body (
      dialog,
      ngettext ("%u graph that was received is in no file, and will be lost.",
                "%u graphs that were received are in no file, and will be lost.", n_unsaved),
      n_unsaved);

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", _ ("_Save…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  sg_connect (dialog, "response", respond, self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
close_request_cb (SgLiveSaving *self)
{
  guint n_unsaved = sg_live_count_unsaved (self->live);

  if (self->may_close || n_unsaved == 0 || !sg_window_is_last (self->window))
    return GDK_EVENT_PROPAGATE;

  ask_before_closing (self, n_unsaved, G_CALLBACK (closing_response_cb));
  return GDK_EVENT_STOP;
}

static GPtrArray *
list_closing (SgLiveSaving *self)
{
  return self->closing != NULL ? g_ptr_array_ref (self->closing)
                               : sg_live_list_arrivals (self->live);
}

static void
remove_closing (SgLiveSaving *self)
{
  g_autoptr (GPtrArray) documents = g_steal_pointer (&self->closing);

  /* Those of a file chooser that was cancelled would keep their spools. */
  g_clear_pointer (&self->choices, g_array_unref);

  if (documents != NULL)
    sg_workspace_remove_documents (sg_window_get_workspace (self->window),
                                   (SgDocument **) documents->pdata, documents->len);
  else
    sg_live_clear (self->live);
}

static void
file_chosen_for_removal_cb (gpointer user_data, const char *const *paths)
{
  SgLiveSaving *self = user_data;

  self->removes_afterwards = TRUE;
  file_chosen_cb (self, paths);
}

static void
removal_response_cb (SgLiveSaving *self, const char *response)
{
  g_autoptr (GPtrArray) documents = list_closing (self);

  if (g_str_equal (response, "discard"))
    remove_closing (self);
  else if (g_str_equal (response, "save"))
    save_unsaved (self, documents, file_chosen_for_removal_cb);
}

static void
request_removal (SgLiveSaving *self)
{
  g_autoptr (GPtrArray) documents = list_closing (self);
  guint n_unsaved = sg_live_count_unsaved_in (documents);

  if (n_unsaved == 0)
    remove_closing (self);
  else if (self->is_running)
    self->removes_afterwards = TRUE;
  else
    ask_before_closing (self, n_unsaved, G_CALLBACK (removal_response_cb));
}

/* A new request replaces one that waits for a save to end. */
static gboolean
close_documents_cb (SgLiveSaving *self, GPtrArray *documents)
{
  self->removes_afterwards = FALSE;
  g_clear_pointer (&self->closing, g_ptr_array_unref);
  self->closing = documents != NULL ? g_ptr_array_ref (documents) : NULL;
  request_removal (self);
  return GDK_EVENT_STOP;
}

static void
clear_received_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_documents_cb (self, NULL);
}

static void
sg_live_saving_finalize (GObject *object)
{
  SgLiveSaving *self = SG_LIVE_SAVING (object);

  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_pointer (&self->closing, g_ptr_array_unref);

  G_OBJECT_CLASS (sg_live_saving_parent_class)->finalize (object);
}

static void
sg_live_saving_class_init (SgLiveSavingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_live_saving_finalize;
}

static void
sg_live_saving_init (SgLiveSaving *self)
{
}

SgLiveSaving *
sg_live_saving_new (SgWindow *window)
{
  static const GActionEntry actions[] = {
    { "save-all", save_all_cb },
    { "save-chosen", save_chosen_cb },
    { "save-graph", save_graph_cb },
    { "clear-received", clear_received_cb },
  };
  SgWorkspace *workspace = sg_window_get_workspace (window);
  SgLiveSaving *self = g_object_new (SG_TYPE_LIVE_SAVING, NULL);

  self->window = window;
  self->live = sg_workspace_get_live (workspace);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);

  sg_connect (window, "close-request", close_request_cb, self);
  sg_connect (window, "close-documents", close_documents_cb, self);
  sg_connect (window, "notify::page", update_actions, self);
  sg_connect_page (window, SG_TYPE_PAGE, "entry-changed", update_actions, self);
  sg_connect (sg_workspace_get_documents (workspace), "items-changed", update_actions, self);
  update_actions (self);
  return self;
}
