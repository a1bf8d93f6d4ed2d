#pragma once

#include "ui/tabs/sg-tab.h"

G_BEGIN_DECLS

/* Keeps the other canvas of a linked tab on what matches the current one's view. The tab owns it.
 */
#define SG_TYPE_TANDEM (sg_tandem_get_type ())
G_DECLARE_FINAL_TYPE (SgTandem, sg_tandem, SG, TANDEM, GObject)

SgTandem *sg_tandem_new (SgTab *tab);

/* For once the current view follows the other, as soon as both are drawn and matched. */
void sg_tandem_join (SgTandem *self);

G_END_DECLS
