#include "config.h"

#include "ui/diff/sg-verdict-bar.h"

#include <glib/gi18n.h>

#include "model/diff/sg-verdict-text.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "util/sg-text.h"

#define MAX_ITEMS 100
#define MAX_LINE_LENGTH 400

struct _SgVerdictBar
{
  SgPageWidget parent_instance;

  GtkLabel *summary;
  GtkMenuButton *details_button;
  GtkLabel *details;
};

G_DEFINE_FINAL_TYPE (SgVerdictBar, sg_verdict_bar, SG_TYPE_PAGE_WIDGET)

static SgComparison *
get_comparison (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_COMPARISON);
}

static void
append_text (GString *markup, const char *before, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_LINE_LENGTH);
  g_autofree char *escaped = g_markup_escape_text (line, -1);

  g_string_append_printf (markup, "%s%s", before, escaped);
}

static void
append_remark (GString *markup, const SgRemark *remark)
{
  guint n_shown = MIN (remark->items->len, MAX_ITEMS), n_more = remark->items->len - n_shown;
  /* Translators: ends a list that is cut short. */
  g_autofree char *more = g_strdup_printf (ngettext ("and %u more", "and %u more", n_more), n_more);

  append_text (markup, markup->len > 0 ? "\n\n<b>" : "<b>", remark->heading);
  g_string_append (markup, "</b>");
  for (guint i = 0; i < n_shown; i++)
    append_text (markup, "\n", remark->items->pdata[i]);
  if (n_more > 0)
    append_text (markup, "\n", more);
}

static void
verdict_changed_cb (SgVerdictBar *self)
{
  const SgVerdict *verdict = sg_comparison_get_verdict (get_comparison (self));
  g_autofree char *summary =
      verdict != NULL ? sg_verdict_summarize (verdict) : g_strdup (_ ("Comparing…"));
  g_autofree char *line = sg_text_to_line (summary, MAX_LINE_LENGTH);
  g_autoptr (GArray) remarks = verdict != NULL ? sg_verdict_list_remarks (verdict) : NULL;
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; remarks != NULL && i < remarks->len; i++)
    append_remark (markup, &g_array_index (remarks, SgRemark, i));

  gtk_menu_button_popdown (self->details_button);
  gtk_label_set_text (self->summary, line);
  gtk_label_set_markup (self->details, markup->str);
  gtk_widget_set_visible (GTK_WIDGET (self->details_button), markup->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          verdict != NULL || sg_comparison_is_judging (get_comparison (self)));
}

static void
response_cb (SgVerdictBar *self)
{
  sg_comparison_drop_verdict (get_comparison (self));
}

static void
sg_verdict_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_VERDICT_BAR);

  G_OBJECT_CLASS (sg_verdict_bar_parent_class)->dispose (object);
}

static void
sg_verdict_bar_page_changed (SgPageWidget *widget)
{
  verdict_changed_cb (SG_VERDICT_BAR (widget));
}

static void
sg_verdict_bar_class_init (SgVerdictBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_verdict_bar_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_verdict_bar_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("diff/sg-verdict-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgVerdictBar, summary);
  gtk_widget_class_bind_template_child (widget_class, SgVerdictBar, details_button);
  gtk_widget_class_bind_template_child (widget_class, SgVerdictBar, details);
  gtk_widget_class_bind_template_callback (widget_class, response_cb);
}

static void
sg_verdict_bar_init (SgVerdictBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect_page (self, SG_TYPE_COMPARISON, "verdict-changed", verdict_changed_cb, self);
}
