#include "config.h"

#include "ui/inspector/sg-section.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ui/common/sg-widgets.h"
#include "ui/inspector/sg-pair.h"
#include "ui/inspector/sg-text-window.h"
#include "util/sg-text.h"

/* Making rows is the longest that the window does at a change of selection. */
#define ROWS_PER_PAGE 24

/* A longer value gets the whole width, below its key. Digits are wider than most letters. */
#define MAX_CHARS_BESIDE_KEY 18
#define MAX_DIGITS_BESIDE_KEY 16

/* Longer text is cut on the screen, but copied whole. */
#define MAX_SHOWN_CHARS 400
#define MAX_SHOWN_LINES 12

struct _SgSection
{
  GtkBox parent_instance;

  GtkWidget *title;
  GtkBox *rows;
  GtkWidget *more_button;

  guint n_rows;
  guint n_made;
  guint first_page;
  SgMakeRowFunc make_row;
  gpointer user_data;
  GDestroyNotify free_user_data;
};

G_DEFINE_FINAL_TYPE (SgSection, sg_section, GTK_TYPE_BOX)

static void
forget_source (SgSection *self)
{
  if (self->free_user_data != NULL)
    self->free_user_data (self->user_data);
  self->free_user_data = NULL;
  self->n_rows = self->n_made = 0;
}

static void
make_page (SgSection *self)
{
  guint end =
      MIN (self->n_rows, self->n_made > 0 ? self->n_made + ROWS_PER_PAGE : self->first_page);
  guint n_left = self->n_rows - end;
  g_autofree char *label =
      g_strdup_printf (ngettext ("Show More (%'u Left)", "Show More (%'u Left)", n_left), n_left);

  for (; self->n_made < end; self->n_made++)
    sg_section_append (self, self->make_row (self->n_made, self->user_data));

  gtk_button_set_label (GTK_BUTTON (self->more_button), label);
  gtk_widget_set_visible (self->more_button, n_left > 0);
}

void
sg_section_clear (SgSection *self)
{
  sg_box_clear (self->rows);
  forget_source (self);
  gtk_widget_set_visible (self->more_button, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
sg_section_append (SgSection *self, GtkWidget *row)
{
  gtk_box_append (self->rows, row);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
sg_section_set_rows (SgSection *self,
                     guint n_rows,
                     SgMakeRowFunc make_row,
                     gpointer user_data,
                     GDestroyNotify free_user_data)
{
  sg_section_clear (self);
  self->n_rows = n_rows;
  self->make_row = make_row;
  self->user_data = user_data;
  self->free_user_data = free_user_data;
  make_page (self);
}

void
sg_section_set_title (SgSection *self, const char *title)
{
  gtk_label_set_text (GTK_LABEL (self->title), title);
  gtk_widget_set_visible (self->title, title != NULL);
}

void
sg_section_set_first_page (SgSection *self, guint n_rows)
{
  self->first_page = n_rows;
}

static void
sg_section_finalize (GObject *object)
{
  forget_source (SG_SECTION (object));
  G_OBJECT_CLASS (sg_section_parent_class)->finalize (object);
}

static void
sg_section_class_init (SgSectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_section_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "section");
}

static void
sg_section_init (SgSection *self)
{
  self->first_page = ROWS_PER_PAGE;
  self->title = sg_label_new_ellipsized (NULL, "heading");
  g_object_set (self->title, "wrap", TRUE, "lines", 2, NULL);
  self->rows = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  self->more_button = gtk_button_new ();

  gtk_widget_add_css_class (self->more_button, "flat");
  sg_connect (self->more_button, "clicked", make_page, self);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), self->title);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->rows));
  gtk_box_append (GTK_BOX (self), self->more_button);
  sg_section_set_title (self, NULL);
  sg_section_clear (self);
}

SgSection *
sg_section_new (const char *title)
{
  SgSection *self = g_object_new (SG_TYPE_SECTION, NULL);

  sg_section_set_title (self, title);

  return self;
}

static GtkWidget *
make_key (const char *key)
{
  g_autofree char *line = key != NULL ? sg_text_to_line (key, MAX_SHOWN_CHARS) : NULL;
  GtkWidget *label = key != NULL ? sg_label_new_ellipsized (line, "dim-label") : NULL;

  if (label != NULL)
    sg_widget_set_tooltip (label, line);

  return label;
}

static char *
abridge (const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_SHOWN_CHARS);
  GString *lines = g_string_new (line);

  g_string_replace (lines, "␊", "\n", MAX_SHOWN_LINES - 1);

  return g_string_free (lines, FALSE);
}

static gboolean
has_many_lines (const char *text)
{
  for (guint i = 0; i < MAX_SHOWN_LINES && text != NULL; i++)
    text = *text != '\0' ? strchr (text + 1, '\n') : NULL;

  return text != NULL;
}

static void
show_all_cb (GtkWidget *link)
{
  sg_text_window_present (link, g_object_get_data (G_OBJECT (link), "key"),
                          g_object_get_data (G_OBJECT (link), "text"));
}

static GtkWidget *
make_text_link (const char *key, const char *text)
{
  GtkWidget *link = sg_link_row_new (NULL, _ ("Show All"));

  g_object_set_data_full (G_OBJECT (link), "key", sg_text_to_line (key, MAX_SHOWN_CHARS), g_free);
  g_object_set_data_full (G_OBJECT (link), "text", g_strdup (text), g_free);
  g_signal_connect (link, "clicked", G_CALLBACK (show_all_cb), NULL);
  return link;
}

GtkWidget *
sg_text_row_new (const char *key, const char *text)
{
  GtkWidget *row = sg_value_row_new (key, text), *box;

  if (!has_many_lines (text))
    return row;

  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (box), row);
  gtk_box_append (GTK_BOX (box), make_text_link (key, text));
  return box;
}

GtkWidget *
sg_value_row_new (const char *key, const char *text)
{
  g_autofree char *line = abridge (text);
  gboolean is_long = g_utf8_strlen (line, -1) >
                     (g_ascii_isdigit (line[0]) ? MAX_DIGITS_BESIDE_KEY : MAX_CHARS_BESIDE_KEY);
  GtkWidget *value = sg_label_new_wrapping (line, NULL);
  GtkWidget *copy = sg_icon_button_new ("edit-copy-symbolic", _ ("Copy"));
  GtkWidget *row = sg_pair_new (make_key (key), value, copy, is_long);

  /* Otherwise it finds its least width by breaking after every character, which is slow. */
  gtk_label_set_width_chars (GTK_LABEL (value), is_long ? MAX_CHARS_BESIDE_KEY : 6);
  gtk_label_set_selectable (GTK_LABEL (value), TRUE);
  gtk_widget_set_focusable (value, FALSE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (copy), "s", text);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (copy), "win.copy-text");
  gtk_widget_add_css_class (row, "value-row");

  return row;
}

GtkWidget *
sg_link_row_new (const char *key, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_SHOWN_CHARS);
  GtkWidget *button = gtk_button_new ();

  gtk_button_set_child (
      GTK_BUTTON (button),
      sg_pair_new (make_key (key), sg_label_new_ellipsized (line, "accent"), NULL, FALSE));
  gtk_widget_set_css_classes (button, (const char *[]){ "flat", "link-row", NULL });
  sg_widget_set_tooltip (button, line);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, line, -1);

  return button;
}
