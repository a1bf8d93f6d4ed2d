#include "config.h"

#include "ui/source/sg-source-line.h"

#include "model/source/sg-frame.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"

typedef struct
{
  SgSourceFolder *folder;
  SgGraph *graph;
  const SgSourcePosition *frame;
  char *text;
} Reading;

struct _SgSourceLine
{
  AdwBin parent_instance;

  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (SgSourceLine, sg_source_line, ADW_TYPE_BIN)

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  g_clear_pointer (&reading->folder, sg_source_folder_unref);
  sg_graph_unref (reading->graph);
  g_free (reading->text);
  g_free (reading);
}

static void
read_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;

  reading->text = sg_source_folder_read_line (reading->folder, reading->frame);
}

static void
finish_reading (gpointer owner, gpointer data, const GError *error)
{
  Reading *reading = data;

  if (reading->text != NULL)
    gtk_label_set_text (GTK_LABEL (adw_bin_get_child (owner)), reading->text);
  gtk_widget_set_visible (owner, reading->text != NULL);
}

void
sg_source_line_show (SgSourceLine *self,
                     SgSourceFolder *folder,
                     SgGraph *graph,
                     const SgSourcePosition *frame)
{
  static const SgJobType type = { read_worker, finish_reading, free_reading };

  g_return_if_fail (SG_IS_SOURCE_LINE (self));

  sg_job_cancel (&self->job);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (frame != NULL && sg_source_folder_may_read (folder, sg_frame_get_location (frame)))
    sg_job_start (&self->job, &type, self,
                  g_memdup2 (&(Reading){ folder != NULL ? sg_source_folder_ref (folder) : NULL,
                                         sg_graph_ref (graph), frame },
                             sizeof (Reading)));
}

SgSourceLine *
sg_source_line_new (void)
{
  GtkWidget *label = sg_label_new_wrapping (NULL, "monospace");

  return g_object_new (SG_TYPE_SOURCE_LINE, "child", label, "hexpand", TRUE, NULL);
}

static void
sg_source_line_dispose (GObject *object)
{
  SgSourceLine *self = SG_SOURCE_LINE (object);

  sg_job_cancel (&self->job);

  G_OBJECT_CLASS (sg_source_line_parent_class)->dispose (object);
}

static void
sg_source_line_class_init (SgSourceLineClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_source_line_dispose;
}

static void
sg_source_line_init (SgSourceLine *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "source-line");
}
