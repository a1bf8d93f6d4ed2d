#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <glib/gi18n.h>
#include <string.h>

SgPhaseName
sg_graal_read_phase_name (const char *name)
{
  static const char *const fillers[] = { "After phase ", "After subphase " };
  static const struct
  {
    const char *last_phase;
    SgTier tier;
  } tiers[] = {
    { "After parsing", { "parsing", N_ ("Parsing") } },
    { "After TruffleTier", { "truffle", N_ ("Truffle tier") } },
    { "After high tier", { "high", N_ ("High tier") } },
    { "After mid tier", { "mid", N_ ("Mid tier") } },
    { "After low tier", { "low", N_ ("Low tier") } },
  };
  SgPhaseName phase = {
    .brief = name,
    .is_subphase = strstr (name, " subphase ") != NULL || g_str_has_suffix (name, " iteration"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (fillers); i++)
    if (g_str_has_prefix (name, fillers[i]))
      phase.brief = name + strlen (fillers[i]);

  for (guint i = 0; i < G_N_ELEMENTS (tiers); i++)
    if (g_str_equal (name, tiers[i].last_phase))
      phase.ended_tier = &tiers[i].tier;

  return phase;
}
