#include "config.h"

#include "ui/tabs/sg-tab.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "ui/tabs/sg-pane.h"

enum
{
  PROP_TITLE = 1,
  PROP_TOOLTIP,
};

struct _SgTab
{
  GtkBox parent_instance;

  GtkBox *row;
  SgPane *panes[SG_MAX_TAB_PAGES];
  guint current;
  gboolean is_shown;
  gboolean was_shown;
};

G_DEFINE_FINAL_TYPE (SgTab, sg_tab, GTK_TYPE_BOX)

static guint changed_signal;
static guint first_shown_signal;

static char *
describe_source (SgTab *self, guint index)
{
  SgPage *page = sg_tab_get_page (self, index);

  if (sg_page_get_entry (page) == NULL)
    return g_strdup (_ ("No Graph"));

  return sg_describe_compilation (sg_page_get_document (page), sg_page_get_entry (page));
}

static char *
make_title (SgTab *self)
{
  SgPage *page = sg_tab_get_page (self, self->current);
  g_autofree char *title = NULL;
  g_autofree char *subtitle = NULL;

  if (sg_page_get_entry (page) == NULL)
    return g_strdup (_ ("No Graph"));

  g_object_get (page, "title", &title, "subtitle", &subtitle, NULL);
  return g_strjoin (" · ", title, subtitle, NULL);
}

static char *
make_tooltip (SgTab *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sg_tab_get_n_pages (self); i++)
    {
      g_autofree char *source = describe_source (self, i);
      g_autofree char *subtitle = NULL;

      g_object_get (sg_tab_get_page (self, i), "subtitle", &subtitle, NULL);
      g_string_append_printf (text, "%s%s\n%s", i > 0 ? "\n\n" : "", source, subtitle);
    }

  return g_markup_escape_text (g_strchomp (text->str), -1);
}

static void
update_titles (SgTab *self)
{
  for (guint i = 0; i < sg_tab_get_n_pages (self); i++)
    {
      g_autofree char *source = sg_tab_get_n_pages (self) > 1 ? describe_source (self, i) : NULL;

      sg_pane_set_heading (self->panes[i], source, i == self->current);
    }

  g_object_notify (G_OBJECT (self), "title");
  g_object_notify (G_OBJECT (self), "tooltip");
}

static void
announce (SgTab *self)
{
  for (guint i = 0; i < sg_tab_get_n_pages (self); i++)
    sg_page_set_asleep (sg_tab_get_page (self, i), !self->is_shown);

  update_titles (self);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
holds_focus (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, widget);
}

/* The keys go to the page that the rest of the window shows. */
static void
keep_focus_current (SgTab *self)
{
  if (holds_focus (self) && !holds_focus (self->panes[self->current]))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
entered_cb (SgTab *self, SgPane *pane)
{
  if (self->is_shown)
    sg_tab_set_current (self, pane == self->panes[1]);
}

static void
close_request_cb (SgTab *self, SgPane *pane)
{
  sg_tab_close_page (self, pane == self->panes[1]);
}

static void
add_pane (SgTab *self, guint index, SgPage *page)
{
  SgPane *pane = sg_pane_new (page);

  self->panes[index] = pane;
  self->current = index;
  gtk_box_append (self->row, GTK_WIDGET (pane));
  sg_connect (pane, "entered", entered_cb, self);
  sg_connect (pane, "close-request", close_request_cb, self);
  sg_connect_page (pane, SG_TYPE_PAGE, "entry-changed", update_titles, self);
  announce (self);
}

static gboolean
sg_tab_grab_focus (GtkWidget *widget)
{
  SgTab *self = SG_TAB (widget);
  SgGraphView *view = sg_tab_get_view (self, self->current);

  return gtk_widget_grab_focus (GTK_WIDGET (sg_graph_view_get_canvas (view)));
}

static void
sg_tab_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_take_string (value, (id == PROP_TITLE ? make_title : make_tooltip) (SG_TAB (object)));
}

static void
sg_tab_class_init (SgTabClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = sg_tab_get_property;
  GTK_WIDGET_CLASS (klass)->grab_focus = sg_tab_grab_focus;

  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_TOOLTIP,
                                   g_param_spec_string ("tooltip", NULL, NULL, "", flags));

  changed_signal =
      g_signal_new ("changed", SG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  first_shown_signal = g_signal_new ("first-shown", SG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
}

static void
sg_tab_init (SgTab *self)
{
  self->row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "vexpand", TRUE, NULL);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->row));
}

SgTab *
sg_tab_new (SgPage *page)
{
  SgTab *self;

  g_return_val_if_fail (SG_IS_PAGE (page), NULL);

  self = g_object_new (SG_TYPE_TAB, NULL);
  add_pane (self, 0, page);
  return self;
}

guint
sg_tab_get_n_pages (SgTab *self)
{
  g_return_val_if_fail (SG_IS_TAB (self), 0);

  return self->panes[1] != NULL ? 2 : 1;
}

SgPage *
sg_tab_get_page (SgTab *self, guint index)
{
  g_return_val_if_fail (index < sg_tab_get_n_pages (self), NULL);

  return sg_page_widget_get_page (self->panes[index]);
}

SgGraphView *
sg_tab_get_view (SgTab *self, guint index)
{
  g_return_val_if_fail (index < sg_tab_get_n_pages (self), NULL);

  return sg_pane_get_view (self->panes[index]);
}

void
sg_tab_replace_page (SgTab *self, guint index, SgPage *page)
{
  g_return_if_fail (index < sg_tab_get_n_pages (self));

  sg_page_widget_set_page (self->panes[index], page);
  announce (self);
}

guint
sg_tab_get_current (SgTab *self)
{
  g_return_val_if_fail (SG_IS_TAB (self), 0);

  return self->current;
}

void
sg_tab_set_current (SgTab *self, guint index)
{
  g_return_if_fail (index < sg_tab_get_n_pages (self));

  if (index == self->current)
    return;

  self->current = index;
  announce (self);
  keep_focus_current (self);
}

void
sg_tab_split (SgTab *self, SgPage *page)
{
  g_return_if_fail (sg_tab_get_n_pages (self) == 1 && SG_IS_PAGE (page));

  add_pane (self, 1, page);
  keep_focus_current (self);
}

void
sg_tab_close_page (SgTab *self, guint index)
{
  SgPane *pane;

  g_return_if_fail (sg_tab_get_n_pages (self) == 2 && index < 2);

  sg_tab_set_current (self, !index);
  pane = self->panes[index];
  self->panes[0] = self->panes[!index];
  self->panes[1] = NULL;
  self->current = 0;

  g_signal_handlers_disconnect_by_data (pane, self);
  announce (self);
  sg_page_set_asleep (sg_page_widget_get_page (pane), TRUE);
  gtk_box_remove (self->row, GTK_WIDGET (pane));
}

void
sg_tab_set_shown (SgTab *self, gboolean is_shown)
{
  g_return_if_fail (SG_IS_TAB (self));

  self->is_shown = is_shown;
  if (is_shown && !self->was_shown)
    {
      self->was_shown = TRUE;
      g_signal_emit (self, first_shown_signal, 0);
    }

  announce (self);
  if (is_shown)
    keep_focus_current (self);
}
