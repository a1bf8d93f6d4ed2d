#include "config.h"

#include "ui/fold/sg-fold-bar.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/fold/sg-fold-controller.h"
#include "util/sg-text.h"

#define MAX_NAME_CHARS 200

/* Of a long way, only the root and so many scopes near the entered one and the end are shown. */
#define N_NEAR_CRUMBS 2

struct _SgFoldBar
{
  SgPageWidget parent_instance;

  GtkBox *crumbs;
  GtkLabel *bulk;
};

G_DEFINE_FINAL_TYPE (SgFoldBar, sg_fold_bar, SG_TYPE_PAGE_WIDGET)

static GtkWidget *
make_separator (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "css-classes",
                       (const char *[]){ "dim-label", NULL }, "accessible-role",
                       GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

static GtkWidget *
make_crumb (const SgFolding *folding, guint index)
{
  const SgScope *scope = &folding->scopes->scopes[index];
  g_autofree char *name =
      sg_text_to_line (index > 0 ? scope->name : _ ("Whole Graph"), MAX_NAME_CHARS);
  g_autofree char *full_name = sg_text_to_line (scope->full_name, MAX_NAME_CHARS);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                   index > 0 ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_NONE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                    "focus-on-click", FALSE, "tooltip-text", full_name, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.enter-scope");
  if (index != folding->entered)
    gtk_widget_add_css_class (label, "body");
  if (index > folding->entered)
    gtk_widget_add_css_class (label, "dim-label");

  return button;
}

static void
add_crumbs (SgFoldBar *self, const SgFolding *folding, guint last)
{
  const SgScope *scopes = folding->scopes->scopes;
  guint entered_depth = scopes[folding->entered].depth;
  gboolean is_in_gap = FALSE;

  for (guint i = last; i != SG_NONE; i = scopes[i].parent)
    {
      guint depth = scopes[i].depth;

      if (i != 0 && scopes[last].depth - depth >= N_NEAR_CRUMBS &&
          (depth > entered_depth || entered_depth - depth > N_NEAR_CRUMBS))
        {
          is_in_gap = TRUE;
          continue;
        }

      if (i != last)
        gtk_box_prepend (self->crumbs, make_separator (is_in_gap ? "› … ›" : "›"));
      gtk_box_prepend (self->crumbs, make_crumb (folding, i));
      is_in_gap = FALSE;
    }
}

static void
update (SgFoldBar *self)
{
  SgFoldController *controller = sg_page_widget_get_tool (self, SG_TYPE_FOLD_CONTROLLER);
  const SgScene *scene =
      sg_scene_provider_get_scene (sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER));
  const SgFolding *folding = scene != NULL ? scene->folding : NULL;
  const SgFold *selected = sg_fold_controller_get_selected_box (controller);
  g_autofree char *bulk = NULL;

  sg_box_clear (self->crumbs);

  gtk_widget_set_visible (GTK_WIDGET (self), folding != NULL && folding->scopes != NULL &&
                                                 folding->scopes->n_scopes > 1);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  if (selected == NULL || selected->scope == NULL)
    selected = sg_fold_controller_get_selected_frame (controller);

  /* There is no room for this beside a long way. */
  bulk = sg_text_to_line (selected == NULL && folding->entered == 0 ? folding->bulk : "",
                          MAX_NAME_CHARS);
  gtk_label_set_text (self->bulk, bulk);

  add_crumbs (self, folding,
              selected != NULL ? (guint) (selected->scope - folding->scopes->scopes)
                               : folding->entered);
}

static void
sg_fold_bar_page_changed (SgPageWidget *widget)
{
  update (SG_FOLD_BAR (widget));
}

static void
sg_fold_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_FOLD_BAR);

  G_OBJECT_CLASS (sg_fold_bar_parent_class)->dispose (object);
}

static void
sg_fold_bar_class_init (SgFoldBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_fold_bar_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_fold_bar_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("fold/sg-fold-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgFoldBar, crumbs);
  gtk_widget_class_bind_template_child (widget_class, SgFoldBar, bulk);
}

static void
sg_fold_bar_init (SgFoldBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update, self);
}
