#include "config.h"

#include "ui/state/sg-session.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/notes/sg-state.h"
#include "parser/investigation/sg-investigation.h"
#include "ui/common/sg-widgets.h"
#include "ui/state/sg-tab-state.h"
#include "ui/workspace/sg-opener.h"

#define MAX_WINDOWS 16

struct _SgSession
{
  GObject parent_instance;

  SgWorkspace *workspace; /* its owner */
  GVariant *awaited;      /* the state whose files are being opened, or NULL */

  char *link_path; /* the file whose graph is to be shown, or NULL */
  guint link_graph;
  int link_id;
  GSignalGroup *linked_page; /* until it has loaded that graph */
};

G_DEFINE_FINAL_TYPE (SgSession, sg_session, G_TYPE_OBJECT)

static GListModel *
get_documents (SgSession *self)
{
  return sg_workspace_get_documents (self->workspace);
}

/* The one that was used last comes first. */
static GPtrArray *
list_windows (SgSession *self)
{
  GList *link = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()));

  for (; link != NULL; link = link->next)
    if (SG_IS_WINDOW (link->data) && sg_window_get_workspace (link->data) == self->workspace)
      return sg_window_list_all (link->data);

  return g_ptr_array_new ();
}

static SgWindow *
get_window (SgSession *self)
{
  g_autoptr (GPtrArray) windows = list_windows (self);

  return windows->len > 0 ? windows->pdata[0] : NULL;
}

/* Differs once the file has been written to. Empty unless it is a regular file. */
static char *
make_stamp (const char *path)
{
  GStatBuf info;

  if (!g_path_is_absolute (path) || g_stat (path, &info) != 0 || !S_ISREG (info.st_mode))
    return g_strdup ("");

  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%09ld", (gint64) info.st_size,
                          (gint64) info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

static const char *
get_stamp (SgDocument *document)
{
  return g_object_get_data (G_OBJECT (document), "sg-stamp");
}

static void
documents_changed_cb (SgSession *self, guint position, guint n_removed, guint n_added)
{
  for (guint i = position; i < position + n_added; i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (get_documents (self), i);

      if (get_stamp (document) == NULL)
        g_object_set_data_full (G_OBJECT (document), "sg-stamp",
                                make_stamp (sg_document_locate (document, NULL)), g_free);
    }
}

static const char *
get_path (GVariant *address)
{
  const char *path;

  g_variant_get_child (address, 0, "^&ay", &path);
  return path;
}

/* Of a followed folder, only the files that the tabs need. */
static GVariant *
save_files (SgSession *self, GVariant *windows)
{
  g_autoptr (GHashTable) needed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) addresses = sg_address_list_all (windows);
  GVariantBuilder files;

  for (guint i = 0; i < addresses->len; i++)
    g_hash_table_add (needed, (char *) get_path (addresses->pdata[i]));

  g_variant_builder_init (&files, G_VARIANT_TYPE ("a(ays)"));
  for (guint i = 0; i < g_list_model_get_n_items (get_documents (self)); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (get_documents (self), i);
      const char *path = sg_document_locate (document, NULL);
      gboolean is_live = sg_workspace_get_origin (self->workspace, document) == SG_ORIGIN_LIVE;

      if (*get_stamp (document) != '\0' && (!is_live || g_hash_table_contains (needed, path)) &&
          g_hash_table_add (seen, (char *) path))
        g_variant_builder_add (&files, "(^ays)", path, is_live ? "" : get_stamp (document));
    }

  return g_variant_builder_end (&files);
}

GVariant *
sg_session_save (SgSession *self)
{
  g_autoptr (GPtrArray) windows = list_windows (self);
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  g_autoptr (GVariant) tabs = NULL;
  GVariantBuilder builder;

  if (windows->len == 0 || self->awaited != NULL)
    return NULL;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("aaa{sv}"));
  for (guint i = 0; i < windows->len; i++)
    g_variant_builder_add_value (&builder, sg_window_save_tabs (windows->pdata[i]));
  tabs = g_variant_ref_sink (g_variant_builder_end (&builder));

  g_variant_dict_insert_value (state, "files", save_files (self, tabs));
  g_variant_dict_insert_value (state, "windows", tabs);
  return g_variant_dict_end (state);
}

static void
restore_windows (SgSession *self, GVariant *state)
{
  g_autoptr (GVariant) windows = sg_state_get_array (state, "windows", "aaa{sv}");
  SgWindow *first = get_window (self);

  for (gsize i = 0; first != NULL && i < MIN (g_variant_n_children (windows), MAX_WINDOWS); i++)
    {
      g_autoptr (GVariant) tabs = g_variant_get_child_value (windows, i);
      SgWindow *window = i == 0 ? first : sg_window_new_beside (first);
      guint n_tabs = sg_window_restore_tabs (window, tabs);

      if (window != first)
        (n_tabs > 0 ? gtk_window_present : gtk_window_destroy) (GTK_WINDOW (window));
    }

  if (first != NULL && g_variant_n_children (windows) > 1)
    gtk_window_present (GTK_WINDOW (first));
}

static gboolean
can_restore (SgSession *self)
{
  g_autoptr (GVariant) windows = sg_state_get_array (self->awaited, "windows", "aaa{sv}");
  g_autoptr (GPtrArray) addresses = NULL;

  if (!sg_opener_is_busy (sg_workspace_get_opener (self->workspace)))
    return TRUE;

  addresses = sg_address_list_all (windows);
  for (guint i = 0; i < addresses->len; i++)
    if (g_path_is_absolute (get_path (addresses->pdata[i])) &&
        sg_address_resolve (addresses->pdata[i], get_documents (self)).document == NULL)
      return FALSE;

  return TRUE;
}

static void
restore_if_ready (SgSession *self)
{
  g_autoptr (GVariant) state = NULL;

  if (self->awaited == NULL || !can_restore (self))
    return;

  state = g_steal_pointer (&self->awaited);
  restore_windows (self, state);
  if (self->link_path == NULL)
    g_signal_emit_by_name (sg_workspace_get_opener (self->workspace), "opened");
}

void
sg_session_restore (SgSession *self, GVariant *state)
{
  g_autoptr (GVariant) files = sg_state_get_array (state, "files", "a(ays)");
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_return_if_fail (self->awaited == NULL);

  for (gsize i = 0; i < g_variant_n_children (files); i++)
    {
      g_autofree char *name = NULL;
      g_autofree char *now = NULL;
      const char *path, *stamp;

      g_variant_get_child (files, i, "(^&ay&s)", &path, &stamp);
      name = g_filename_display_basename (path);
      now = make_stamp (path);
      if (*now == '\0')
        /* Translators: %s is a file name. */
        sg_workspace_tell (self->workspace, _ ("“%s” is no longer there"), name);
      else if (*stamp != '\0' && !g_str_equal (now, stamp))
        /* Translators: %s is a file name. */
        sg_workspace_tell (self->workspace, _ ("“%s” has changed since it was last open"), name);

      if (*now != '\0' && sg_address_find_graph (path, 0, get_documents (self)).document == NULL)
        g_ptr_array_add (paths, g_strdup (path));
    }

  self->awaited = g_variant_ref (state);
  if (paths->len > 0)
    sg_opener_add (sg_workspace_get_opener (self->workspace), (const char *const *) paths->pdata);
  restore_if_ready (self);
}

gboolean
sg_session_is_restoring (SgSession *self)
{
  return self->awaited != NULL;
}

static void
linked_graph_cb (SgSession *self)
{
  g_autoptr (SgPage) page = g_signal_group_dup_target (self->linked_page);
  SgGraph *graph = sg_page_get_entry_graph (page);
  guint node = graph != NULL ? sg_graph_find_node (graph, self->link_id) : SG_NONE;

  if (sg_page_is_loading (page))
    return;

  g_signal_group_set_target (self->linked_page, NULL);
  if (node != SG_NONE)
    sg_page_go_to (page, node);
  else if (graph != NULL)
    /* Translators: a graph's title, and the id that was asked for. */
    sg_page_tell (page, _ ("The graph “%s” has no node %d"), graph->title, self->link_id);
}

/* Says whether the graph is there. */
static gboolean
follow_link (SgSession *self, const char *path)
{
  SgEntryRef graph = sg_address_find_graph (path, self->link_graph, get_documents (self));
  SgPage *page;

  if (graph.document == NULL || get_window (self) == NULL)
    return FALSE;

  page = sg_window_get_page (get_window (self));
  g_signal_group_set_target (self->linked_page, NULL);
  sg_page_show (page, graph.document, graph.entry);
  if (self->link_id != SG_WHOLE_GRAPH)
    {
      g_signal_group_set_target (self->linked_page, page);
      linked_graph_cb (self);
    }

  return TRUE;
}

static void
opened_cb (SgSession *self)
{
  g_autofree char *path = g_steal_pointer (&self->link_path);

  if (path != NULL)
    follow_link (self, path);
}

static void
opener_changed_cb (SgSession *self, SgOpener *opener)
{
  if (!sg_opener_is_busy (opener))
    g_clear_pointer (&self->link_path, g_free);
  restore_if_ready (self);
}

void
sg_session_open_link (SgSession *self, const char *const *paths, guint graph_index, int id)
{
  SgEntryRef open = sg_address_find_graph (paths[0], graph_index, get_documents (self));
  g_autofree char *stamp = make_stamp (paths[0]);

  g_clear_pointer (&self->link_path, g_free);
  self->link_graph = graph_index;
  self->link_id = id;
  if (paths[1] == NULL && open.document != NULL && *stamp != '\0' &&
      g_str_equal (stamp, get_stamp (open.document)) && follow_link (self, paths[0]))
    {
      g_signal_emit_by_name (sg_workspace_get_opener (self->workspace), "opened");
      return;
    }

  sg_window_open (get_window (self), paths, graph_index);
  self->link_path = g_strdup (paths[0]);
}

char *
sg_session_make_link (SgEntryRef graph, int id)
{
  guint first;
  const char *path = sg_document_locate (graph.document, &first);
  g_autofree char *stamp = make_stamp (path);
  g_autofree char *uri = NULL;
  g_autofree char *quoted = NULL;
  GString *link;

  if (*stamp == '\0')
    return NULL;

  /* The clipboard holds only UTF-8. */
  uri = g_utf8_validate (path, -1, NULL) ? NULL : g_filename_to_uri (path, NULL, NULL);
  quoted = g_shell_quote (uri != NULL ? uri : path);
  link = g_string_new (NULL);
  g_string_printf (link, "seaglass %s --graph %u", quoted, first + graph.entry->graph_index);
  if (id != SG_WHOLE_GRAPH)
    g_string_append_printf (link, " --node %d", id);

  return g_string_free (link, FALSE);
}

static void
close_earlier_members (SgSession *self, const char *path)
{
  g_autoptr (GPtrArray) earlier = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (get_documents (self)); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (get_documents (self), i);

      if (g_str_equal (sg_document_locate (document, NULL), path))
        g_ptr_array_add (earlier, g_steal_pointer (&document));
    }

  sg_workspace_remove_documents (self->workspace, (SgDocument **) earlier->pdata, earlier->len);
}

static void
show_investigation (SgSession *self, SgInvestigation *investigation)
{
  const char *path = sg_document_get_path (SG_DOCUMENT (investigation));
  g_autoptr (GVariant) tabs =
      sg_state_get_array (sg_investigation_get_state (investigation), "tabs", "aa{sv}");
  g_autofree char *link_path = g_steal_pointer (&self->link_path);
  gboolean is_linked = g_strcmp0 (link_path, path) == 0;

  if (is_linked && follow_link (self, path))
    return;

  if (is_linked)
    /* Translators: a file name, and the number of a graph. */
    sg_workspace_tell (self->workspace, _ ("“%s” has no graph %u"),
                       sg_document_get_name (SG_DOCUMENT (investigation)), self->link_graph);

  self->link_graph = 0;
  self->link_id = SG_WHOLE_GRAPH;
  if (sg_window_restore_tabs (get_window (self), tabs) == 0 && !follow_link (self, path))
    /* Translators: %s is a file name. */
    sg_workspace_tell (self->workspace, _ ("“%s” holds no graphs"),
                       sg_document_get_name (SG_DOCUMENT (investigation)));
}

static void
investigation_cb (SgSession *self, SgInvestigation *investigation, gboolean is_to_show)
{
  const GPtrArray *members = sg_investigation_get_members (investigation);

  close_earlier_members (self, sg_document_get_path (SG_DOCUMENT (investigation)));
  for (guint i = 0; i < members->len; i++)
    sg_workspace_add_document (self->workspace, members->pdata[i], SG_ORIGIN_FILE);

  sg_notes_add_guests (sg_workspace_get_notes (self->workspace),
                       sg_investigation_get_state (investigation), get_documents (self));
  if (is_to_show && get_window (self) != NULL)
    show_investigation (self, investigation);
}

static void
sg_session_finalize (GObject *object)
{
  SgSession *self = SG_SESSION (object);

  g_clear_pointer (&self->awaited, g_variant_unref);
  g_object_unref (self->linked_page);
  g_free (self->link_path);

  G_OBJECT_CLASS (sg_session_parent_class)->finalize (object);
}

static void
sg_session_class_init (SgSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_session_finalize;
}

static void
sg_session_init (SgSession *self)
{
  self->linked_page = g_signal_group_new (SG_TYPE_PAGE);
  g_signal_group_connect_data (self->linked_page, "graph-changed", G_CALLBACK (linked_graph_cb),
                               self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

SgSession *
sg_window_get_session (SgWindow *window)
{
  return g_object_get_data (G_OBJECT (sg_window_get_workspace (window)), "sg-session");
}

void
sg_session_install (SgWindow *window)
{
  SgWorkspace *workspace = sg_window_get_workspace (window);
  SgOpener *opener = sg_workspace_get_opener (workspace);
  SgSession *self;

  if (sg_window_get_session (window) != NULL)
    return;

  self = g_object_new (SG_TYPE_SESSION, NULL);
  self->workspace = workspace;
  g_object_set_data_full (G_OBJECT (workspace), "sg-session", self, g_object_unref);

  sg_connect (get_documents (self), "items-changed", documents_changed_cb, self);
  sg_connect (opener, "changed", opener_changed_cb, self);
  sg_connect (opener, "opened", opened_cb, self);
  sg_connect (opener, "investigation", investigation_cb, self);
}
