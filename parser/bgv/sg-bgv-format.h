#pragma once

#include "parser/sg-reader.h"

G_BEGIN_DECLS

/* The numbers and the smallest fields of Graal's binary graph format. */

#define SG_BGV_MAGIC "BIGV"
#define SG_BGV_HEADER_SIZE 6
#define SG_BGV_NEWEST_MAJOR 8

#define SG_BGV_N_SLOTS 65536
#define SG_BGV_MAX_SUBGRAPH_DEPTH 64

/* A layout is a major version, or this for the headerless dialect of 10 July 2012. */
#define SG_BGV_HEADERLESS 0

typedef enum
{
  SG_BGV_RECORD_GROUP,
  SG_BGV_RECORD_GRAPH,
  SG_BGV_RECORD_CLOSE,
  SG_BGV_RECORD_PROPERTIES,
  SG_BGV_RECORD_HEADER = 'B',
} SgBgvRecordTag;

/* The first byte of a pool reference, and the kind of a pool entry. */
typedef enum
{
  SG_BGV_DEFINITION,
  SG_BGV_STRING,
  SG_BGV_ENUM,
  SG_BGV_CLASS,
  SG_BGV_METHOD,
  SG_BGV_NULL,
  SG_BGV_NODE_CLASS,
  SG_BGV_FIELD,
  SG_BGV_SIGNATURE,
  SG_BGV_POSITION,
  SG_BGV_NODE,
  SG_BGV_N_KINDS,
} SgBgvKind;

typedef enum
{
  SG_BGV_VALUE_REFERENCE,
  SG_BGV_VALUE_INT,
  SG_BGV_VALUE_LONG,
  SG_BGV_VALUE_DOUBLE,
  SG_BGV_VALUE_FLOAT,
  SG_BGV_VALUE_TRUE,
  SG_BGV_VALUE_FALSE,
  SG_BGV_VALUE_ARRAY,
  SG_BGV_VALUE_SUBGRAPH,
} SgBgvValueTag;

/* Where a record lies, and how to read it. */
typedef struct
{
  guint64 start;
  guint64 end;
  guint64 stream;           /* the offset of the header before it */
  guint64 properties_start; /* of the stream's first document properties, or 0 */
  guint64 properties_end;
  guint8 layout;
} SgBgvRecord;

static inline gsize
sg_bgv_get_slot_size (guint layout)
{
  return layout == SG_BGV_HEADERLESS ? 4 : 2;
}

static inline guint32
sg_bgv_read_slot (SgReader *reader, guint layout)
{
  return layout == SG_BGV_HEADERLESS ? (guint32) sg_reader_read_i32 (reader)
                                     : sg_reader_read_u16 (reader);
}

/* A negative count stands for null, which has no items. */
static inline guint
sg_bgv_read_count (SgReader *reader)
{
  gint32 count = sg_reader_read_i32 (reader);

  return MAX (count, 0);
}

/* The number of bytes in the text that follows. */
static inline guint64
sg_bgv_read_text_size (SgReader *reader, guint layout)
{
  return (guint64) sg_bgv_read_count (reader) * (layout == SG_BGV_HEADERLESS ? 2 : 1);
}

static inline guint
sg_bgv_read_property_count (SgReader *reader, guint layout)
{
  guint count = sg_reader_read_u16 (reader);

  return count == G_MAXUINT16 && layout >= 8 ? sg_bgv_read_count (reader) : count;
}

G_END_DECLS
