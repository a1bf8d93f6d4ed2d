#include "config.h"

#include "ui/executor/sg-argument-editor.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"

struct _SgArgumentEditor
{
  SgPageWidget parent_instance;

  GtkWidget *hint;
  GtkBox *rows;
  GtkBox *static_rows;
  GtkLabel *problem;

  SgSignature *signature;
  GPtrArray *entries;
  GHashTable *static_entries; /* by the name of their field */
  GtkSizeGroup *names;
};

G_DEFINE_FINAL_TYPE (SgArgumentEditor, sg_argument_editor, SG_TYPE_PAGE_WIDGET)

static GStrv
read_entries (SgArgumentEditor *self)
{
  GStrv arguments = g_new0 (char *, self->entries->len + 1);
  g_autoptr (GError) first_error = NULL;

  for (guint i = 0; i < self->entries->len; i++)
    {
      GtkWidget *entry = g_ptr_array_index (self->entries, i);

      arguments[i] = g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry)));
      if (sg_signature_check (self->signature, self->signature->prompts->pdata[i], arguments[i],
                              first_error == NULL ? &first_error : NULL))
        gtk_widget_remove_css_class (entry, "error");
      else
        gtk_widget_add_css_class (entry, "error");
    }

  gtk_label_set_text (self->problem, first_error != NULL ? first_error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), first_error != NULL);

  return arguments;
}

static void
edited_cb (SgArgumentEditor *self)
{
  g_auto (GStrv) arguments = read_entries (self);

  sg_runner_set_arguments (sg_runner_for (self), (const char *const *) arguments);
}

static void
activate_cb (SgArgumentEditor *self)
{
  sg_runner_command (sg_runner_for (self), SG_RUN_COMMAND_RUN);
}

/* Returns the row's entry. A row without a label is hidden. */
static GtkWidget *
append_row (SgArgumentEditor *self,
            GtkBox *rows,
            const char *name,
            const char *tooltip,
            const char *text)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", text, "hexpand", TRUE, "width-chars", 4, NULL);

  if (name != NULL)
    {
      GtkWidget *label = sg_label_new_ellipsized (name, NULL);

      gtk_label_set_max_width_chars (GTK_LABEL (label), 14);
      gtk_label_set_width_chars (GTK_LABEL (label), MIN (strlen (name), 10));
      gtk_label_set_mnemonic_widget (GTK_LABEL (label), entry);
      gtk_size_group_add_widget (self->names, label);
      gtk_box_append (GTK_BOX (row), label);
      gtk_widget_set_tooltip_text (row, tooltip);
    }

  gtk_widget_set_visible (row, name != NULL);
  gtk_box_append (GTK_BOX (row), entry);
  gtk_box_append (rows, row);
  sg_connect (entry, "activate", activate_cb, self);

  return entry;
}

static void
add_row (SgArgumentEditor *self, guint index, const char *text)
{
  const SgPrompt *prompt = g_ptr_array_index (self->signature->prompts, index);
  GtkWidget *entry = append_row (self, self->rows, prompt->label, prompt->type, text);

  g_ptr_array_add (self->entries, entry);
  sg_connect (entry, "changed", edited_cb, self);
}

static void
static_edited_cb (SgArgumentEditor *self, GtkEditable *entry)
{
  sg_runner_set_static (sg_runner_for (self), g_object_get_data (G_OBJECT (entry), "field"),
                        gtk_editable_get_text (entry));
}

static void
show_static (SgArgumentEditor *self, const char *name, const char *typed)
{
  GtkWidget *entry = g_hash_table_lookup (self->static_entries, name);
  const char *dot = strrchr (name, '.');

  if (entry == NULL)
    {
      /* Translators: %s is the full name of a field of a Java class. */
      g_autofree char *tooltip = g_strdup_printf (_ ("Static field %s"), name);

      entry = append_row (self, self->static_rows, dot != NULL ? dot + 1 : name, tooltip, typed);
      gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("Ask"));
      g_object_set_data_full (G_OBJECT (entry), "field", g_strdup (name), g_free);
      g_hash_table_insert (self->static_entries, g_strdup (name), entry);
      sg_connect (entry, "changed", static_edited_cb, self);
    }
  else if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), typed))
    {
      g_signal_handlers_block_by_func (entry, static_edited_cb, self);
      gtk_editable_set_text (GTK_EDITABLE (entry), typed);
      g_signal_handlers_unblock_by_func (entry, static_edited_cb, self);
    }
}

/* A static field has a row once a run has asked for it. */
static void
add_static_rows (SgArgumentEditor *self)
{
  g_auto (SgRunRequest) request = sg_runner_make_request (sg_runner_for (self));

  for (guint i = 0; request.statics != NULL && request.statics[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (request.statics[i], "=", 2);

      show_static (self, parts[0], parts[1]);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->static_rows),
                          g_hash_table_size (self->static_entries) > 0);
}

static void
changed_cb (SgArgumentEditor *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  g_auto (SgRunRequest) request = { 0 };

  if (report == NULL || report->signature == NULL || report->signature == self->signature)
    return;

  g_clear_pointer (&self->signature, sg_signature_unref);
  self->signature = sg_signature_ref (report->signature);
  request = sg_runner_make_request (sg_runner_for (self));

  g_ptr_array_set_size (self->entries, 0);
  sg_box_clear (self->rows);
  for (guint i = 0; request.arguments[i] != NULL; i++)
    add_row (self, i, request.arguments[i]);

  g_hash_table_remove_all (self->static_entries);
  sg_box_clear (self->static_rows);
  add_static_rows (self);

  gtk_widget_set_visible (self->hint, request.arguments[0] == NULL);
  g_strfreev (read_entries (self));
}

static void
page_changed (SgPageWidget *widget)
{
  SgArgumentEditor *self = SG_ARGUMENT_EDITOR (widget);

  g_clear_pointer (&self->signature, sg_signature_unref);
  g_ptr_array_set_size (self->entries, 0);
  sg_box_clear (self->rows);
  g_hash_table_remove_all (self->static_entries);
  sg_box_clear (self->static_rows);
  changed_cb (self);
}

/* The arguments may also come from a check. */
static void
arguments_changed_cb (SgArgumentEditor *self)
{
  g_auto (SgRunRequest) request = sg_runner_make_request (sg_runner_for (self));
  g_auto (GStrv) typed = read_entries (self);

  if (!g_strv_equal ((const char *const *) typed, (const char *const *) request.arguments))
    page_changed (SG_PAGE_WIDGET (self));
}

static void
sg_argument_editor_dispose (GObject *object)
{
  SgArgumentEditor *self = SG_ARGUMENT_EDITOR (object);

  g_clear_pointer (&self->signature, sg_signature_unref);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->static_entries, g_hash_table_unref);
  g_clear_object (&self->names);

  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_ARGUMENT_EDITOR);
  G_OBJECT_CLASS (sg_argument_editor_parent_class)->dispose (object);
}

static void
sg_argument_editor_class_init (SgArgumentEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_argument_editor_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = page_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-argument-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgArgumentEditor, hint);
  gtk_widget_class_bind_template_child (widget_class, SgArgumentEditor, rows);
  gtk_widget_class_bind_template_child (widget_class, SgArgumentEditor, static_rows);
  gtk_widget_class_bind_template_child (widget_class, SgArgumentEditor, problem);
}

static void
sg_argument_editor_init (SgArgumentEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->entries = g_ptr_array_new ();
  self->static_entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  sg_connect_page (self, SG_TYPE_RUNNER, "arguments-changed", add_static_rows, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "changed", changed_cb, self);
  sg_connect_page (self, SG_TYPE_RUNNER, "arguments-changed", arguments_changed_cb, self);
}
