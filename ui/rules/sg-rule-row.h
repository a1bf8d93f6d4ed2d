#pragma once

#include <gtk/gtk.h>

#include "model/pass/sg-rules.h"

G_BEGIN_DECLS

/* Edits one rule. What is typed counts once Enter is pressed or the field is left.
 *
 * Signals: "changed" when it holds another rule, and "remove" when the user asks for that. */
#define SG_TYPE_RULE_ROW (sg_rule_row_get_type ())
G_DECLARE_FINAL_TYPE (SgRuleRow, sg_rule_row, SG, RULE_ROW, GtkBox)

/* @rule may be NULL, for one that is yet to be typed. */
SgRuleRow *sg_rule_row_new (SgRule *rule);

/* The last that made sense, or NULL. */
SgRule *sg_rule_row_get_rule (SgRuleRow *self);

/* @n_matches is SG_NONE while unknown. @problem says why the query failed, or is NULL. */
void sg_rule_row_set_matches (SgRuleRow *self, guint n_matches, const char *problem);

/* Puts the cursor in the first field. */
void sg_rule_row_edit (SgRuleRow *self);

G_END_DECLS
