#include "config.h"

#include "ui/rules/sg-rules-panel.h"

#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/rules/sg-rule-row.h"

struct _SgRulesPanel
{
  SgPageWidget parent_instance;

  GtkBox *rows;
  GtkAdjustment *scrolling;

  GCancellable *job;
};

typedef struct
{
  SgRules *rules;
  SgGraph *graph;
  guint counts[SG_MAX_RULES];
  GError *errors[SG_MAX_RULES];
} Tally;

G_DEFINE_FINAL_TYPE (SgRulesPanel, sg_rules_panel, SG_TYPE_PAGE_WIDGET)

static SgRules *
get_rules (SgRulesPanel *self)
{
  return sg_page_get_options (sg_page_widget_get_page (self))->rules;
}

/* Those that hold a rule, in order. */
static GPtrArray *
list_rows (SgRulesPanel *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (sg_rule_row_get_rule (SG_RULE_ROW (row)) != NULL)
      g_ptr_array_add (rows, row);

  return rows;
}

static SgRules *
read_rows (SgRulesPanel *self, GError **error)
{
  g_autoptr (GPtrArray) rows = list_rows (self);
  g_autofree SgRule **rules = g_new (SgRule *, rows->len);

  for (guint i = 0; i < rows->len; i++)
    rules[i] = sg_rule_row_get_rule (rows->pdata[i]);

  return sg_rules_new (rules, rows->len, error);
}

static void
free_tally (gpointer data)
{
  Tally *tally = data;

  for (guint i = 0; i < sg_rules_get_length (tally->rules); i++)
    g_clear_error (&tally->errors[i]);
  sg_rules_unref (tally->rules);
  sg_graph_unref (tally->graph);
  g_free (tally);
}

static void
count_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Tally *tally = data;

  for (guint i = 0; i < sg_rules_get_length (tally->rules); i++)
    {
      g_autoptr (GArray) nodes = sg_query_find (sg_rules_get (tally->rules, i)->query, tally->graph,
                                                cancellable, &tally->errors[i]);

      tally->counts[i] = nodes != NULL ? nodes->len : SG_NONE;
    }
}

static void
finish_counting (gpointer owner, gpointer data, const GError *error)
{
  g_autoptr (GPtrArray) rows = list_rows (owner);
  const Tally *tally = data;

  for (guint i = 0; i < MIN (rows->len, sg_rules_get_length (tally->rules)); i++)
    sg_rule_row_set_matches (rows->pdata[i], tally->counts[i],
                             tally->errors[i] != NULL ? tally->errors[i]->message : NULL);
}

static void
count_matches (SgRulesPanel *self)
{
  static const SgJobType type = { count_worker, finish_counting, free_tally };
  SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));
  g_autoptr (GPtrArray) rows = list_rows (self);
  Tally *tally;

  sg_job_cancel (&self->job);
  for (guint i = 0; i < rows->len; i++)
    sg_rule_row_set_matches (rows->pdata[i], SG_NONE, NULL);

  if (graph == NULL || rows->len == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  tally = g_new0 (Tally, 1);
  tally->rules = sg_rules_ref (get_rules (self));
  tally->graph = sg_graph_ref (graph);
  sg_job_start (&self->job, &type, self, tally);
}

static void
update_visibility (SgRulesPanel *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self->rows)) != NULL);
}

static void
row_changed_cb (SgRulesPanel *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgRules) rules = read_rows (self, &error);

  if (rules != NULL)
    sg_page_set_rules (page, rules);
  else
    sg_page_report (page, error);
}

static void
remove_row (SgRulesPanel *self, GtkWidget *row)
{
  g_signal_handlers_disconnect_by_data (row, self);
  gtk_box_remove (self->rows, row);
}

static void
row_remove_cb (SgRulesPanel *self, GtkWidget *row)
{
  remove_row (self, row);
  row_changed_cb (self);
  update_visibility (self);
}

static SgRuleRow *
add_row (SgRulesPanel *self, SgRule *rule)
{
  SgRuleRow *row = sg_rule_row_new (rule);

  sg_connect (row, "changed", row_changed_cb, self);
  sg_connect (row, "remove", row_remove_cb, self);
  gtk_box_append (self->rows, GTK_WIDGET (row));
  return row;
}

static void
add_cb (SgRulesPanel *self)
{
  sg_rule_row_edit (add_row (self, NULL));
}

/* A row that is being edited has no place yet when it is given the cursor. */
static void
rows_resized_cb (SgRulesPanel *self)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->rows));

  if (last != NULL && last == gtk_widget_get_focus_child (GTK_WIDGET (self->rows)))
    gtk_adjustment_set_value (self->scrolling, gtk_adjustment_get_upper (self->scrolling));
}

static void
rules_changed_cb (SgRulesPanel *self)
{
  g_autoptr (SgRules) listed = read_rows (self, NULL);
  const SgRules *rules = get_rules (self);
  GtkWidget *row;

  /* The rows stay as they are if the change came from one of them. */
  if (!sg_rules_equal (listed, rules))
    {
      while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->rows))) != NULL)
        remove_row (self, row);
      for (guint i = 0; i < sg_rules_get_length (rules); i++)
        add_row (self, sg_rules_get (rules, i));
    }

  update_visibility (self);
  count_matches (self);
}

void
sg_rules_panel_edit (SgRulesPanel *self)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->rows));

  sg_rule_row_edit (last != NULL ? SG_RULE_ROW (last) : add_row (self, NULL));
}

static void
sg_rules_panel_dispose (GObject *object)
{
  SgRulesPanel *self = SG_RULES_PANEL (object);

  sg_job_cancel (&self->job);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_RULES_PANEL);

  G_OBJECT_CLASS (sg_rules_panel_parent_class)->dispose (object);
}

static void
sg_rules_panel_page_changed (SgPageWidget *widget)
{
  rules_changed_cb (SG_RULES_PANEL (widget));
}

static void
sg_rules_panel_class_init (SgRulesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_rules_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_rules_panel_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("rules/sg-rules-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgRulesPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, SgRulesPanel, scrolling);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_bind_template_callback (widget_class, count_matches);
  gtk_widget_class_bind_template_callback (widget_class, rows_resized_cb);
}

static void
sg_rules_panel_init (SgRulesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect_page (self, SG_TYPE_PAGE, "notify::rules", rules_changed_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", count_matches, self);
}
