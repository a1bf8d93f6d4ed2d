#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* What a comparison takes into account, down to single properties. It belongs in a page widget. */
#define SG_TYPE_DIFF_OPTIONS (sg_diff_options_get_type ())
G_DECLARE_FINAL_TYPE (SgDiffOptions, sg_diff_options, SG, DIFF_OPTIONS, GtkPopover)

G_END_DECLS
