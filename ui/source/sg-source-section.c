#include "config.h"

#include "ui/source/sg-source-section.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/inspector/sg-section.h"
#include "ui/source/sg-source-line.h"
#include "ui/source/sg-source-loader.h"

struct _SgSourceSection
{
  SgPageWidget parent_instance;

  SgSection *section;
  guint site; /* of the selected node */
};

G_DEFINE_FINAL_TYPE (SgSourceSection, sg_source_section, SG_TYPE_PAGE_WIDGET)

static SgSourceLoader *
get_loader (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SOURCE_LOADER);
}

/* Between a line and the line that called it stands the method. */
static guint
get_calling_line (const SgScopes *sites, guint site)
{
  return sites->scopes[sites->scopes[site].parent].parent;
}

static void
link_clicked_cb (SgSourceSection *self, GObject *link)
{
  const SgScopes *sites = sg_source_loader_get_sites (get_loader (self));
  guint site = GPOINTER_TO_UINT (g_object_get_data (link, "site"));

  sg_source_select_nodes (sg_page_widget_get_page (self), sites->scopes[site].nodes);
}

static GtkWidget *
make_row (guint index, gpointer user_data)
{
  SgSourceSection *self = user_data;
  const SgScopes *sites = sg_source_loader_get_sites (get_loader (self));
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  SgSourceLine *line = sg_source_line_new ();
  g_autofree char *place = NULL;
  guint site = self->site;
  GtkWidget *link;

  while (index-- > 0)
    site = get_calling_line (sites, site);

  place = sg_frame_describe_line (sites->scopes[site].frame);
  link = sg_link_row_new (NULL, place);
  sg_widget_set_tooltip (link, _ ("Select All Nodes from This Line"));
  g_object_set_data (G_OBJECT (link), "site", GUINT_TO_POINTER (site));
  sg_connect (link, "clicked", link_clicked_cb, self);
  sg_source_line_show (line, sg_source_loader_get_folder (get_loader (self)),
                       sg_page_get_graph (sg_page_widget_get_page (self)),
                       sites->scopes[site].frame);

  gtk_box_append (GTK_BOX (row), link);
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (line));
  return row;
}

static void
update (SgSourceSection *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgScopes *sites = sg_source_loader_get_sites (get_loader (self));
  guint node = sg_page_get_selected_node (page);

  sg_section_clear (self->section);
  self->site = sites != NULL && node != SG_NONE ? sites->scope_of_node[node] : 0;
  if (self->site == 0)
    return;

  if (sg_source_folder_may_read (sg_source_loader_get_folder (get_loader (self)),
                                 sg_frame_get_location (sites->scopes[self->site].frame)))
    {
      sg_section_set_rows (self->section, sites->scopes[self->site].depth / 2, make_row, self,
                           NULL);
    }
  else
    {
      GtkWidget *link = sg_link_row_new (NULL, _ ("Choose Source Folder…"));

      gtk_actionable_set_action_name (GTK_ACTIONABLE (link), "win.choose-source-folder");
      sg_section_append (self->section, make_row (0, self));
      sg_section_append (self->section, link);
    }
}

static void
sg_source_section_page_changed (SgPageWidget *widget)
{
  update (SG_SOURCE_SECTION (widget));
}

static void
sg_source_section_class_init (SgSourceSectionClass *klass)
{
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_source_section_page_changed;
}

static void
sg_source_section_init (SgSourceSection *self)
{
  self->section = sg_section_new (_ ("Source Lines"));
  gtk_box_set_homogeneous (GTK_BOX (self), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->section));

  sg_connect_page (self, SG_TYPE_SOURCE_LOADER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update, self);
}
