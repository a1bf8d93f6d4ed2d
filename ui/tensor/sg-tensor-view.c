#include "config.h"

#include "ui/tensor/sg-tensor-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-text.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/tensor/sg-heat-map.h"
#include "ui/tensor/sg-histogram.h"
#include "ui/tensor/sg-reflow.h"
#include "ui/tensor/sg-tensor-style.h"
#include "ui/tensor/sg-value-table.h"
#include "ui/window/sg-saver.h"
#include "ui/window/sg-window.h"
#include "util/sg-text.h"

#define MAX_MESSAGE_CHARS 400

/* So many are measured before anyone can misread the old figures, which saves a flicker. */
#define MAX_QUICK_ELEMENTS (1 << 20)

typedef struct
{
  SgTensor *tensor;
  SgTensorStatistics statistics;
  gint64 first_nan; /* if there is one */
} Measured;

typedef struct
{
  GObject *source;
  Measured measured;
} Work;

struct _SgTensorView
{
  GtkBox parent_instance;

  GObject *source; /* a tensor or a stored one */
  char *name;
  GCancellable *job;
  Measured shown;
  SgSlice slice;

  GtkLabel *message;
  GtkWidget *content;
  GtkLabel *type_label;
  GtkLabel *scalar;
  GtkWidget *figures;
  GtkLabel *minimum;
  GtkLabel *maximum;
  GtkLabel *mean;
  GtkLabel *n_nans;
  GtkLabel *n_infinities;
  SgHistogram *histogram;
  GtkWidget *elements;
  GtkWidget *slice_box;
  GtkEditable *slice_entry;
  GtkWidget *nan_button;
  GtkToggleButton *table_button;
  SgHeatMap *heat_map;
  SgValueTable *table;
};

G_DEFINE_FINAL_TYPE (SgTensorView, sg_tensor_view, GTK_TYPE_BOX)

static void
show_slice (SgTensorView *self)
{
  SgGrid grid = sg_slice_get_grid (&self->slice);
  SgSlice before = self->slice;
  SgSlice after = self->slice;

  sg_heat_map_show (self->heat_map, self->shown.tensor, grid, &self->shown.statistics);
  sg_value_table_show (self->table, self->shown.tensor, grid, &self->shown.statistics);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tensor.previous-slice",
                                 sg_slice_step (&before, FALSE));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tensor.next-slice",
                                 sg_slice_step (&after, TRUE));
}

static void
slice_changed_cb (SgTensorView *self)
{
  if (self->shown.tensor == NULL ||
      !sg_slice_parse (&self->slice, gtk_editable_get_text (self->slice_entry)))
    {
      gtk_widget_add_css_class (GTK_WIDGET (self->slice_entry), "error");
      return;
    }

  gtk_widget_remove_css_class (GTK_WIDGET (self->slice_entry), "error");
  show_slice (self);
}

static void
choose_slice (SgTensorView *self)
{
  g_autofree char *text = sg_slice_to_text (&self->slice);

  g_signal_handlers_block_by_func (self->slice_entry, slice_changed_cb, self);
  gtk_editable_set_text (self->slice_entry, text);
  g_signal_handlers_unblock_by_func (self->slice_entry, slice_changed_cb, self);
  slice_changed_cb (self);
}

static void
step_slice_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SgTensorView *self = SG_TENSOR_VIEW (widget);

  sg_slice_step (&self->slice, g_str_equal (name, "tensor.next-slice"));
  choose_slice (self);
}

static void
first_nan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SgTensorView *self = SG_TENSOR_VIEW (widget);
  const SgShape *shape = &self->slice.shape;
  gint64 rest = self->shown.first_nan;

  for (guint axis = shape->rank; axis-- > 0; rest /= shape->dims[axis])
    if (self->slice.indexes[axis] != SG_SLICE_ALL)
      self->slice.indexes[axis] = rest % shape->dims[axis];

  choose_slice (self);
  gtk_toggle_button_set_active (self->table_button, TRUE);
  sg_value_table_reveal (self->table, self->shown.first_nan);
}

/* Takes @text. */
static void
set_label (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static void
show_type (SgTensorView *self, SgElementType type, const SgShape *shape)
{
  g_autofree char *text = sg_tensor_type_to_text (type, shape);
  GString *label = g_string_new (text);

  /* Lets a long one wrap before the shape. */
  g_string_replace (label, "[", "\u200b[", 1);
  set_label (self->type_label, g_string_free (label, FALSE));
}

static void
show_extreme (GtkLabel *label, const SgTensor *tensor, gint64 index)
{
  g_autofree char *exact = index >= 0 ? sg_tensor_element_to_text (tensor, index) : NULL;

  set_label (label, index >= 0 ? sg_format_brief_element (tensor, index) : g_strdup ("NaN"));
  sg_widget_set_tooltip (GTK_WIDGET (label), exact);
}

static void
show_count (GtkLabel *label, gint64 count)
{
  set_label (label, g_strdup_printf ("%'lld", (long long) count));
  if (count > 0)
    gtk_widget_add_css_class (GTK_WIDGET (label), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (label), "error");
}

static void
show_figures (SgTensorView *self)
{
  const SgTensorStatistics *statistics = &self->shown.statistics;

  show_extreme (self->minimum, self->shown.tensor, statistics->minimum_index);
  show_extreme (self->maximum, self->shown.tensor, statistics->maximum_index);
  set_label (self->mean, sg_format_brief_number (statistics->mean));
  show_count (self->n_nans, statistics->n_nans);
  show_count (self->n_infinities, statistics->n_infinities);
  gtk_widget_set_visible (GTK_WIDGET (self->n_infinities), statistics->n_infinities > 0);
  gtk_widget_set_visible (self->nan_button, statistics->n_nans > 0);
  sg_histogram_set_statistics (self->histogram, statistics);
}

static void
forget_shown (SgTensorView *self)
{
  g_clear_object (&self->shown.tensor);
  sg_heat_map_clear (self->heat_map);
  sg_value_table_clear (self->table);
}

static void
show_message (SgTensorView *self, const char *text)
{
  forget_shown (self);
  set_label (self->message, sg_text_to_line (text, MAX_MESSAGE_CHARS));
  gtk_widget_set_visible (GTK_WIDGET (self->message), TRUE);
  gtk_widget_set_visible (self->content, FALSE);
}

static void
show_measured (SgTensorView *self, const Measured *measured)
{
  const SgTensor *tensor = measured->tensor;
  gboolean has_many = tensor->n_elements > 1;
  SgElementType type = SG_IS_STORED_TENSOR (self->source)
                           ? sg_stored_tensor_get_element_type (SG_STORED_TENSOR (self->source))
                           : tensor->type;

  forget_shown (self);
  self->shown =
      (Measured){ g_object_ref (measured->tensor), measured->statistics, measured->first_nan };

  show_type (self, type, &tensor->shape);
  set_label (self->scalar, sg_tensor_elements_to_text (tensor, 1));
  gtk_widget_set_visible (GTK_WIDGET (self->message), FALSE);
  gtk_widget_set_visible (self->content, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->scalar), !has_many);
  gtk_widget_set_visible (self->figures, has_many);
  gtk_widget_set_visible (self->elements, has_many);
  if (!has_many)
    return;

  /* From one layer to the next, the same slice is the one to compare. */
  if (!sg_shape_equal (&self->slice.shape, &tensor->shape))
    sg_slice_init (&self->slice, &tensor->shape);

  gtk_widget_set_visible (self->slice_box, tensor->shape.rank > 1);
  show_figures (self);
  choose_slice (self);
}

static void
free_work (gpointer data)
{
  Work *work = data;

  g_object_unref (work->source);
  g_clear_object (&work->measured.tensor);
  g_free (work);
}

static void
measure_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;
  gpointer source = work->source;
  Measured *measured = &work->measured;

  measured->tensor =
      SG_IS_TENSOR (source) ? g_object_ref (source) : sg_stored_tensor_load_widened (source, error);
  if (measured->tensor == NULL)
    return;

  sg_tensor_measure (measured->tensor, &measured->statistics);
  while (measured->statistics.n_nans > 0 &&
         !isnan (sg_tensor_get_double (measured->tensor, measured->first_nan)))
    measured->first_nan++;
}

static void
finish_measuring (gpointer owner, gpointer data, const GError *error)
{
  if (error != NULL)
    show_message (owner, error->message);
  else
    show_measured (owner, &((Work *) data)->measured);
}

/* Says whether the source is another one. */
static gboolean
set_source (SgTensorView *self, gpointer source, const char *name)
{
  static const SgJobType type = { measure_worker, finish_measuring, free_work };

  g_free (self->name);
  self->name = g_strdup (name);
  if (!g_set_object (&self->source, source))
    return FALSE;

  sg_job_cancel (&self->job);
  if (source == NULL)
    {
      show_message (self, "");
      return FALSE;
    }

  sg_job_start (&self->job, &type, self,
                g_memdup2 (&(Work){ g_object_ref (source) }, sizeof (Work)));
  return TRUE;
}

void
sg_tensor_view_set_tensor (SgTensorView *self, SgTensor *tensor, const char *name)
{
  if (set_source (self, tensor, name) && tensor->n_elements > MAX_QUICK_ELEMENTS)
    show_message (self, _ ("Reading…"));
}

void
sg_tensor_view_set_stored (SgTensorView *self, SgStoredTensor *stored, const char *name)
{
  if (set_source (self, stored, name))
    show_message (self, _ ("Reading…"));
}

SgTensor *
sg_tensor_view_get_tensor (SgTensorView *self)
{
  return self->shown.tensor;
}

static gboolean
save_worker (gpointer tensor, const char *path, GCancellable *cancellable, GError **error)
{
  return sg_npy_save (tensor, path, error);
}

void
sg_tensor_view_save (SgTensorView *self, const char *path)
{
  static const SgSaveType type = { save_worker, NULL, g_object_unref };
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (self->shown.tensor != NULL && SG_IS_WINDOW (window))
    sg_saver_start (SG_WINDOW (window), &type, path, g_object_ref (self->shown.tensor));
}

static void
destination_chosen_cb (gpointer self, const char *const *paths)
{
  sg_tensor_view_save (self, paths[0]);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SgTensorView *self = SG_TENSOR_VIEW (widget);
  GtkFileChooser *chooser =
      sg_file_chooser_new (widget, _ ("Save Tensor"), GTK_FILE_CHOOSER_ACTION_SAVE);
  g_autofree char *file_name =
      sg_file_name_from_title (self->name != NULL ? self->name : "tensor", "npy");

  gtk_file_chooser_set_current_name (chooser, file_name);
  sg_file_chooser_add_filter (chooser, _ ("NumPy arrays"), "*.npy");
  sg_file_chooser_run (chooser, destination_chosen_cb, self);
}

static void
sg_tensor_view_dispose (GObject *object)
{
  SgTensorView *self = SG_TENSOR_VIEW (object);

  sg_job_cancel (&self->job);
  g_clear_object (&self->source);
  g_clear_object (&self->shown.tensor);
  g_clear_pointer (&self->name, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_TENSOR_VIEW);

  G_OBJECT_CLASS (sg_tensor_view_parent_class)->dispose (object);
}

static void
sg_tensor_view_class_init (SgTensorViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_tensor_view_dispose;

  gtk_widget_class_install_action (widget_class, "tensor.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "tensor.first-nan", NULL, first_nan_action);
  gtk_widget_class_install_action (widget_class, "tensor.previous-slice", NULL, step_slice_action);
  gtk_widget_class_install_action (widget_class, "tensor.next-slice", NULL, step_slice_action);

  g_type_ensure (SG_TYPE_HEAT_MAP);
  g_type_ensure (SG_TYPE_HISTOGRAM);
  g_type_ensure (SG_TYPE_REFLOW);
  g_type_ensure (SG_TYPE_VALUE_TABLE);
  gtk_widget_class_set_css_name (widget_class, "tensorview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("tensor/sg-tensor-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, message);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, content);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, type_label);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, scalar);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, figures);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, minimum);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, maximum);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, mean);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, n_nans);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, n_infinities);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, histogram);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, elements);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, slice_box);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, slice_entry);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, nan_button);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, table_button);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, heat_map);
  gtk_widget_class_bind_template_child (widget_class, SgTensorView, table);
}

static void
sg_tensor_view_init (SgTensorView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sg_connect (self->slice_entry, "changed", slice_changed_cb, self);
}

GtkWidget *
sg_tensor_view_new (void)
{
  return g_object_new (SG_TYPE_TENSOR_VIEW, NULL);
}
