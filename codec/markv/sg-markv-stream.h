#pragma once

#include "codec/markv/sg-markv-model-private.h"
#include "codec/markv/sg-markv-observer.h"

G_BEGIN_DECLS

/* Fields as bits, the highest bit of each byte first. */

typedef struct
{
  const SgMarkvModel *model;
  SgMarkvObserver *observer; /* or NULL */
  GByteArray *bytes;
  guint64 held; /* bits that do not fill a word yet, at the low end */
  guint n_held;
} SgMarkvWriter;

/* Writes the fields of one instruction, of which the first is its opcode. */
void sg_markv_writer_put (SgMarkvWriter *self, SgMarkvField *fields, guint n_fields);

/* Pads the last byte with zeros. */
void sg_markv_writer_flush (SgMarkvWriter *self);

/* Adds the surprise flag to the opcode's choices if the other fields call for it, and says so. */
gboolean sg_markv_flag_surprise (const SgMarkvModel *model, SgMarkvField *fields, guint n_fields);

typedef struct
{
  const SgMarkvModel *model;
  SgMarkvObserver *observer; /* or NULL */
  const guint8 *bytes;
  gsize size;
  guint64 position; /* in bits. It may pass the end, where all bits read as zero. */
  guint8 is_calm;   /* the instruction at hand has no surprise */
} SgMarkvReader;

SgMarkvSymbol sg_markv_reader_get_observed (SgMarkvReader *self, const SgMarkvField *field);
SgMarkvSymbol sg_markv_reader_get_unobserved (SgMarkvReader *self, const SgMarkvField *field);

/* Says whether a field will be read without a look at its contexts. */
static inline gboolean
sg_markv_reader_presumes (const SgMarkvReader *self, const SgMarkvField *field)
{
  return field->is_presumed & self->is_calm;
}

static inline SgMarkvSymbol
sg_markv_reader_get (SgMarkvReader *self, const SgMarkvField *field)
{
  if (G_UNLIKELY (self->observer != NULL))
    return sg_markv_reader_get_observed (self, field);

  return sg_markv_reader_presumes (self, field) ? SG_MARKV_GUESS
                                                : sg_markv_reader_get_unobserved (self, field);
}

static inline gboolean
sg_markv_reader_has_overrun (const SgMarkvReader *self)
{
  return self->position > (guint64) self->size * 8;
}

G_END_DECLS
