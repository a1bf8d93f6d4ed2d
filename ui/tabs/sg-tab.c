#include "config.h"

#include "ui/tabs/sg-tab.h"

#include <glib/gi18n.h>

#include "model/diff/sg-sides.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-link.h"
#include "ui/tabs/sg-pane.h"
#include "ui/tabs/sg-tandem.h"
#include "util/sg-text.h"

#define MAX_SOURCE_CHARS 300

struct _SgTab
{
  GtkBox parent_instance;

  GtkBox *row;
  SgPane *panes[SG_MAX_TAB_PAGES];
  SgTandem *tandem; /* while they are linked */
  guint current;
  gboolean is_shown;
};

G_DEFINE_FINAL_TYPE (SgTab, sg_tab, GTK_TYPE_BOX)

static guint changed_signal;
static guint retitled_signal;

static SgEntryRef
get_shown (SgTab *self, guint index)
{
  return sg_page_get_shown (sg_tab_get_page (self, index));
}

static char *
describe_source (SgTab *self, guint index)
{
  SgEntryRef sides[] = { get_shown (self, 0), get_shown (self, 1) };
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;
  const SgEntry *compilation;

  if (sides[index].entry == NULL)
    return g_strdup (_ ("No Graph"));

  name = sides[!index].entry != NULL ? sg_sides_name_briefly (sides, index) : NULL;
  if (name == NULL)
    return sg_describe_compilation (sides[index].document, sides[index].entry);

  compilation = sg_entry_get_compilation (sides[index].entry);
  if (compilation != NULL && g_str_has_prefix (name, compilation->title))
    compilation = NULL;

  text = g_strjoin (" · ", name, compilation != NULL ? compilation->title : NULL, NULL);
  return sg_text_to_line (text, MAX_SOURCE_CHARS);
}

static gboolean
are_namesakes (const SgEntryRef *a, const SgEntryRef *b)
{
  const SgEntry *first = sg_entry_get_compilation (a->entry),
                *second = sg_entry_get_compilation (b->entry);

  if (first != NULL && second != NULL)
    return g_str_equal (first->title, second->title);

  return g_str_equal (sg_document_get_name (a->document), sg_document_get_name (b->document));
}

char *
sg_tab_make_title (SgTab *self, const GPtrArray *neighbours)
{
  SgEntryRef sides[SG_N_SIDES] = { get_shown (self, self->current) };
  gboolean has_sibling = FALSE;
  g_autofree char *source = NULL;
  g_autofree char *title = NULL;
  g_autofree char *phase = NULL;
  g_autofree char *text = NULL;

  if (sides[0].entry == NULL)
    return g_strdup (_ ("No Graph"));

  for (guint i = 0; i < neighbours->len; i++)
    {
      SgTab *other = neighbours->pdata[i];

      sides[1] = get_shown (other, other->current);
      if (other == self || sides[1].entry == NULL)
        continue;

      if (sg_sides_share_compilation (&sides[0], &sides[1]))
        has_sibling = TRUE;
      else if (source == NULL && are_namesakes (&sides[0], &sides[1]))
        source = sg_sides_name_briefly (sides, 0);
    }

  g_object_get (sg_tab_get_page (self, self->current), "title", &title, "subtitle", &phase, NULL);
  text = g_strconcat (source != NULL ? source : "", source != NULL ? " · " : "",
                      has_sibling ? phase : title, " · ", has_sibling ? title : phase, NULL);
  return sg_text_to_line (text, MAX_SOURCE_CHARS);
}

char *
sg_tab_make_tooltip (SgTab *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sg_tab_get_n_pages (self); i++)
    {
      SgDocument *document = get_shown (self, i).document;
      g_autofree char *title = NULL;
      g_autofree char *subtitle = NULL;
      g_autofree char *source = NULL;

      if (document == NULL)
        continue;

      source = sg_document_get_path (document) != NULL
                   ? g_filename_display_name (sg_document_get_path (document))
                   : g_strdup (sg_document_get_name (document));
      g_object_get (sg_tab_get_page (self, i), "title", &title, "subtitle", &subtitle, NULL);
      g_string_append_printf (text, "%s\n%s\n%s\n\n", source, title, subtitle);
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

  g_signal_emit (self, retitled_signal, 0);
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

/* GTK would leave the focus on a widget that has gone, until the next frame. */
static void
drop_focus (gpointer widget)
{
  if (holds_focus (widget))
    gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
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
  sg_connect_page (pane, SG_TYPE_WORKSPACE, "notes-changed", update_titles, self);
  sg_connect_page (pane, SG_TYPE_PAGE, "entry-changed", update_titles, self);
  announce (self);
}

static gboolean
sg_tab_grab_focus (GtkWidget *widget)
{
  SgTab *self = SG_TAB (widget);
  SgGraphView *view = sg_tab_get_view (self, self->current);
  GtkWidget *canvas = GTK_WIDGET (sg_graph_view_get_canvas (view));

  if (gtk_widget_get_mapped (canvas))
    return gtk_widget_grab_focus (canvas);

  return gtk_widget_child_focus (GTK_WIDGET (view), GTK_DIR_TAB_FORWARD);
}

static void
sg_tab_dispose (GObject *object)
{
  g_clear_object (&SG_TAB (object)->tandem);

  G_OBJECT_CLASS (sg_tab_parent_class)->dispose (object);
}

static void
sg_tab_class_init (SgTabClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_tab_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = sg_tab_grab_focus;

  retitled_signal = g_signal_new ("retitled", SG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
  changed_signal =
      g_signal_new ("changed", SG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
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
sg_tab_show_beside (SgTab *self, SgEntryRef graph)
{
  g_return_if_fail (SG_IS_TAB (self));

  if (sg_tab_get_n_pages (self) == 1)
    {
      g_autoptr (SgPage) page = sg_page_new_like (sg_tab_get_page (self, 0));

      sg_page_show (page, graph.document, graph.entry);
      sg_tab_split (self, page);
      sg_tab_set_linked (self, TRUE);
      return;
    }

  sg_tab_set_current (self, !self->current);
  if (self->tandem != NULL)
    sg_tandem_join (self->tandem);
  sg_page_show (sg_tab_get_page (self, self->current), graph.document, graph.entry);
}

void
sg_tab_set_linked (SgTab *self, gboolean is_linked)
{
  SgLink *left = sg_page_get_link (sg_tab_get_page (self, 0));

  g_return_if_fail (!is_linked || sg_tab_get_n_pages (self) == 2);

  if (is_linked == sg_tab_is_linked (self))
    return;

  g_clear_object (&self->tandem);
  if (is_linked)
    {
      self->tandem = sg_tandem_new (self);
      sg_link_join (left, sg_page_get_link (sg_tab_get_page (self, 1)));
    }
  else
    {
      sg_link_part (left);
    }

  announce (self);
}

gboolean
sg_tab_is_linked (SgTab *self)
{
  g_return_val_if_fail (SG_IS_TAB (self), FALSE);

  return self->tandem != NULL;
}

void
sg_tab_close_page (SgTab *self, guint index)
{
  SgPane *pane;

  g_return_if_fail (sg_tab_get_n_pages (self) == 2 && index < 2);

  sg_tab_set_linked (self, FALSE);
  sg_tab_set_current (self, !index);
  pane = self->panes[index];
  self->panes[0] = self->panes[!index];
  self->panes[1] = NULL;
  self->current = 0;

  g_signal_handlers_disconnect_by_data (pane, self);
  announce (self);
  sg_page_set_asleep (sg_page_widget_get_page (pane), TRUE);
  drop_focus (pane);
  gtk_box_remove (self->row, GTK_WIDGET (pane));
}

void
sg_tab_set_shown (SgTab *self, gboolean is_shown)
{
  g_return_if_fail (SG_IS_TAB (self));

  self->is_shown = is_shown;
  announce (self);
  if (is_shown)
    keep_focus_current (self);
  else
    drop_focus (self);
}
