#include "config.h"

#include "ui/listing/sg-listing-view.h"

#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/listing/sg-listing-lines.h"
#include "ui/source/sg-source-loader.h"

/* What a listing was made from, and what was made. */
typedef struct
{
  SgGraph *graph;
  SgListingOptions options;
  gboolean wants_bytecode;

  SgListing *nodes;
  SgListing *bytecode;
  gboolean has_bytecode;
} Order;

struct _SgListingView
{
  SgPageWidget parent_instance;

  SgListingLines *nodes;
  SgListingLines *bytecode;
  GtkToggleButton *bytecode_button;

  GCancellable *job;
  Order last; /* only for comparing; the job or the lines keep its graph alive */
};

G_DEFINE_FINAL_TYPE (SgListingView, sg_listing_view, SG_TYPE_PAGE_WIDGET)

static guint context_menu_signal;

static void
free_order (gpointer data)
{
  Order *order = data;

  sg_graph_unref (order->graph);
  g_array_unref ((GArray *) order->options.pinned);
  g_clear_pointer (&order->options.sources, sg_source_folder_unref);
  g_clear_pointer (&order->nodes, sg_listing_unref);
  g_clear_pointer (&order->bytecode, sg_listing_unref);
  g_free (order);
}

static void
list_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Order *order = data;

  order->nodes = sg_listing_new (order->graph, &order->options);
  order->has_bytecode = sg_graph_has_bytecode (order->graph);
  if (order->has_bytecode && order->wants_bytecode)
    order->bytecode = sg_listing_new_bytecode (order->graph);
}

static void
show_order (gpointer owner, gpointer data, const GError *error)
{
  SgListingView *self = owner;
  const Order *order = data;

  sg_listing_lines_set_listing (self->nodes, order->nodes);
  sg_listing_lines_set_listing (self->bytecode, order->bytecode);
  gtk_widget_set_visible (GTK_WIDGET (self->bytecode), order->bytecode != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->bytecode_button), order->has_bytecode);
}

/* What the page has pinned, and the selected node. */
static GArray *
list_pinned (SgPage *page)
{
  GArray *pinned = sg_page_get_pinned (page);
  GArray *ids = pinned != NULL ? g_array_copy (pinned) : g_array_new (FALSE, FALSE, sizeof (int));
  guint selected = sg_page_get_selected_node (page);

  if (selected != SG_NONE)
    g_array_append_vals (ids, &sg_page_get_graph (page)->nodes[selected].id, 1);

  return ids;
}

static void
list_graph (SgListingView *self, SgPage *page)
{
  static const SgJobType type = { list_worker, show_order, free_order };
  Order order = {
    .graph = sg_page_get_graph (page),
    .options.hides_state = (sg_page_get_options (page)->filters & SG_FILTER_HIDE_STATE) != 0,
    .options.hides_debug = (sg_page_get_options (page)->filters & SG_FILTER_HIDE_DEBUG) != 0,
    .options.sources = sg_source_loader_get_folder (sg_page_get_tool (page, SG_TYPE_SOURCE_LOADER)),
    .wants_bytecode = gtk_toggle_button_get_active (self->bytecode_button),
  };

  if (order.graph == self->last.graph && order.wants_bytecode == self->last.wants_bytecode &&
      order.options.hides_state == self->last.options.hides_state &&
      order.options.hides_debug == self->last.options.hides_debug &&
      order.options.sources == self->last.options.sources)
    return;

  self->last = order;
  sg_graph_ref (order.graph);
  if (order.options.sources != NULL)
    sg_source_folder_ref (order.options.sources);
  order.options.pinned = list_pinned (page);
  sg_job_start (&self->job, &type, self, g_memdup2 (&order, sizeof order));
}

static void
clear (SgListingView *self)
{
  sg_job_cancel (&self->job);
  self->last = (Order){ 0 };
  show_order (self, &self->last, NULL);
}

/* Where there is nothing to list, the drawing's place says why. */
static void
update (SgListingView *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgGraph *graph = sg_page_get_graph (page);
  SgPresentation presentation = sg_page_get_presentation (page);
  gboolean is_shown = presentation != SG_PRESENT_DRAWING &&
                      (graph != NULL ? graph->n_nodes > 0 : sg_page_is_loading (page));

  sg_widget_set_shown (GTK_WIDGET (self), is_shown);

  if (!is_shown)
    clear (self);
  else if (graph != NULL)
    list_graph (self, page);
}

/* A link or a search hit that leads to a hidden node brings that one node back. */
static void
reveal_cb (SgListingView *self, guint node)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgListing *listing = sg_listing_lines_get_listing (self->nodes);

  if (listing != NULL && listing->graph == sg_page_get_graph (page) &&
      listing->line_of_node[node] == SG_NONE && node == sg_page_get_selected_node (page))
    {
      self->last.graph = NULL;
      list_graph (self, page);
    }
}

static void
context_menu_cb (SgListingView *self, double x, double y, GtkWidget *lines)
{
  gtk_widget_translate_coordinates (lines, GTK_WIDGET (self), x, y, &x, &y);
  g_signal_emit (self, context_menu_signal, 0, x, y);
}

static void
sg_listing_view_page_changed (SgPageWidget *widget)
{
  clear (SG_LISTING_VIEW (widget));
  update (SG_LISTING_VIEW (widget));
}

static void
sg_listing_view_dispose (GObject *object)
{
  sg_job_cancel (&SG_LISTING_VIEW (object)->job);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_LISTING_VIEW);

  G_OBJECT_CLASS (sg_listing_view_parent_class)->dispose (object);
}

static void
sg_listing_view_class_init (SgListingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_listing_view_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_listing_view_page_changed;

  context_menu_signal =
      g_signal_new ("context-menu", SG_TYPE_LISTING_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  g_type_ensure (SG_TYPE_LISTING_LINES);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("listing/sg-listing-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgListingView, nodes);
  gtk_widget_class_bind_template_child (widget_class, SgListingView, bytecode);
  gtk_widget_class_bind_template_child (widget_class, SgListingView, bytecode_button);
  gtk_widget_class_bind_template_callback (widget_class, context_menu_cb);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, sg_listing_lines_copy_all);
}

static void
sg_listing_view_init (SgListingView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect_page (self, SG_TYPE_PAGE, "entry-changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "options-changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "notify::presentation", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "reveal", reveal_cb, self);
  sg_connect_page (self, SG_TYPE_SOURCE_LOADER, "changed", update, self);
}
