#include "config.h"

#include <glib/gi18n.h>

#include "tests/ui/sg-ui-test.h"
#include "util/sg-paths.h"

#define SMALL_SCREEN_WIDTH 1024
#define SMALL_SCREEN_HEIGHT 600

static void check_menu (GMenuModel *menu);

/* @taken maps the mnemonics met so far to their labels. */
static void
check_section (GMenuModel *section, GHashTable *taken)
{
  for (int i = 0; i < g_menu_model_get_n_items (section); i++)
    {
      g_autoptr (GMenuModel) inner = g_menu_model_get_item_link (section, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (section, i, G_MENU_LINK_SUBMENU);
      g_autofree char *label = NULL;
      gunichar mnemonic = 0;
      gpointer key;

      if (inner != NULL)
        check_section (inner, taken);
      if (submenu != NULL)
        check_menu (submenu);

      if (g_menu_model_get_item_attribute (section, i, G_MENU_ATTRIBUTE_LABEL, "s", &label))
        pango_parse_markup (label, -1, '_', NULL, NULL, &mnemonic, NULL);
      if (mnemonic == 0)
        continue;

      key = GUINT_TO_POINTER (g_unichar_tolower (mnemonic));
      if (g_hash_table_contains (taken, key))
        {
          g_test_message ("“%s” and “%s” share a mnemonic", label,
                          (const char *) g_hash_table_lookup (taken, key));
          g_test_fail ();
        }
      g_hash_table_insert (taken, key, g_steal_pointer (&label));
    }
}

static void
check_menu (GMenuModel *menu)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  check_section (menu, taken);
}

/* Returns how many there are. */
static guint
check_menus_in (GtkWidget *widget)
{
  guint n_menus = 0;

  if (GTK_IS_POPOVER_MENU (widget) &&
      gtk_popover_menu_get_menu_model (GTK_POPOVER_MENU (widget)) != NULL)
    {
      check_menu (gtk_popover_menu_get_menu_model (GTK_POPOVER_MENU (widget)));
      return 1;
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n_menus += check_menus_in (child);

  return n_menus;
}

static void
assert_fits (SgWindow *window)
{
  GtkWidget *content = gtk_widget_get_first_child (GTK_WIDGET (window));
  int height;
  int width;

  gtk_widget_measure (content, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint (width, <=, SMALL_SCREEN_WIDTH);
  gtk_widget_measure (content, GTK_ORIENTATION_VERTICAL, SMALL_SCREEN_WIDTH, &height, NULL, NULL,
                      NULL);
  g_assert_cmpint (height, <=, SMALL_SCREEN_HEIGHT);
}

static void
check_window (SgWindow *window)
{
  static const char *const samples[] = { "collatz.bgv.gz", "network.onnx", "shader.spv" };

  g_assert_cmpuint (check_menus_in (GTK_WIDGET (window)), >=, 3);

  assert_fits (window);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      sg_ui_test_open_sample (window, samples[i], 0);
      assert_fits (window);
    }
}

static void
speak (const char *language)
{
  g_setenv ("LANGUAGE", language, TRUE);
  sg_paths_init_locale ();
}

static void
test_german (void)
{
  speak ("de");

  if (g_str_equal (_ ("Find nodes"), "Knoten suchen"))
    {
      SgWindow *window = sg_ui_test_new_window ();

      check_window (window);
      sg_ui_test_close (window);
    }
  else
    g_test_skip ("This C library translates nothing in the C.UTF-8 locale");

  speak ("C");
}

void
sg_test_add_translations (void)
{
  sg_ui_test_add ("/translations/english", check_window);
  g_test_add_func ("/translations/german", test_german);
}
