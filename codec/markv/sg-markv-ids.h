#pragma once

#include "codec/sg-markv-field.h"

G_BEGIN_DECLS

/* What encoder and decoder both know about the ids so far, and the lists that rank them. */

typedef enum
{
  SG_MARKV_ID_UNSEEN,
  SG_MARKV_ID_PENDING, /* mentioned, but not defined yet */
  SG_MARKV_ID_UNUSED,
  SG_MARKV_ID_USED,
} SgMarkvIdState;

typedef struct
{
  guint32 id;
  guint32 type;
  guint32 value_type; /* its type, or what that points to */
  guint32 descriptor; /* the same in every module for the same definition */
  guint32 offset;     /* of its definition, in words */
  guint32 twin;       /* the id that took its part when its code was repeated */
  guint32 twin_distance;
  guint32 newer; /* its neighbours in a list, as indexes of records */
  guint32 older;
  guint8 state;
  guint8 class;
} SgMarkvId;

/* Each list is a ring through a record of its own, whose id is 0. */
#define SG_MARKV_PENDING_LIST 1
#define SG_MARKV_LIST(class, state) (2 * (class) + (state))

typedef struct
{
  SgMarkvId *records; /* first one of all zeros for unseen ids, then the heads of the lists */
  guint n_records;
  guint capacity;

  guint32 limit; /* ids from here on, and 0, stay unseen */
  guint32 *record_of;
  guint64 *seen;
  guint64 *pending;

  guint n_values; /* in the list of unused ones */
  guint32 cursor; /* the latest id to be defined, or mentioned ahead of its definition */
  guint32 fresh;  /* the latest to be defined without an earlier mention */
} SgMarkvIds;

void sg_markv_ids_init (SgMarkvIds *self, guint32 bound);
void sg_markv_ids_clear (SgMarkvIds *self);

/* Makes room, so that records stay where they are while this many ids are touched. */
void sg_markv_ids_reserve (SgMarkvIds *self, guint n_ids);

/* The symbol that finds @id, and the reverse. @expected_type tells alike ids from unlike. */
SgMarkvSymbol sg_markv_ids_locate (const SgMarkvIds *self, guint32 id, guint32 expected_type);
gboolean sg_markv_ids_resolve (const SgMarkvIds *self,
                               SgMarkvSymbol symbol,
                               guint32 expected_type,
                               guint32 *id);

/* Records a mention of @id, whose record is @record. */
void sg_markv_ids_touch (SgMarkvIds *self, SgMarkvId *record, guint32 id);

/* Moves a touched id to the unused or used list of a class. */
void sg_markv_ids_define (SgMarkvIds *self, SgMarkvId *record, guint class, guint state);
void sg_markv_ids_end_function (SgMarkvIds *self);

/* Only records whose id is not 0 may be changed. */
static inline SgMarkvId *
sg_markv_ids_get (const SgMarkvIds *self, guint32 id)
{
  return &self->records[id < self->limit ? self->record_of[id] : 0];
}

/* The newest unused value, or a record that knows nothing. */
static inline const SgMarkvId *
sg_markv_ids_peek_value (const SgMarkvIds *self)
{
  guint list = SG_MARKV_LIST (SG_MARKV_CLASS_VALUE, SG_MARKV_ID_UNUSED);

  return &self->records[self->records[list].older];
}

G_END_DECLS
