#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Lists the user's rules, with the number of nodes that each matches in the graph on show. It is
 * offered while there are rules, so that nothing is hidden without a trace. */
#define SG_TYPE_RULES_PANEL (sg_rules_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgRulesPanel, sg_rules_panel, SG, RULES_PANEL, SgPageWidget)

/* Puts the cursor in the last rule, or in a new one if there are none. */
void sg_rules_panel_edit (SgRulesPanel *self);

/* Adds this panel, its menu items and these actions:
 *
 *   "win.rules"
 *   "win.import-rules", "win.export-rules"
 *   "win.rule-for-class", "win.rule-for-search"  take an SgRuleAction as an int32 */
void sg_rules_install (SgWindow *window);

/* An item for each kind of rule, which activates one of the last two. */
GMenuModel *sg_rules_menu_new (const char *action_name);

G_END_DECLS
