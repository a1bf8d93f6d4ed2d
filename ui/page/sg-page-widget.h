#pragma once

#include <gtk/gtk.h>

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* The base of a widget that shows something of a page, or of one of the page's tools.
 *
 * Its "page" property follows that of the nearest ancestor that has one, which in the end is the
 * window. So it needs no constructor and no wiring, in a template or out of one. A widget that is
 * given a page before it enters a window keeps that instead, and passes it on to those within.
 *
 * It keeps no state that belongs to the page. It says in init() what it listens to, and shows
 * everything anew in page_changed():
 *
 *   sg_hit_count_class_init:  SG_PAGE_WIDGET_CLASS (klass)->page_changed = update;
 *   sg_hit_count_init:        sg_connect_page (self, SG_TYPE_SEARCH, "changed", update, self);
 *                             sg_bind_page (self, SG_TYPE_SEARCH, "busy", self->spinner, "visible",
 *                                           G_BINDING_DEFAULT);
 *   update:                   SgSearch *search = sg_page_widget_get_tool (self, SG_TYPE_SEARCH);
 */
#define SG_TYPE_PAGE_WIDGET (sg_page_widget_get_type ())
G_DECLARE_DERIVABLE_TYPE (SgPageWidget, sg_page_widget, SG, PAGE_WIDGET, GtkBox)

struct _SgPageWidgetClass
{
  GtkBoxClass parent_class;

  /* Optional. Called for the first page too, and never for none. The connections, the bindings and
   * the page widgets within have followed already. */
  void (*page_changed) (SgPageWidget *self);
};

/* These take any page widget. Its page is NULL until it enters a window, and never afterwards. */
SgPage *sg_page_widget_get_page (gpointer self);
gpointer sg_page_widget_get_tool (gpointer self, GType type);

/* A @holder is anything with a "page" property, such as a page widget or the window. @source is
 * what to take of whichever page it holds: SG_TYPE_PAGE, SG_TYPE_WORKSPACE, SG_TYPE_OPENER or the
 * type of a tool. Both of these last as long as the holder. */

/* As sg_connect(): calls @callback with @object first. A change of page does not call it. */
#define sg_connect_page(holder, source, signal, callback, object)                                  \
  sg_connect_page_callback ((holder), (source), (signal), G_CALLBACK (callback), (object))
void sg_connect_page_callback (gpointer holder,
                               GType source,
                               const char *signal,
                               GCallback callback,
                               gpointer object);

/* As g_object_bind_property(). A change of page copies the value to @target. */
void sg_bind_page (gpointer holder,
                   GType source,
                   const char *property,
                   gpointer target,
                   const char *target_property,
                   GBindingFlags flags);

G_END_DECLS
