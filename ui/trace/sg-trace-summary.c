#include "config.h"

#include "ui/trace/sg-trace-summary.h"

#include <glib/gi18n.h>

#include "codec/markv/sg-markv-explain.h"
#include "codec/spirv/sg-spirv-text.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/trace/sg-trace-style.h"

#define MAX_OPCODES 30
#define BAR_WIDTH 60
#define BAR_HEIGHT 12

/* One bar, divided by kind of field. */
typedef struct
{
  guint key; /* a role or an opcode */
  guint count;
  guint64 total;
  guint64 parts[SG_MARKV_N_ROLES];
  guint64 scale; /* the total of the longest bar */
} Bar;

typedef struct
{
  SgMarkvTrace *trace;
  GArray *roles; /* of Bar, the longest first */
  GArray *opcodes;
} Tally;

struct _SgTraceSummary
{
  AdwBin parent_instance;

  GtkGrid *roles;
  GtkGrid *opcodes;

  GCancellable *tallying;
};

G_DEFINE_FINAL_TYPE (SgTraceSummary, sg_trace_summary, ADW_TYPE_BIN)

static Bar *
get_bar (GArray *bars, guint key)
{
  if (key >= bars->len)
    g_array_set_size (bars, key + 1);

  g_array_index (bars, Bar, key).key = key;
  return &g_array_index (bars, Bar, key);
}

static void
add_bits (Bar *bar, SgMarkvRole role, guint64 n_bits)
{
  bar->parts[role] += n_bits;
  bar->total += n_bits;
}

static int
compare_bars (gconstpointer a, gconstpointer b)
{
  const Bar *one = a;
  const Bar *other = b;

  return one->total > other->total ? -1 : one->total < other->total;
}

/* Sorts the bars, drops the empty ones, and folds those beyond the limit into one. */
static void
rank_bars (GArray *bars)
{
  g_array_sort (bars, compare_bars);
  while (bars->len > 0 && g_array_index (bars, Bar, bars->len - 1).total == 0)
    g_array_set_size (bars, bars->len - 1);

  for (; bars->len > MAX_OPCODES; g_array_set_size (bars, bars->len - 1))
    {
      Bar *last = &g_array_index (bars, Bar, bars->len - 1);

      last[-1].key = SG_NONE;
      last[-1].count += last->count;
      for (guint role = 0; role < SG_MARKV_N_ROLES; role++)
        add_bits (last - 1, role, last->parts[role]);
    }
}

static void
tally_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Tally *tally = data;

  for (guint i = 0; i < sg_spirv_module_get_length (tally->trace->module); i++)
    {
      SgMarkvRow row = sg_markv_trace_get_row (tally->trace, i);
      Bar *opcode = get_bar (tally->opcodes, sg_spirv_opcode (row.words));

      opcode->count++;
      for (const SgMarkvStep *step = row.steps; step < row.steps + row.n_steps; step++)
        {
          Bar *role = get_bar (tally->roles, step->role);

          role->count++;
          add_bits (role, step->role, sg_markv_step_count_bits (step));
          add_bits (opcode, step->role, sg_markv_step_count_bits (step));
        }
    }

  rank_bars (tally->roles);
  rank_bars (tally->opcodes);
}

static void
free_tally (gpointer data)
{
  Tally *tally = data;

  sg_markv_trace_unref (tally->trace);
  g_array_unref (tally->roles);
  g_array_unref (tally->opcodes);
  g_free (tally);
}

static void
draw_bar_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Bar *bar = data;
  guint64 end = bar->total;

  /* From the right, each part over the last, so that no seams show. */
  for (guint role = SG_MARKV_N_ROLES; role-- > 0; end -= bar->parts[role])
    if (bar->parts[role] > 0)
      {
        sg_color_use (sg_trace_get_role_hue (role), cr);
        cairo_rectangle (cr, 0, 0, MAX (1, end * width / bar->scale), height);
        cairo_fill (cr);
      }
}

static GtkWidget *
new_bar (const Bar *bar)
{
  GtkWidget *area = g_object_new (
      GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "content-width",
      BAR_WIDTH, "content-height", BAR_HEIGHT, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_bar_cb,
                                  g_memdup2 (bar, sizeof *bar), g_free);
  return area;
}

G_GNUC_PRINTF (1, 2)
static GtkWidget *
new_figure (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "css-classes",
                       (const char *[]){ "numeric", NULL }, NULL);
}

static void
clear_chart (GtkGrid *chart)
{
  while (gtk_grid_get_child_at (chart, 0, 0) != NULL)
    gtk_grid_remove_row (chart, 0);
}

static void
fill_chart (GtkGrid *chart, GArray *bars, gboolean is_of_roles)
{
  g_autoptr (GString) name = g_string_new (NULL);
  guint64 total = 0;
  guint64 scale = 0;

  for (guint i = 0; i < bars->len; i++)
    {
      total += g_array_index (bars, Bar, i).total;
      scale = MAX (scale, g_array_index (bars, Bar, i).total);
    }

  clear_chart (chart);
  for (guint i = 0; i < bars->len; i++)
    {
      Bar *bar = &g_array_index (bars, Bar, i);
      /* Translators: how often something occurs, and its average cost. */
      g_autofree char *tooltip =
          g_strdup_printf (_ ("%u × %.1f bits"), bar->count, (double) bar->total / bar->count);
      GtkWidget *cells[4];

      if (is_of_roles || bar->key == SG_NONE)
        g_string_assign (name, is_of_roles ? sg_markv_role_get_label (bar->key) : _ ("Others"));
      else
        sg_spirv_append_opcode (bar->key, g_string_truncate (name, 0));

      bar->scale = scale;
      cells[0] = sg_label_new_ellipsized (name->str, NULL);
      cells[1] = new_bar (bar);
      cells[2] = new_figure ("%'" G_GUINT64_FORMAT, bar->total);
      /* Translators: a percentage. */
      cells[3] = new_figure (_ ("%.0f %%"), 100.0 * bar->total / total);
      gtk_widget_set_hexpand (cells[0], FALSE);
      gtk_widget_add_css_class (cells[3], "dim-label");
      for (guint k = 0; k < G_N_ELEMENTS (cells); k++)
        {
          gtk_widget_set_tooltip_text (cells[k], tooltip);
          gtk_grid_attach (chart, cells[k], k, i, 1, 1);
        }
    }
}

static void
tallied_cb (gpointer owner, gpointer data, const GError *error)
{
  SgTraceSummary *self = owner;
  Tally *tally = data;

  fill_chart (self->roles, tally->roles, TRUE);
  fill_chart (self->opcodes, tally->opcodes, FALSE);
}

void
sg_trace_summary_set_trace (SgTraceSummary *self, SgMarkvTrace *trace)
{
  static const SgJobType job = { tally_worker, tallied_cb, free_tally };
  Tally *tally;

  g_return_if_fail (SG_IS_TRACE_SUMMARY (self));

  if (trace == NULL)
    {
      sg_job_cancel (&self->tallying);
      clear_chart (self->roles);
      clear_chart (self->opcodes);
      return;
    }

  tally = g_new (Tally, 1);
  *tally = (Tally){ sg_markv_trace_ref (trace), g_array_new (FALSE, TRUE, sizeof (Bar)),
                    g_array_new (FALSE, TRUE, sizeof (Bar)) };
  sg_job_start (&self->tallying, &job, self, tally);
}

static void
sg_trace_summary_dispose (GObject *object)
{
  sg_job_cancel (&SG_TRACE_SUMMARY (object)->tallying);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_TRACE_SUMMARY);

  G_OBJECT_CLASS (sg_trace_summary_parent_class)->dispose (object);
}

static void
sg_trace_summary_class_init (SgTraceSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_trace_summary_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("trace/sg-trace-summary.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgTraceSummary, roles);
  gtk_widget_class_bind_template_child (widget_class, SgTraceSummary, opcodes);
}

static void
sg_trace_summary_init (SgTraceSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
