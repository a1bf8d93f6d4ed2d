#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* A ZIP archive of a state and of some files, its members; see docs/investigations.md. As a
 * document it has the graphs of all members, one after another. The members are unpacked into the
 * spool and have no path, so nothing that they name can be looked for beside them. */
#define SG_TYPE_INVESTIGATION (sg_investigation_get_type ())
G_DECLARE_FINAL_TYPE (SgInvestigation, sg_investigation, SG, INVESTIGATION, SgDocument)

#define SG_INVESTIGATION_SUFFIX "seaglass"
#define SG_INVESTIGATION_FIRST_NAME "seaglass-investigation"

#define SG_MAX_INVESTIGATION_SIZE ((gsize) 1 << 30)
#define SG_MAX_UNPACKED_INVESTIGATION_SIZE ((guint64) 4 << 30)
#define SG_MAX_MEMBERS 1000

/* For its SgFormat. */
gboolean sg_investigation_sniff (const guint8 *head, gsize size);
SgDocument *sg_investigation_new (const char *name,
                                  const char *path,
                                  GBytes *contents,
                                  GCancellable *cancellable,
                                  GError **error);

/* Of SgDocument. */
const GPtrArray *sg_investigation_get_members (SgInvestigation *self);

/* Every address in it is of the investigation itself, and it holds no other path. */
GVariant *sg_investigation_get_state (SgInvestigation *self);

G_END_DECLS
