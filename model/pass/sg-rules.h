#pragma once

#include "model/pass/sg-reduction.h"
#include "model/search/sg-query.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* The user's own rules, as docs/rules.md describes them. A rule and a set of rules are immutable,
 * and threads share them by reference. */

#define SG_MAX_RULES 256
#define SG_MAX_RULES_SIZE (4 << 20) /* bytes of text */
#define SG_MAX_TEMPLATE_LENGTH 1024 /* bytes */

/* In the order in which they are carried out. */
typedef enum
{
  SG_RULE_HIDE,
  SG_RULE_BYPASS,
  SG_RULE_CHIP,
  SG_RULE_FOLD,
  SG_RULE_LABEL,
  SG_RULE_COLOUR,
  SG_N_RULE_ACTIONS,
} SgRuleAction;

typedef struct
{
  SgRuleAction action;
  gboolean is_on;
  char *argument; /* a label's template or a colour's name; empty for the other actions */
  char *query_text;
  SgQuery *query;
  SgColor hue;
} SgRule;

/* @argument is ignored by an action that takes none. */
SgRule *sg_rule_new (SgRuleAction action,
                     const char *argument,
                     const char *query,
                     gboolean is_on,
                     GError **error);
SgRule *sg_rule_ref (SgRule *self);
void sg_rule_unref (SgRule *self);
gboolean sg_rule_equal (const SgRule *self, const SgRule *other);

/* What a new rule starts with. NULL if the action takes no argument. */
const char *sg_rule_action_get_default (SgRuleAction action);

typedef struct _SgRules SgRules;

/* Takes a reference to each rule. */
SgRules *sg_rules_new (SgRule *const *rules, guint n_rules, GError **error);

/* Those of @other follow those of @self. Each replaces its twin, which may be on or off. */
SgRules *sg_rules_join (const SgRules *self, const SgRules *other, GError **error);

/* From here on NULL is a set without rules. */
SgRules *sg_rules_ref (SgRules *self);
void sg_rules_unref (SgRules *self);
guint sg_rules_get_length (const SgRules *self);
SgRule *sg_rules_get (const SgRules *self, guint index);
gboolean sg_rules_equal (const SgRules *self, const SgRules *other);

/* A message gives @name, the line and the cause. @length is -1 if @text ends in a NUL. */
SgRules *sg_rules_from_text (const char *text, gssize length, const char *name, GError **error);
char *sg_rules_to_text (const SgRules *self);

/* Both block. */
SgRules *sg_rules_load (const char *path, GCancellable *cancellable, GError **error);
gboolean sg_rules_save (const SgRules *self, const char *path, GError **error);

/* The pass. Returns the colours that the rules give to the source's nodes, or NULL if none do. A
 * rule whose query fails matches nothing. */
SgOverlay *sg_rules_apply (const SgRules *self, SgReduction *reduction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgRule, sg_rule_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgRules, sg_rules_unref)

G_END_DECLS
