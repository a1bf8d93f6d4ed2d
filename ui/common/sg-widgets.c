#include "config.h"

#include "ui/common/sg-widgets.h"

#include "util/sg-text.h"

#define TOOLTIP_KEY "sg-tooltip"

static GtkLabel *
make_label (const char *text, const char *css_class)
{
  GtkLabel *label = GTK_LABEL (gtk_label_new (text));

  gtk_label_set_xalign (label, 0);
  if (css_class != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (label), css_class);

  return label;
}

static gsize
skip_word (const char *text, gsize start)
{
  do
    {
      start += strcspn (text + start, ". /$");
      start += strspn (text + start, ". /$");
    }
  while (g_ascii_isdigit (text[start]) && text[start - 1] == '.');

  return start;
}

/* Lets a long qualified name wrap after its dots rather than anywhere, but not a number. Every
 * other word is marked, because newer GTK joins marks that touch. */
static void
mark_words (PangoAttrList *attributes, const char *text)
{
  for (gsize start = 0; text != NULL && text[start] != '\0';)
    {
      PangoAttribute *word = pango_attr_word_new ();

      word->start_index = start;
      word->end_index = skip_word (text, start);
      start = skip_word (text, word->end_index);
      pango_attr_list_insert (attributes, word);
    }
}

GtkWidget *
sg_label_new_wrapping (const char *text, const char *css_class)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GtkLabel *label = make_label (text, css_class);

  /* A hyphen would read as part of a name. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  mark_words (attributes, text);
  gtk_label_set_attributes (label, attributes);
  gtk_label_set_wrap (label, TRUE);
  gtk_label_set_wrap_mode (label, PANGO_WRAP_WORD_CHAR);

  return GTK_WIDGET (label);
}

GtkWidget *
sg_label_new_ellipsized (const char *text, const char *css_class)
{
  GtkLabel *label = make_label (text, css_class);

  gtk_label_set_ellipsize (label, PANGO_ELLIPSIZE_END);

  return GTK_WIDGET (label);
}

static gboolean
query_tooltip_cb (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = g_object_get_data (G_OBJECT (widget), TOOLTIP_KEY);

  gtk_tooltip_set_text (tooltip, text);

  return text != NULL && text[0] != '\0';
}

void
sg_widget_set_tooltip (GtkWidget *widget, const char *text)
{
  if (!gtk_widget_get_has_tooltip (widget))
    {
      gtk_widget_set_has_tooltip (widget, TRUE);
      g_signal_connect (widget, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
    }

  g_object_set_data_full (G_OBJECT (widget), TOOLTIP_KEY, g_strdup (text), g_free);
}

/* GTK converts a string through a stream that it closes on the main thread, which then waits for a
 * reply that only it could receive. Bytes are sent as they are. */
void
sg_widget_copy_text (GtkWidget *widget, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  GdkContentProvider *forms[] = {
    gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", bytes),
    gdk_content_provider_new_for_bytes ("text/plain", bytes),
  };
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));

  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

void
sg_widget_set_shown (GtkWidget *widget, gboolean is_shown)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  gboolean loses_focus =
      !is_shown && focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));

  if (loses_focus)
    gtk_root_set_focus (root, NULL);
  gtk_widget_set_visible (widget, is_shown);
  if (loses_focus)
    gtk_widget_child_focus (gtk_widget_get_parent (widget), GTK_DIR_TAB_FORWARD);
}

GtkWidget *
sg_icon_button_new (const char *icon_name, const char *tooltip)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon_name);

  gtk_widget_add_css_class (button, "flat");
  sg_widget_set_tooltip (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                  -1);

  return button;
}

void
sg_add_property_action (GActionMap *map, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (map, G_ACTION (action));
}

void
sg_box_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

char *
sg_menu_label_from_text (const char *text, gsize max_chars)
{
  g_autofree char *line = sg_text_to_line (text, max_chars);
  GString *label = g_string_new (line);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

gboolean
sg_filter_matches (const char *folded, const char *text)
{
  g_autofree char *own =
      g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);

  return strstr (own, folded) != NULL;
}

void
sg_popover_open_at (GtkWidget *popover, double x, double y)
{
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}

/* A column's sorter sorts nothing. It tells that it was asked, since before GTK 4.10 a column view
 * has no other way of saying which column it sorts by. */
static int
answer_probe_cb (gconstpointer view, gconstpointer other, gpointer column)
{
  g_object_set_data (G_OBJECT (view), "sorted-column", column);
  return GTK_ORDERING_SMALLER;
}

void
sg_column_view_set_up (GtkColumnView *view, GCallback setup, GCallback bind, gpointer owner)
{
  GListModel *columns = gtk_column_view_get_columns (view);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);
      g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkSorter) sorter =
          GTK_SORTER (gtk_custom_sorter_new (answer_probe_cb, GUINT_TO_POINTER (i), NULL));

      g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (i));
      g_signal_connect (factory, "setup", setup, NULL);
      sg_connect (factory, "bind", bind, owner);
      gtk_column_view_column_set_factory (column, factory);
      gtk_column_view_column_set_sorter (column, sorter);
    }
}

guint
sg_column_view_get_order (GtkColumnView *view, guint fallback, gboolean *is_descending)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (view);

  g_object_set_data (G_OBJECT (view), "sorted-column", GUINT_TO_POINTER (fallback));
  *is_descending = gtk_sorter_compare (sorter, view, sorter) == GTK_ORDERING_LARGER;
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (view), "sorted-column"));
}

/* A list that is scrolled before its rows have a height goes to the wrong place, or stays blank. */
typedef struct
{
  guint position;
  guint frames; /* a bit for each of the next frames that is to scroll */
  guint tick_id;
} Scroll;

static gboolean
scroll_cb (GtkWidget *list, GdkFrameClock *clock, gpointer user_data)
{
  Scroll *scroll = user_data;

  if (gtk_widget_get_mapped (list))
    {
      if (scroll->frames & 1)
        gtk_widget_activate_action (list, "list.scroll-to-item", "u", scroll->position);
      scroll->frames >>= 1;
      if (scroll->frames != 0)
        return G_SOURCE_CONTINUE;
    }

  scroll->tick_id = 0;
  return G_SOURCE_REMOVE;
}

static void
await_layout (GtkWidget *list, Scroll *scroll)
{
  if (scroll->frames != 0 && scroll->tick_id == 0 && gtk_widget_get_mapped (list))
    scroll->tick_id = gtk_widget_add_tick_callback (list, scroll_cb, scroll, NULL);
}

void
sg_list_scroll_to (GtkWidget *list, guint position)
{
  Scroll *scroll;

  /* Before GTK 4.12, only the list within a column view can scroll. */
  if (GTK_IS_COLUMN_VIEW (list))
    list = gtk_widget_get_last_child (list);
  g_return_if_fail (GTK_IS_LIST_VIEW (list));

  scroll = g_object_get_data (G_OBJECT (list), "sg-scroll");
  if (scroll == NULL)
    {
      scroll = g_new0 (Scroll, 1);
      g_object_set_data_full (G_OBJECT (list), "sg-scroll", scroll, g_free);
      g_signal_connect (list, "map", G_CALLBACK (await_layout), scroll);
    }

  scroll->position = position;
  scroll->frames = position != GTK_INVALID_LIST_POSITION ? scroll->frames | 2 : 0;
  await_layout (list, scroll);
}
