#pragma once

#include "ui/canvas/sg-graph-view.h"

G_BEGIN_DECLS

/* One page, or two side by side, each with a graph view of its own. Its pages sleep unless a window
 * shows it.
 *
 * Signals:
 *   "changed"   it was split, joined, linked or unlinked, or another page became the current one
 *   "retitled"  one of its pages has another entry */
#define SG_TYPE_TAB (sg_tab_get_type ())
G_DECLARE_FINAL_TYPE (SgTab, sg_tab, SG, TAB, GtkBox)

#define SG_MAX_TAB_PAGES 2

SgTab *sg_tab_new (SgPage *page);

/* From left to right. */
guint sg_tab_get_n_pages (SgTab *self);
SgPage *sg_tab_get_page (SgTab *self, guint index);
SgGraphView *sg_tab_get_view (SgTab *self, guint index);

/* The index of the page that the user works in. */
guint sg_tab_get_current (SgTab *self);
void sg_tab_set_current (SgTab *self, guint index);

/* Puts @page on the right of the only one, and makes it current. The two are not linked yet. */
void sg_tab_split (SgTab *self, SgPage *page);

/* Turns to the other side, or to a new one that is linked, and shows @graph there. The view that
 * the user leaves stays where it is. */
void sg_tab_show_beside (SgTab *self, SgEntryRef graph);

/* See SgLink. The views of linked pages also pan together. */
void sg_tab_set_linked (SgTab *self, gboolean is_linked);
gboolean sg_tab_is_linked (SgTab *self);

/* Closes one of two pages. */
void sg_tab_close_page (SgTab *self, guint index);

/* For the window. A title begins with what tells the tab from its @neighbours. The tooltip is
 * markup. */
char *sg_tab_make_title (SgTab *self, const GPtrArray *neighbours);
char *sg_tab_make_tooltip (SgTab *self);
void sg_tab_set_shown (SgTab *self, gboolean is_shown);

G_END_DECLS
