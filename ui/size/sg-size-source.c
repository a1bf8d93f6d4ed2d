#include "config.h"

#include "ui/size/sg-size-source.h"

#include <glib/gi18n.h>

#include "ui/common/sg-job.h"
#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/size/sg-sizer.h"
#include "ui/source/sg-source-loader.h"

/* How many of the largest rows are tried for a file that the folder has. */
#define N_TRIED_ROWS 200

typedef struct
{
  SgSizes *sizes;
  SgSourceFolder *folder;
  guint row; /* one of the file's, or SG_NONE for any */
  GPtrArray *lines;
  guint *row_of_line; /* from 0 */
} File;

struct _SgSizeSource
{
  SgPageWidget parent_instance;

  SgWalkList *list;
  GCancellable *job;
  File file;
};

G_DEFINE_FINAL_TYPE (SgSizeSource, sg_size_source, SG_TYPE_PAGE_WIDGET)

static SgSizer *
get_sizer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SIZER);
}

static void
clear_file (File *file)
{
  g_clear_pointer (&file->sizes, sg_sizes_unref);
  g_clear_pointer (&file->folder, sg_source_folder_unref);
  g_clear_pointer (&file->lines, g_ptr_array_unref);
  g_clear_pointer (&file->row_of_line, g_free);
}

static void
free_file (gpointer file)
{
  clear_file (file);
  g_free (file);
}

static GPtrArray *
read_lines (File *file)
{
  const SgSizeRow *row = &file->sizes->rows[file->row];

  return sg_source_folder_read_lines (file->folder, row->frame, row->location);
}

static void
read_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  File *file = data;
  const SgSizes *sizes = file->sizes;

  if (file->row != SG_NONE)
    file->lines = read_lines (file);
  else
    for (guint i = 0; i < MIN (sizes->n_rows, N_TRIED_ROWS) && file->lines == NULL; i++)
      {
        file->row = i;
        file->lines = read_lines (file);
      }

  if (file->lines == NULL)
    return;

  file->row_of_line = g_new (guint, file->lines->len);
  for (guint i = 0; i < file->lines->len; i++)
    file->row_of_line[i] = SG_NONE;

  for (guint i = 0; i < sizes->n_rows; i++)
    if (sg_size_row_shares_file (&sizes->rows[i], &sizes->rows[file->row]) &&
        (guint) sizes->rows[i].location->line <= file->lines->len)
      file->row_of_line[sizes->rows[i].location->line - 1] = i;
}

static SgWalkRow
describe_line_cb (gpointer owner, guint line)
{
  const File *file = &SG_SIZE_SOURCE (owner)->file;
  guint index = file->row_of_line[line];
  SgWalkRow row = {
    .is_result = TRUE,
    .sign_style = "accent",
    .text = g_strdup_printf ("%4u  %s", line + 1, (char *) file->lines->pdata[line]),
  };

  if (index != SG_NONE)
    {
      gboolean is_growth = file->sizes->baseline != NULL;
      const SgSizeRow *counted = &file->sizes->rows[index];

      row.detail = sg_size_to_text ((is_growth ? counted->growth : counted->size).total, is_growth);
    }

  return row;
}

static void
show_line (SgSizeSource *self, guint row)
{
  guint line = self->file.sizes->rows[row].location->line;

  if (line > self->file.lines->len)
    return;

  if (row == sg_sizer_get_row (get_sizer (self)))
    sg_walk_list_select (self->list, line - 1);
  else
    sg_walk_list_scroll_to (self->list, line - 1);
}

static void
show_file (SgSizeSource *self, File *file)
{
  sg_walk_list_resize (self->list, 0, 0);
  clear_file (&self->file);
  gtk_widget_set_visible (GTK_WIDGET (self), file != NULL && file->lines != NULL);
  if (file == NULL || file->lines == NULL)
    return;

  self->file = *file;
  *file = (File){ NULL };
  sg_walk_list_resize (self->list, 0, self->file.lines->len);
  show_line (self, self->file.row);
}

static void
finish_reading (gpointer owner, gpointer data, const GError *error)
{
  show_file (owner, data);
}

static void
update (SgSizeSource *self)
{
  static const SgJobType type = { read_worker, finish_reading, free_file };
  SgSizes *sizes = sg_sizer_get_sizes (get_sizer (self));
  SgSourceFolder *folder =
      sg_source_loader_get_folder (sg_page_widget_get_tool (self, SG_TYPE_SOURCE_LOADER));
  guint row = sg_sizer_get_row (get_sizer (self));
  gboolean is_current = sizes == self->file.sizes && folder == self->file.folder;

  sg_job_cancel (&self->job);
  if (sizes == NULL || sizes->options.by != SG_SIZE_BY_LINE)
    {
      show_file (self, NULL);
      return;
    }

  if (row != SG_NONE && sizes->rows[row].location == NULL)
    row = SG_NONE;

  if (is_current && row == SG_NONE)
    return;

  if (is_current && sg_size_row_shares_file (&sizes->rows[row], &sizes->rows[self->file.row]))
    show_line (self, row);
  else
    sg_job_start (&self->job, &type, self,
                  g_memdup2 (&(File){ sg_sizes_ref (sizes),
                                      folder != NULL ? sg_source_folder_ref (folder) : NULL, row },
                             sizeof (File)));
}

static void
chosen_cb (SgSizeSource *self, guint line)
{
  if (self->file.sizes == sg_sizer_get_sizes (get_sizer (self)) && self->file.sizes != NULL &&
      self->file.row_of_line[line] != SG_NONE)
    sg_sizer_choose_row (get_sizer (self), self->file.row_of_line[line]);
}

static void
sg_size_source_dispose (GObject *object)
{
  sg_job_cancel (&SG_SIZE_SOURCE (object)->job);

  G_OBJECT_CLASS (sg_size_source_parent_class)->dispose (object);
}

static void
sg_size_source_finalize (GObject *object)
{
  clear_file (&SG_SIZE_SOURCE (object)->file);

  G_OBJECT_CLASS (sg_size_source_parent_class)->finalize (object);
}

static void
sg_size_source_page_changed (SgPageWidget *widget)
{
  update (SG_SIZE_SOURCE (widget));
}

static void
sg_size_source_class_init (SgSizeSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_size_source_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_size_source_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_size_source_page_changed;
}

static void
sg_size_source_init (SgSizeSource *self)
{
  self->list = g_object_new (SG_TYPE_WALK_LIST, "hexpand", TRUE, NULL);
  sg_walk_list_set_source (self->list, describe_line_cb, self);
  sg_walk_list_set_label (self->list, _ ("Source lines and their sizes"));
  gtk_widget_add_css_class (GTK_WIDGET (self), "size-source");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));

  sg_connect (self->list, "chosen", chosen_cb, self);
  sg_connect_page (self, SG_TYPE_SIZER, "row-changed", update, self);
  sg_connect_page (self, SG_TYPE_SOURCE_LOADER, "changed", update, self);
}
