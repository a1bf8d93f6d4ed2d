#include "config.h"

#include "ui/trace/sg-trace-section.h"

#include <glib/gi18n.h>

#include "codec/markv/sg-markv-explain.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/inspector/sg-section.h"
#include "ui/trace/sg-trace-style.h"
#include "ui/trace/sg-tracer.h"
#include "util/sg-text.h"

#define MAX_CHARS 300
#define MAX_WORDS 24

typedef struct
{
  SgMarkvTrace *trace;
  guint index;
  GArray *operands;
} Subject;

struct _SgTraceSection
{
  SgPageWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (SgTraceSection, sg_trace_section, SG_TYPE_PAGE_WIDGET)

static void
free_subject (gpointer subject)
{
  sg_markv_trace_unref (((Subject *) subject)->trace);
  g_array_unref (((Subject *) subject)->operands);
  g_free (subject);
}

static GtkWidget *
add_line (GtkWidget *box, const char *text, const char *css_class)
{
  GtkWidget *label = sg_label_new_wrapping (text, css_class);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static GtkWidget *
add_disassembly (GtkWidget *box, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_CHARS);
  GtkWidget *label = add_line (box, line, "monospace");

  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  return label;
}

static void
add_instruction (GtkWidget *box, const Subject *subject, const guint32 *words)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) raw = g_string_new (NULL);

  sg_markv_trace_append_named_text (subject->trace, subject->index, text);
  sg_markv_trace_append_text (subject->trace, subject->index, raw);
  add_disassembly (box, text->str);
  if (!g_string_equal (text, raw))
    gtk_widget_add_css_class (add_disassembly (box, raw->str), "dim-label");

  if (subject->trace->is_doubtful)
    add_line (box, _ ("Doubtful: the file is damaged, and no check vouches for this row."),
              "warning");

  if (words == NULL)
    return;

  sg_trace_append_words (words, MAX_WORDS, g_string_truncate (text, 0));
  gtk_widget_set_css_classes (add_line (box, text->str, NULL),
                              (const char *[]){ "monospace", "dim-label", "caption", NULL });
}

static void
add_field (GtkWidget *box, const Subject *subject, const SgMarkvStep *step)
{
  const SgMarkvTrace *trace = subject->trace;
  g_autofree char *bits = sg_trace_format_bits (trace, step, 1, G_MAXUINT);
  g_autofree char *role = g_markup_escape_text (sg_markv_role_get_label (step->role), -1);
  g_autofree char *heading = g_strdup_printf ("<b>%s</b>  <tt>%s</tt>", role, bits);
  g_autoptr (GString) explanation = g_string_new (NULL);

  gtk_label_set_markup (GTK_LABEL (add_line (box, NULL, NULL)), heading);
  sg_markv_introduce (&g_array_index (subject->operands, SgMarkvOperand, step->operand),
                      explanation);
  sg_markv_explain (step, trace->model, explanation);
  add_line (box, explanation->str, "caption");
}

static GtkWidget *
make_row (guint position, gpointer data)
{
  const Subject *subject = data;
  SgMarkvRow row = sg_markv_trace_get_row (subject->trace, subject->index);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);

  g_object_set (box, "margin-start", 6, "margin-end", 6, "margin-bottom", 4, NULL);
  if (position == 0)
    add_instruction (box, subject, row.words);
  else
    add_field (box, subject, &row.steps[position - 1]);

  return box;
}

static void
update (SgPageWidget *self)
{
  SgSection *section = SG_SECTION (gtk_widget_get_first_child (GTK_WIDGET (self)));
  SgTracer *tracer = sg_page_widget_get_tool (self, SG_TYPE_TRACER);
  guint index = sg_tracer_get_row (tracer);
  g_autofree char *cost = NULL;
  g_autofree char *title = NULL;
  Subject *subject;
  SgMarkvRow row;

  if (index == SG_NONE)
    {
      sg_section_clear (section);
      return;
    }

  subject = g_new (Subject, 1);
  *subject = (Subject){ sg_markv_trace_ref (sg_tracer_get_trace (tracer)), index };
  subject->operands = sg_markv_trace_list_operands (subject->trace, index);
  row = sg_markv_trace_get_row (subject->trace, index);
  cost = sg_trace_format_cost (row.n_bits);
  /* Translators: an instruction's number, then its cost, such as “12 bits”. */
  title = g_strdup_printf (_ ("Instruction %u: %s"), index, cost);

  sg_section_set_title (section, title);
  sg_section_set_rows (section, 1 + row.n_steps, make_row, subject, free_subject);
}

static void
sg_trace_section_class_init (SgTraceSectionClass *klass)
{
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = update;
}

static void
sg_trace_section_init (SgTraceSection *self)
{
  gtk_box_set_homogeneous (GTK_BOX (self), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (sg_section_new ("")));

  sg_connect_page (self, SG_TYPE_TRACER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_TRACER, "row-changed", update, self);
  sg_settings_watch_theme (G_CALLBACK (update), self);
}
