#include "config.h"

#include "parser/bgv/sg-graal-dialect.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/color/sg-coloring.h"
#include "parser/bgv/sg-graal-private.h"

/* Java prints an identity hash with up to eight digits. Fewer than this may well be a word. */
#define MIN_ADDRESS_DIGITS 5

static gboolean
is_volatile_key (const char *key)
{
  static const char *const keys[] = {
    "id", "idx", "block", "nodeToBlock", "profileData", "call diff", NULL,
  };
  g_autofree char *lower = g_ascii_strdown (key, -1);

  /* An allocation lists its inputs' ids a second time, under keys such as “object(79)”. */
  return g_strv_contains (keys, key) || g_str_has_prefix (key, "object(") ||
         strstr (lower, "frequency") != NULL || strstr (lower, "probabilit") != NULL;
}

/* As in “Op@1b6d3586”, “Node[0x7f8204572800]”, or a speculation's “hash: 0x7a7de4c6”. */
static const char *
find_address (const char *text, const char *from, const char **end)
{
  for (const char *mark = from; (mark = strpbrk (mark, "@[/ ")) != NULL; mark++)
    {
      gboolean is_mark =
          *mark == ' ' ? mark - text >= 5 && g_str_has_prefix (mark - 5, "hash:") : mark > text;
      const char *digits;

      if (!is_mark || (*mark != '@' && !g_str_has_prefix (mark + 1, "0x")))
        continue;

      digits = mark + 1 + (*mark == '@' ? 0 : strlen ("0x"));
      *end = digits + strspn (digits, "0123456789abcdef");
      if (*end - digits >= MIN_ADDRESS_DIGITS && !g_ascii_isalnum (**end))
        return mark;
    }

  return NULL;
}

static const char *const frequency_keys[] = {
  "relativeFrequency",
  "rootRelativeFrequency",
  "probability",
  NULL,
};

static const SgTypeColor stamps[] = {
  { N_ ("Integer"), SG_BLUE, { "i1", "i3", "i6", "i8" } },
  { N_ ("Floating point"), SG_GREEN, { "f3", "f6" } },
  { N_ ("Object, never null"), SG_RED, { "a!", "n!" } },
  { N_ ("Object of exact type"), SG_ORANGE, { "a#", "n#" } },
  { N_ ("Object"), SG_YELLOW, { "a ", "n " } },
  { N_ ("Other stamp"), SG_PURPLE, { "" } },
  { N_ ("No value"), SG_GRAY, { "void" } },
  { NULL },
};

static const SgColorRules node_colors = {
  .frequency_keys = frequency_keys,
  .type_key = "stamp",
  .type_title = N_ ("_Stamp"),
  .types = stamps,
};

/* Truffle's node costs and inlining decisions: green is good news, red is bad. */
static const SgNamedColor verdicts[] = {
  { "NONE", SG_GRAY },          { "MONOMORPHIC", SG_GREEN }, { "POLYMORPHIC", SG_YELLOW },
  { "MEGAMORPHIC", SG_PURPLE }, { "UNINITIALIZED", SG_RED }, { "Inlined", SG_GREEN },
  { "Expanded", SG_YELLOW },    { "Cutoff", SG_RED },        { "Indirect", SG_BLUE },
  { "Removed", SG_GRAY },       { "BailedOut", SG_PURPLE },  { NULL },
};

static const SgColorRules tree_colors = {
  .frequency_keys = frequency_keys,
  .verdict_keys = (const char *const[]){ "cost", "state", NULL },
  .verdicts = verdicts,
};

/* Graal's package has been renamed twice. */
#define DUMPED_BY_A_JVM                                                                            \
  .has_phases = TRUE, .is_volatile_key = is_volatile_key, .find_volatile_text = find_address,      \
  .ignores_packages = TRUE

const SgDialect sg_graal_dialect = {
  .name = "graal",
  .machine = "graal",
  .scopes = &sg_graal_scope_rules,
  .get_probabilities = sg_graal_get_probabilities,
  .get_frequency = sg_graal_get_frequency,
  .summarize = sg_graal_summarize,
  .read_phase_name = sg_graal_read_phase_name,
  .listing = &sg_graal_listing,
  .source_hint = N_ (
      "This graph has no source positions. Graal records them when run with -Dgraal.TrackNodeSourcePosition=true."),
  .filters = SG_ALL_FILTERS,
  .chips_show_detail = TRUE, /* the name of an object constant is mostly its type */
  .colors = &node_colors,
  .label = sg_graal_label,
  .simplify = sg_graal_simplify,
  DUMPED_BY_A_JVM,
};

const SgDialect sg_tree_dialect = {
  .name = "tree",
  .sibling_machine = "graal",
  .is_tree = TRUE,
  .colors = &tree_colors,
  DUMPED_BY_A_JVM,
};

const SgDialect sg_bgv_dialect = {
  .name = "bgv",
  .listing = &sg_graal_listing,
  .sibling_machine = "graal",
  .filters = SG_PLAIN_FILTERS,
  .colors = &node_colors,
  DUMPED_BY_A_JVM,
};
