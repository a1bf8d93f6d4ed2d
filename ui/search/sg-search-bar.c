#include "config.h"

#include "ui/search/sg-search-bar.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/search/sg-search.h"
#include "util/sg-text.h"

struct _SgSearchBar
{
  SgPageWidget parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;
  GtkDropDown *scope;
  GtkLabel *count;
  GtkLabel *problem;

  gboolean has_searched; /* since it was opened */
};

G_DEFINE_FINAL_TYPE (SgSearchBar, sg_search_bar, SG_TYPE_PAGE_WIDGET)

static guint searched_signal;

static SgSearch *
get_search (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SEARCH);
}

static void
show_problem (SgSearchBar *self, const GError *error)
{
  g_autofree char *text = sg_text_to_line (error != NULL ? error->message : "", 0);

  gtk_label_set_text (self->problem, text);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
}

static void
underline_fault (SgSearchBar *self, const char *typed, const SgTextSpan *fault)
{
  GtkText *text = GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (self->entry)));
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (fault != NULL)
    {
      PangoAttribute *underline = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);

      underline->start_index = g_utf8_offset_to_pointer (typed, fault->start) - typed;
      underline->end_index = g_utf8_offset_to_pointer (typed, fault->end) - typed;
      pango_attr_list_insert (attributes, underline);
      gtk_widget_add_css_class (self->entry, "error");
    }
  else
    {
      gtk_widget_remove_css_class (self->entry, "error");
    }

  gtk_text_set_attributes (text, attributes);
}

static void
query_changed_cb (SgSearchBar *self)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  SgSearch *search = get_search (self);

  if (g_str_equal (typed, sg_search_get_text (search)))
    return;

  sg_search_set_text (search, typed);
  if (sg_search_has_query (search) && !self->has_searched)
    g_signal_emit (self, searched_signal, 0);
  self->has_searched |= sg_search_has_query (search);
}

static void
next_cb (SgSearchBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.next-hit", NULL);
}

static void
search_changed_cb (SgSearchBar *self)
{
  SgSearch *search = get_search (self);
  guint n_hits = sg_search_get_n_hits (search);
  g_autofree char *count = g_strdup_printf (
      /* Translators: the search is still going on. */
      sg_search_is_busy (search) ? ngettext ("%u hit…", "%u hits…", n_hits)
                                 : ngettext ("%u hit", "%u hits", n_hits),
      n_hits);

  gtk_label_set_text (self->count, sg_search_has_query (search) ? count : "");
  underline_fault (self, sg_search_get_text (search), sg_search_get_fault (search));
  show_problem (self, sg_search_get_error (search));
}

void
sg_search_bar_open (SgSearchBar *self)
{
  g_return_if_fail (SG_IS_SEARCH_BAR (self));

  self->has_searched = FALSE;
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

static void
sg_search_bar_dispose (GObject *object)
{
  SgSearchBar *self = SG_SEARCH_BAR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SEARCH_BAR);

  G_OBJECT_CLASS (sg_search_bar_parent_class)->dispose (object);
}

static void
sg_search_bar_page_changed (SgPageWidget *widget)
{
  SgSearchBar *self = SG_SEARCH_BAR (widget);

  /* The entry is empty on the way, and says so at once. */
  g_signal_handlers_block_by_func (self->entry, query_changed_cb, self);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), sg_search_get_text (get_search (self)));
  g_signal_handlers_unblock_by_func (self->entry, query_changed_cb, self);
  search_changed_cb (self);
}

static void
sg_search_bar_class_init (SgSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_search_bar_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_search_bar_page_changed;

  searched_signal = g_signal_new ("searched", SG_TYPE_SEARCH_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("search/sg-search-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, bar);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, scope);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, count);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, problem);
  gtk_widget_class_bind_template_callback (widget_class, query_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);
}

static void
sg_search_bar_init (SgSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Until the first frame of a slide, what is typed would be lost. */
  gtk_revealer_set_transition_duration (
      GTK_REVEALER (gtk_widget_get_ancestor (self->entry, GTK_TYPE_REVEALER)), 0);
  gtk_search_bar_connect_entry (self->bar, GTK_EDITABLE (self->entry));

  sg_connect_page (self, SG_TYPE_SEARCH, "changed", search_changed_cb, self);
  sg_bind_page (self, SG_TYPE_SEARCH, "active", self->bar, "search-mode-enabled",
                G_BINDING_BIDIRECTIONAL);
  sg_bind_page (self, SG_TYPE_SEARCH, "scope", self->scope, "selected", G_BINDING_BIDIRECTIONAL);
}
