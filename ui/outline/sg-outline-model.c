#include "config.h"

#include "ui/outline/sg-outline-model.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define ENTRIES_PER_SLICE 3000
#define SLICE_INTERVAL_MS 30

/* Deeper groups are listed side by side, which also bounds the recursion over the tree. */
#define MAX_DEPTH 24

/* How far one document has been taken in. */
typedef struct
{
  SgOutlineModel *model;
  SgDocument *document;
  GList link;          /* in the queue of those behind, while it has data */
  SgOutlineItem *root; /* its own row or its run's; NULL until that is known */
  GPtrArray *items;    /* borrowed, by entry index */
  GHashTable *runs;    /* the rows in its own row, by id, once it is seen to hold several runs */
} Intake;

struct _SgOutlineModel
{
  GObject parent_instance;

  SgWorkspace *workspace;
  GHashTable *intake_by_document;
  GQueue behind; /* the intakes whose documents have changed */
  guint slice_id;

  GPtrArray *roots;
  GHashTable *file_by_name; /* the last root of each name */
  GHashTable *runs;
  guint n_runs_seen;
  char *filter;    /* folded; NULL for none */
  GPtrArray *rows; /* borrowed */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SgOutlineModel,
                               sg_outline_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint grown_signal;

static void
list_rows (SgOutlineModel *self, const GPtrArray *items, gboolean is_under_match, GPtrArray *rows)
{
  for (guint i = 0; i < items->len; i++)
    {
      SgOutlineItem *item = items->pdata[i];
      gboolean is_in_match = is_under_match || item->matches;

      if (self->filter != NULL && !is_in_match && !item->holds_match)
        continue;

      g_ptr_array_add (rows, item);
      if (item->children != NULL && item->is_expanded)
        list_rows (self, item->children, is_in_match, rows);
    }
}

/* Reports only what lies between the rows that stayed at either end. */
static void
update_rows (SgOutlineModel *self)
{
  g_autoptr (GPtrArray) before = self->rows;
  GPtrArray *after = g_ptr_array_sized_new (before->len);
  guint head = 0, tail = 0, shorter;

  list_rows (self, self->roots, FALSE, after);
  self->rows = after;

  shorter = MIN (before->len, after->len);
  while (head < shorter && before->pdata[head] == after->pdata[head])
    head++;
  while (head + tail < shorter &&
         before->pdata[before->len - 1 - tail] == after->pdata[after->len - 1 - tail])
    tail++;

  if (head + tail < MAX (before->len, after->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, before->len - head - tail,
                                after->len - head - tail);
}

static void
match (SgOutlineModel *self, SgOutlineItem *item)
{
  item->holds_match = FALSE;
  item->matches =
      self->filter != NULL && sg_filter_matches (self->filter, sg_outline_item_get_title (item));

  for (SgOutlineItem *above = item->parent; item->matches && above != NULL && !above->holds_match;
       above = above->parent)
    {
      above->holds_match = above->is_expanded = TRUE;
      sg_outline_item_changed (above);
    }

  for (guint i = 0; item->children != NULL && i < item->children->len; i++)
    match (self, item->children->pdata[i]);
}

static void
add_folder_to_title (SgOutlineItem *root)
{
  g_autofree char *folder = g_path_get_dirname (sg_document_get_path (root->document));
  g_autofree char *name = g_filename_display_basename (folder);

  g_free (root->title);
  root->title = g_strdup_printf ("%s/%s", name, sg_document_get_name (root->document));
  sg_outline_item_changed (root);
}

static gboolean
is_file (const SgOutlineItem *root)
{
  return root->document != NULL && sg_document_get_path (root->document) != NULL;
}

static void
tell_namesakes_apart (SgOutlineModel *self, SgOutlineItem *root)
{
  const char *name = sg_document_get_name (root->document);
  SgOutlineItem *other = g_hash_table_lookup (self->file_by_name, name);

  g_hash_table_replace (self->file_by_name, (char *) name, root);

  /* An earlier copy of the same file is about to be closed. */
  if (other != NULL &&
      (other->title != NULL || !g_str_equal (sg_document_get_path (other->document),
                                             sg_document_get_path (root->document))))
    {
      add_folder_to_title (other);
      add_folder_to_title (root);
    }
}

static SgOutlineItem *
find_root (SgOutlineModel *self, SgDocument *document, const char *run_id)
{
  gboolean is_live = sg_workspace_get_origin (self->workspace, document) == SG_ORIGIN_LIVE;
  const char *run = is_live ? run_id : NULL;
  SgOutlineItem *root = run != NULL ? g_hash_table_lookup (self->runs, run) : NULL;

  if (root != NULL)
    return root;

  root = sg_outline_item_new (NULL, run != NULL ? NULL : document, NULL);
  root->is_expanded = run != NULL || self->roots->len == 0;
  if (is_file (root))
    tell_namesakes_apart (self, root);
  g_ptr_array_add (self->roots, root);

  if (run != NULL)
    {
      /* Translators: the outline's heading for all that one JVM sent. They are numbered. */
      root->title = g_strdup_printf (_ ("Run %u"), ++self->n_runs_seen);
      g_hash_table_insert (self->runs, g_strdup (run), root);
    }

  match (self, root);

  return root;
}

static void
count_graphs (SgOutlineItem *item, int n_graphs)
{
  for (; item != NULL; item = item->parent)
    {
      item->n_graphs += n_graphs;
      sg_outline_item_changed (item);
    }
}

static void
move_under (SgOutlineItem *item, SgOutlineItem *parent)
{
  item->parent = parent;
  item->depth = parent->depth + 1;
  sg_outline_item_changed (item);

  for (guint i = 0; item->children != NULL && i < item->children->len; i++)
    move_under (item->children->pdata[i], item);
}

static SgOutlineItem *
add_run (SgOutlineModel *self, Intake *intake, const char *id)
{
  SgOutlineItem *run = sg_outline_item_new (intake->root, NULL, NULL);

  g_hash_table_insert (intake->runs, (gpointer) id, run);
  run->title = g_strdup_printf (_ ("Run %u"), g_hash_table_size (intake->runs));
  run->is_expanded = TRUE;
  match (self, run);
  return run;
}

/* Moves all that a file's row holds so far into a row for its first run. */
static void
divide_into_runs (SgOutlineModel *self, Intake *intake, const char *first_id)
{
  GPtrArray *earlier = intake->root->children;
  SgOutlineItem *run;

  intake->root->children = g_ptr_array_new_with_free_func (g_object_unref);
  intake->runs = g_hash_table_new (NULL, NULL);
  run = add_run (self, intake, first_id);
  run->n_graphs = intake->root->n_graphs;
  g_ptr_array_extend_and_steal (run->children, earlier);
  move_under (run, intake->root);
  match (self, run);
}

/* The row for an entry that is in no group. A saved dump can hold several runs. */
static SgOutlineItem *
find_run (SgOutlineModel *self, Intake *intake, const SgEntry *entry)
{
  SgDocument *document = intake->document;
  const char *first_id = sg_document_get_entry (document, 0)->run;
  const char *id = entry->run;
  SgOutlineItem *run;

  if (intake->root->document == NULL)
    return id != first_id && id != NULL ? find_root (self, document, id) : intake->root;
  if (intake->runs == NULL && id == first_id)
    return intake->root;

  if (intake->runs == NULL)
    divide_into_runs (self, intake, first_id);

  run = g_hash_table_lookup (intake->runs, id);
  return run != NULL ? run : add_run (self, intake, id);
}

/* Returns how many entries it took, at most @budget. */
static guint
take_in (SgOutlineModel *self, Intake *intake, guint budget)
{
  SgDocument *document = intake->document;
  guint first = intake->items->len;
  guint end = MIN (sg_document_get_n_entries (document), first + budget);
  SgOutlineItem *group = NULL;
  int n_uncounted = 0; /* in @group, whose rows would else be redone for each graph */

  /* A live stream's run is not known before its first entry. */
  if (intake->root == NULL &&
      (end > 0 || sg_document_get_state (document) == SG_DOCUMENT_STOPPED ||
       sg_workspace_get_origin (self->workspace, document) == SG_ORIGIN_FILE))
    intake->root = find_root (self, document, sg_document_get_run (document));

  for (guint i = first; i < end; i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);
      SgOutlineItem *parent, *item;

      /* Finding a run may move rows, whose counts must be right by then. */
      if (entry->parent == NULL)
        {
          count_graphs (group, n_uncounted);
          n_uncounted = 0;
        }

      parent = entry->parent != NULL ? intake->items->pdata[entry->parent->index]
                                     : find_run (self, intake, entry);
      item = sg_outline_item_new (parent->depth < MAX_DEPTH ? parent : parent->parent, document,
                                  entry);
      g_ptr_array_add (intake->items, item);
      match (self, item);
      if (item->parent != group)
        {
          count_graphs (group, n_uncounted);
          group = item->parent;
          n_uncounted = 0;
        }
      n_uncounted += !sg_entry_is_group (entry);
    }

  count_graphs (group, n_uncounted);

  /* Its state shows on its first row. */
  if (intake->root != NULL)
    sg_outline_item_changed (intake->root->document == NULL && end > 0 ? intake->items->pdata[0]
                                                                       : intake->root);

  return end - first;
}

static gboolean
slice_cb (gpointer user_data)
{
  SgOutlineModel *self = user_data;
  guint budget = ENTRIES_PER_SLICE;

  while (self->behind.length > 0 && budget > 0)
    {
      budget -= take_in (self, g_queue_peek_head (&self->behind), budget);
      if (budget > 0)
        g_queue_pop_head_link (&self->behind)->data = NULL;
    }

  if (self->behind.length == 0)
    self->slice_id = 0;

  update_rows (self);
  g_signal_emit (self, grown_signal, 0);

  return self->slice_id != 0;
}

static void
document_changed_cb (Intake *intake)
{
  SgOutlineModel *self = intake->model;

  if (intake->link.data != NULL)
    return;

  intake->link.data = intake;
  g_queue_push_tail_link (&self->behind, &intake->link);
  if (self->slice_id == 0)
    self->slice_id = g_timeout_add (SLICE_INTERVAL_MS, slice_cb, self);
}

static void
free_intake (gpointer data)
{
  Intake *intake = data;

  if (intake->link.data != NULL)
    g_queue_unlink (&intake->model->behind, &intake->link);

  g_signal_handlers_disconnect_by_data (intake->document, intake);
  g_object_unref (intake->document);
  g_ptr_array_unref (intake->items);
  g_clear_pointer (&intake->runs, g_hash_table_unref);
  g_free (intake);
}

/* Moves the rows of closed documents, and the runs that they leave empty, to @dropped. */
static void
sweep (SgOutlineModel *self, GPtrArray *items, GPtrArray *dropped)
{
  guint n_items = items->len;
  g_autofree gpointer *all = g_ptr_array_steal (items, NULL);

  for (guint i = 0; i < n_items; i++)
    {
      SgOutlineItem *item = all[i];
      gboolean is_kept;

      if (item->document == NULL)
        sweep (self, item->children, dropped);

      is_kept = item->document != NULL
                    ? g_hash_table_contains (self->intake_by_document, item->document)
                    : item->children->len > 0;
      if (!is_kept)
        count_graphs (item->parent, item->children != NULL ? -(int) item->n_graphs : -1);
      g_ptr_array_add (is_kept ? items : dropped, item);
    }
}

static gboolean
is_empty_run (gpointer id, gpointer run, gpointer user_data)
{
  return ((SgOutlineItem *) run)->children->len == 0;
}

static gboolean
drop_if_closed_cb (gpointer document, gpointer data, gpointer workspace)
{
  Intake *intake = data;

  /* A stream that has sent no entry yet has no row, and so keeps no run alive. */
  if (intake->items->len == 0 && intake->root != NULL && intake->root->document == NULL)
    intake->root = NULL;

  return !sg_workspace_has_document (workspace, document);
}

static void
drop_closed_documents (SgOutlineModel *self)
{
  g_autoptr (GPtrArray) dropped = g_ptr_array_new_with_free_func (g_object_unref);

  g_hash_table_foreach_remove (self->intake_by_document, drop_if_closed_cb, self->workspace);
  sweep (self, self->roots, dropped);
  g_hash_table_foreach_remove (self->runs, is_empty_run, NULL);

  g_hash_table_remove_all (self->file_by_name);
  for (guint i = 0; i < self->roots->len; i++)
    {
      SgOutlineItem *root = self->roots->pdata[i];

      if (is_file (root))
        g_hash_table_replace (self->file_by_name, (char *) sg_document_get_name (root->document),
                              root);
    }

  update_rows (self);
}

static void
add_document (SgOutlineModel *self, SgDocument *document)
{
  Intake *intake = g_new0 (Intake, 1);

  intake->model = self;
  intake->document = g_object_ref (document);
  intake->items = g_ptr_array_new ();
  g_hash_table_insert (self->intake_by_document, document, intake);

  /* Handlers that are tied to one object take ever longer to disconnect as their number grows. */
  g_signal_connect_swapped (document, "changed", G_CALLBACK (document_changed_cb), intake);
  document_changed_cb (intake);
}

static void
documents_changed_cb (SgOutlineModel *self,
                      guint position,
                      guint n_removed,
                      guint n_added,
                      GListModel *documents)
{
  for (guint i = position; i < position + n_added; i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

      if (!g_hash_table_contains (self->intake_by_document, document))
        add_document (self, document);
    }

  if (n_removed > 0)
    drop_closed_documents (self);
}

void
sg_outline_model_set_filter (SgOutlineModel *self, const char *text)
{
  g_autofree char *trimmed = sg_text_trim (text);

  g_free (self->filter);
  self->filter = trimmed[0] != '\0' ? g_utf8_casefold (trimmed, -1) : NULL;

  for (guint i = 0; i < self->roots->len; i++)
    match (self, self->roots->pdata[i]);
  update_rows (self);
}

void
sg_outline_model_set_expanded (SgOutlineModel *self, SgOutlineItem *item, gboolean expanded)
{
  item->is_expanded = expanded;
  sg_outline_item_changed (item);
  update_rows (self);
}

SgOutlineItem *
sg_outline_model_find_item (SgOutlineModel *self, SgDocument *document, const SgEntry *entry)
{
  const Intake *intake = g_hash_table_lookup (self->intake_by_document, document);

  return intake != NULL && entry->index < intake->items->len ? intake->items->pdata[entry->index]
                                                             : NULL;
}

guint
sg_outline_model_uncover (SgOutlineModel *self, SgOutlineItem *item)
{
  guint position;

  for (SgOutlineItem *above = item->parent; above != NULL; above = above->parent)
    if (!above->is_expanded)
      sg_outline_model_set_expanded (self, above, TRUE);

  return g_ptr_array_find (self->rows, item, &position) ? position : SG_NONE;
}

static GType
get_item_type (GListModel *model)
{
  return SG_TYPE_OUTLINE_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return SG_OUTLINE_MODEL (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  const GPtrArray *rows = SG_OUTLINE_MODEL (model)->rows;

  return position < rows->len ? g_object_ref (rows->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
sg_outline_model_finalize (GObject *object)
{
  SgOutlineModel *self = SG_OUTLINE_MODEL (object);

  g_clear_handle_id (&self->slice_id, g_source_remove);
  g_object_unref (self->workspace);
  g_hash_table_unref (self->file_by_name);
  g_hash_table_unref (self->intake_by_document);
  g_ptr_array_unref (self->roots);
  g_hash_table_unref (self->runs);
  g_ptr_array_unref (self->rows);
  g_free (self->filter);

  G_OBJECT_CLASS (sg_outline_model_parent_class)->finalize (object);
}

static void
sg_outline_model_class_init (SgOutlineModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_outline_model_finalize;

  grown_signal = g_signal_new ("grown", SG_TYPE_OUTLINE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
sg_outline_model_init (SgOutlineModel *self)
{
  self->intake_by_document = g_hash_table_new_full (NULL, NULL, NULL, free_intake);
  self->file_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->roots = g_ptr_array_new_with_free_func (g_object_unref);
  self->runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->rows = g_ptr_array_new ();
}

static void
notes_changed_cb (SgOutlineModel *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (((SgOutlineItem *) self->rows->pdata[i])->entry == NULL)
      sg_outline_item_changed (self->rows->pdata[i]);
}

SgOutlineModel *
sg_outline_model_new (SgWorkspace *workspace)
{
  SgOutlineModel *self = g_object_new (SG_TYPE_OUTLINE_MODEL, NULL);
  GListModel *documents = sg_workspace_get_documents (workspace);

  self->workspace = g_object_ref (workspace);
  sg_connect (workspace, "notes-changed", notes_changed_cb, self);
  sg_connect (documents, "items-changed", documents_changed_cb, self);
  documents_changed_cb (self, 0, 0, g_list_model_get_n_items (documents), documents);

  return self;
}
