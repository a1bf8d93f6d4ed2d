#pragma once

#include "codec/markv/sg-markv-model-private.h"

G_BEGIN_DECLS

/* Learns Huffman tables from the fields of example modules. */

typedef struct
{
  SgMarkvField field;
  guint32 family;
  float weight;
} SgMarkvExample;

typedef struct
{
  SgMarkvSymbol key;
  double weight;
  guint length;
} SgMarkvDraftCode;

typedef struct
{
  guint32 context;
  gboolean is_sure;
  guint n_codes;
  SgMarkvDraftCode codes[]; /* by rising key */
} SgMarkvDraftTable;

/* Adds tables to @tables, which owns them and finds them by context. @examples come
 * family by family. A symbol counts as common if @min_families use it. */
void sg_markv_learn_tables (const SgMarkvExample *examples,
                            guint n_examples,
                            guint min_families,
                            GHashTable *tables);

/* Sets the lengths of at least two codes from their weights. */
void sg_markv_assign_lengths (SgMarkvDraftCode *codes, guint n_codes);

G_END_DECLS
