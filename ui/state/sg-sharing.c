#include "config.h"

#include "ui/state/sg-sharing.h"

#include <glib/gi18n.h>

#include "model/notes/sg-state.h"
#include "parser/investigation/sg-investigation-writer.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/state/sg-tab-state.h"
#include "ui/window/sg-saver.h"

static void
add_part (GArray *parts, SgEntryRef ref)
{
  SgEntryRef part;

  if (ref.document == NULL || parts->len == SG_MAX_MEMBERS)
    return;

  part = sg_investigation_get_part (ref);
  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, SgEntryRef, i).document == part.document &&
        g_array_index (parts, SgEntryRef, i).entry == part.entry)
      return;

  g_array_append_val (parts, part);
}

GArray *
sg_sharing_list_parts (SgWindow *window)
{
  SgWorkspace *workspace = sg_window_get_workspace (window);
  const GPtrArray *notes = sg_notes_list (sg_workspace_get_notes (workspace));
  g_autoptr (GVariant) tabs = g_variant_ref_sink (sg_window_save_tabs (window));
  g_autoptr (GPtrArray) addresses = sg_address_list_all (tabs);
  g_autoptr (GArray) choices = sg_window_list_choices (window);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  for (guint i = 0; i < notes->len; i++)
    g_ptr_array_add (addresses, g_variant_ref (((SgNote *) notes->pdata[i])->address));
  for (guint i = 0; i < addresses->len; i++)
    add_part (parts,
              sg_address_resolve (addresses->pdata[i], sg_workspace_get_documents (workspace)));
  for (guint i = 0; i < choices->len; i++)
    add_part (parts, g_array_index (choices, SgEntryRef, i));

  return parts;
}

/* Takes @floating, the tabs. A page that does not have rules of its own has the user's. */
static GVariant *
add_rules (GVariant *floating)
{
  g_autoptr (GVariant) tabs = g_variant_ref_sink (floating);
  g_autofree char *rules = g_settings_get_string (sg_settings_get (), "rules");
  GVariantBuilder all, pages;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("aa{sv}"));
  for (gsize i = 0; i < g_variant_n_children (tabs); i++)
    {
      g_autoptr (GVariant) old_tab = g_variant_get_child_value (tabs, i);
      g_autoptr (GVariant) old_pages = sg_state_get_array (old_tab, "pages", "aa{sv}");
      g_autoptr (GVariantDict) tab = g_variant_dict_new (old_tab);

      g_variant_builder_init (&pages, G_VARIANT_TYPE ("aa{sv}"));
      for (gsize k = 0; k < g_variant_n_children (old_pages); k++)
        {
          g_autoptr (GVariant) old_page = g_variant_get_child_value (old_pages, k);
          g_autoptr (GVariantDict) page = g_variant_dict_new (old_page);

          if (!g_variant_dict_contains (page, "rules"))
            g_variant_dict_insert (page, "rules", "s", rules);
          g_variant_builder_add_value (&pages, g_variant_dict_end (page));
        }

      g_variant_dict_insert_value (tab, "pages", g_variant_builder_end (&pages));
      g_variant_builder_add_value (&all, g_variant_dict_end (tab));
    }

  return g_variant_builder_end (&all);
}

static gboolean
save_worker (gpointer writer, const char *path, GCancellable *cancellable, GError **error)
{
  return sg_investigation_writer_save (writer, path, cancellable, error);
}

void
sg_sharing_save (SgWindow *window, const GArray *parts, const char *path)
{
  static const SgSaveType type = { save_worker, NULL,
                                   (GDestroyNotify) sg_investigation_writer_free };
  SgInvestigationWriter *writer = sg_investigation_writer_new ();
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  g_autoptr (GArray) graphs = NULL;

  for (guint i = 0; i < parts->len; i++)
    sg_investigation_writer_add (writer, g_array_index (parts, SgEntryRef, i));

  graphs = sg_investigation_writer_list_graphs (writer);
  sg_notes_share (sg_workspace_get_notes (sg_window_get_workspace (window)), graphs, state);
  g_variant_dict_insert_value (state, "tabs", add_rules (sg_window_save_tabs (window)));
  sg_investigation_writer_set_state (writer, g_variant_dict_end (state));
  sg_saver_start (window, &type, path, writer);
}

static void
path_chosen_cb (gpointer window, const char *const *paths)
{
  g_autoptr (GArray) parts = g_object_steal_data (window, "sg-shared-parts");

  if (parts != NULL)
    sg_sharing_save (window, parts, paths[0]);
}

/* Its check buttons are in the order of its parts. */
static void
choose_path_cb (SgWindow *window, const char *response, GObject *dialog)
{
  GArray *parts = g_object_get_data (dialog, "parts");
  GtkWidget *check = gtk_widget_get_last_child (g_object_get_data (dialog, "checks"));
  GtkFileChooser *chooser;
  g_autofree char *name = NULL;

  for (guint i = parts->len; i-- > 0; check = gtk_widget_get_prev_sibling (check))
    if (!gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_array_remove_index (parts, i);

  g_object_set_data_full (G_OBJECT (window), "sg-shared-parts", g_array_ref (parts),
                          (GDestroyNotify) g_array_unref);
  name =
      sg_file_name_from_title (gtk_window_get_title (GTK_WINDOW (window)), SG_INVESTIGATION_SUFFIX);
  chooser = sg_file_chooser_new (GTK_WIDGET (window), _ ("Save Investigation"),
                                 GTK_FILE_CHOOSER_ACTION_SAVE);
  gtk_file_chooser_set_current_name (chooser, name);
  sg_file_chooser_run (chooser, path_chosen_cb, window);
}

static void
toggled_cb (AdwMessageDialog *dialog)
{
  GtkWidget *check = gtk_widget_get_first_child (g_object_get_data (G_OBJECT (dialog), "checks"));

  while (check != NULL && !gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
    check = gtk_widget_get_next_sibling (check);

  adw_message_dialog_set_response_enabled (dialog, "save", check != NULL);
}

static GtkWidget *
make_check (SgEntryRef part)
{
  g_autofree char *title =
      part.entry != NULL ? sg_describe_compilation (part.document, part.entry)

                         /* Translators: %s is a file name. */
                         : g_strdup_printf (_ ("All of %s"), sg_document_get_name (part.document));
  GtkWidget *label = sg_label_new_ellipsized (title, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  sg_widget_set_tooltip (label, title);
  return g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "active", TRUE, NULL);
}

static void
save_investigation_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GArray *parts = sg_sharing_list_parts (window);
  GtkWidget *checks = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      window, _ ("Save Investigation"),
      _ ("One file will hold these, with their tabs, rules and notes. To add more, select them in "
         "the outline first.")));

  g_array_set_clear_func (parts, (GDestroyNotify) sg_entry_ref_clear);
  for (guint i = 0; i < parts->len; i++)
    {
      GtkWidget *check = make_check (g_array_index (parts, SgEntryRef, i));

      g_object_ref (g_array_index (parts, SgEntryRef, i).document);
      sg_connect (check, "toggled", toggled_cb, dialog);
      gtk_box_append (GTK_BOX (checks), check);
    }

  g_object_set_data_full (G_OBJECT (dialog), "parts", parts, (GDestroyNotify) g_array_unref);
  g_object_set_data (G_OBJECT (dialog), "checks", checks);
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", checks, "hscrollbar-policy",
                            GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                            "max-content-height", 280, "width-request", 440, NULL));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "save", _ ("_Save…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  sg_connect (dialog, "response::save", choose_path_cb, window);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

void
sg_sharing_install (SgWindow *window)
{
  static const GActionEntry entries[] = { { "save-investigation", save_investigation_cb } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  sg_window_bind_enabled (window, "save-investigation", SG_TYPE_PAGE, "has-entry");
  g_menu_append (sg_window_get_menu (window, SG_MENU_SAVE), _ ("Save _Investigation…"),
                 "win.save-investigation");
}
