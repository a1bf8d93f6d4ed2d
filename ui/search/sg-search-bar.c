#include "config.h"

#include "ui/search/sg-search-bar.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

struct _SgSearchBar
{
  AdwBin parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;
  GtkLabel *count;
  GtkLabel *problem;

  SgSearch *search;
  gboolean is_query_bad;
  gboolean has_searched; /* since it was opened */
};

G_DEFINE_FINAL_TYPE (SgSearchBar, sg_search_bar, ADW_TYPE_BIN)

static guint searched_signal;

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
  g_autofree char *trimmed = sg_text_trim (typed);
  g_autoptr (SgQuery) query = NULL;
  g_autoptr (GError) error = NULL;
  SgTextSpan fault;

  if (self->search == NULL)
    return;

  if (*trimmed != '\0' && gtk_search_bar_get_search_mode (self->bar))
    query = sg_query_parse (typed, &fault, &error);

  self->is_query_bad = error != NULL;
  underline_fault (self, typed, error != NULL ? &fault : NULL);
  show_problem (self, error);
  sg_search_set_query (self->search, query);
  if (query != NULL && !self->has_searched)
    g_signal_emit (self, searched_signal, 0);
  self->has_searched |= query != NULL;
}

static void
scope_changed_cb (SgSearchBar *self, GParamSpec *pspec, GtkDropDown *scope)
{
  if (self->search != NULL)
    sg_search_set_scope (self->search, gtk_drop_down_get_selected (scope));
}

static void
next_cb (SgSearchBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.next-hit", NULL);
}

static void
search_changed_cb (SgSearchBar *self)
{
  guint n_hits = sg_search_get_n_hits (self->search);
  g_autofree char *count = g_strdup_printf (
      /* Translators: the search is still going on. */
      sg_search_is_busy (self->search) ? ngettext ("%u hit…", "%u hits…", n_hits)
                                       : ngettext ("%u hit", "%u hits", n_hits),
      n_hits);

  gtk_label_set_text (self->count, sg_search_has_query (self->search) ? count : "");
  if (!self->is_query_bad)
    show_problem (self, sg_search_get_error (self->search));
}

SgSearchBar *
sg_search_bar_new (SgSearch *search)
{
  SgSearchBar *self = g_object_new (SG_TYPE_SEARCH_BAR, NULL);

  self->search = g_object_ref (search);
  sg_connect (search, "changed", search_changed_cb, self);
  return self;
}

void
sg_search_bar_open (SgSearchBar *self)
{
  self->has_searched = FALSE;
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

static void
sg_search_bar_dispose (GObject *object)
{
  SgSearchBar *self = SG_SEARCH_BAR (object);

  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SEARCH_BAR);
  g_clear_object (&self->search);

  G_OBJECT_CLASS (sg_search_bar_parent_class)->dispose (object);
}

static void
sg_search_bar_class_init (SgSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_search_bar_dispose;

  searched_signal = g_signal_new ("searched", SG_TYPE_SEARCH_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("search/sg-search-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, bar);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, count);
  gtk_widget_class_bind_template_child (widget_class, SgSearchBar, problem);
  gtk_widget_class_bind_template_callback (widget_class, query_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, scope_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);
}

static void
sg_search_bar_init (SgSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Until the first frame of a slide, what is typed would be lost. */
  gtk_revealer_set_transition_type (
      GTK_REVEALER (gtk_widget_get_ancestor (self->entry, GTK_TYPE_REVEALER)),
      GTK_REVEALER_TRANSITION_TYPE_NONE);
  gtk_search_bar_connect_entry (self->bar, GTK_EDITABLE (self->entry));
}
