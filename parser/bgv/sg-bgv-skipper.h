#pragma once

#include "parser/bgv/sg-bgv-format.h"
#include "parser/bgv/sg-bgv-history.h"

G_BEGIN_DECLS

/* Steps over the parts of a record without building anything. It checks all that it passes, so
 * that decoding can trust the bytes, and notes where pool slots are defined. */
typedef struct
{
  SgReader *reader;
  guint layout;

  /*< private >*/
  GArray *slots;
  GByteArray *port_lists;
  GArray *definitions; /* not yet in the history */
  GArray *replaced;    /* what the definitions since the last commit overwrote */
  guint depth;
} SgBgvSkipper;

void sg_bgv_skipper_init (SgBgvSkipper *self);
void sg_bgv_skipper_clear (SgBgvSkipper *self);

/* Empties the pool, as a header does. */
void sg_bgv_skipper_restart (SgBgvSkipper *self, guint layout);

/* Keeps, or takes back, the definitions passed since either was last called. */
void sg_bgv_skipper_commit (SgBgvSkipper *self);
void sg_bgv_skipper_roll_back (SgBgvSkipper *self);

/* Moves the kept definitions to @history, and says how many. Call it straight after either. */
guint sg_bgv_skipper_publish (SgBgvSkipper *self, SgBgvHistory *history, guint64 horizon);

/* Each begins after the record's tag. */
void sg_bgv_skip_group (SgBgvSkipper *self);
void sg_bgv_skip_properties (SgBgvSkipper *self);

/* A graph is these three, with as many nodes as the first returns. A node returns its edges. */
guint sg_bgv_skip_graph_head (SgBgvSkipper *self);
guint sg_bgv_skip_node (SgBgvSkipper *self);
void sg_bgv_skip_blocks (SgBgvSkipper *self);

G_END_DECLS
