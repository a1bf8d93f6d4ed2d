#include "config.h"

#include "ui/diff/sg-diff-options.h"

#include <glib/gi18n.h>

#include "model/diff/sg-changes.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "ui/diff/sg-link.h"
#include "ui/page/sg-page-widget.h"
#include "util/sg-text.h"

#define MAX_LISTED_KEYS 60
#define MAX_KEY_LENGTH 40

struct _SgDiffOptions
{
  GtkPopover parent_instance;

  GtkWidget *keys_heading;
  GtkBox *keys;
};

G_DEFINE_FINAL_TYPE (SgDiffOptions, sg_diff_options, GTK_TYPE_POPOVER)

static SgComparison *
get_comparison (gpointer self)
{
  return sg_page_widget_get_tool (gtk_widget_get_ancestor (self, SG_TYPE_PAGE_WIDGET),
                                  SG_TYPE_COMPARISON);
}

static void
key_toggled_cb (SgDiffOptions *self, GtkCheckButton *check)
{
  sg_comparison_set_ignored (get_comparison (self), g_object_get_data (G_OBJECT (check), "key"),
                             gtk_check_button_get_active (check));
}

/* A key that is ignored has no count. */
static void
add_key (SgDiffOptions *self, const char *key, guint n_nodes)
{
  g_autofree char *name = sg_text_to_line (key, MAX_KEY_LENGTH);
  g_autofree char *counted =
      /* Translators: a property's name, and in how many nodes it differs. */
      g_strdup_printf (ngettext ("%s (%u node)", "%s (%u nodes)", n_nodes), name, n_nodes);
  GtkWidget *check = gtk_check_button_new_with_label (n_nodes > 0 ? counted : name);

  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), n_nodes == 0);
  g_object_set_data_full (G_OBJECT (check), "key", g_strdup (key), g_free);
  sg_connect (check, "toggled", key_toggled_cb, self);
  gtk_box_append (self->keys, check);
}

/* Only on opening, so that the list holds still while it is being ticked. */
static void
list_keys_cb (SgDiffOptions *self)
{
  const char *const *ignored = sg_comparison_get_ignored (get_comparison (self));
  GArray *counts = sg_comparison_get_key_counts (get_comparison (self));
  const SgLinkMatch *match =
      sg_link_get_match (sg_page_get_link (sg_tool_get_page (get_comparison (self))));

  if (counts == NULL && match != NULL)
    counts = match->key_counts;

  sg_box_clear (self->keys);
  for (guint i = 0; ignored[i] != NULL; i++)
    add_key (self, ignored[i], 0);
  for (guint i = 0; counts != NULL && i < MIN (counts->len, MAX_LISTED_KEYS); i++)
    add_key (self, g_array_index (counts, SgKeyCount, i).key,
             g_array_index (counts, SgKeyCount, i).n_nodes);

  gtk_widget_set_visible (self->keys_heading,
                          gtk_widget_get_first_child (GTK_WIDGET (self->keys)) != NULL);
}

static void
sg_diff_options_dispose (GObject *object)
{
  SgDiffOptions *self = SG_DIFF_OPTIONS (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_DIFF_OPTIONS);

  G_OBJECT_CLASS (sg_diff_options_parent_class)->dispose (object);
}

static void
sg_diff_options_class_init (SgDiffOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_diff_options_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("diff/sg-diff-options.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgDiffOptions, keys_heading);
  gtk_widget_class_bind_template_child (widget_class, SgDiffOptions, keys);
  gtk_widget_class_bind_template_callback (widget_class, list_keys_cb);
}

static void
sg_diff_options_init (SgDiffOptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
