#pragma once

#include "ui/canvas/sg-graph-view.h"

G_BEGIN_DECLS

/* One page, or two side by side, each with a graph view of its own. Its pages sleep unless a window
 * shows it.
 *
 * Properties, read only: "title", and "tooltip", which is markup.
 * Signals:
 *   "changed"      it was split or joined, or another page became the current one
 *   "first-shown"  a window shows it for the first time */
#define SG_TYPE_TAB (sg_tab_get_type ())
G_DECLARE_FINAL_TYPE (SgTab, sg_tab, SG, TAB, GtkBox)

#define SG_MAX_TAB_PAGES 2

SgTab *sg_tab_new (SgPage *page);

/* From left to right. */
guint sg_tab_get_n_pages (SgTab *self);
SgPage *sg_tab_get_page (SgTab *self, guint index);
SgGraphView *sg_tab_get_view (SgTab *self, guint index);
void sg_tab_replace_page (SgTab *self, guint index, SgPage *page);

/* The index of the page that the user works in. */
guint sg_tab_get_current (SgTab *self);
void sg_tab_set_current (SgTab *self, guint index);

/* Puts @page on the right of the only one, and makes it current. */
void sg_tab_split (SgTab *self, SgPage *page);

/* Closes one of two pages. */
void sg_tab_close_page (SgTab *self, guint index);

/* For the window. */
void sg_tab_set_shown (SgTab *self, gboolean is_shown);

G_END_DECLS
