#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Numbered as in ONNX. The numbers left out are types that have a name but cannot be held. */
typedef enum
{
  SG_ELEMENT_UNKNOWN = 0,
  SG_ELEMENT_FLOAT32 = 1,
  SG_ELEMENT_UINT8 = 2,
  SG_ELEMENT_INT8 = 3,
  SG_ELEMENT_UINT16 = 4,
  SG_ELEMENT_INT16 = 5,
  SG_ELEMENT_INT32 = 6,
  SG_ELEMENT_INT64 = 7,
  SG_ELEMENT_BOOL = 9,
  SG_ELEMENT_FLOAT16 = 10,
  SG_ELEMENT_FLOAT64 = 11,
  SG_ELEMENT_UINT32 = 12,
  SG_ELEMENT_UINT64 = 13,
  SG_N_ELEMENT_TYPES = 27,
} SgElementType;

/* The letters are NumPy's. */
typedef enum
{
  SG_KIND_UNSUPPORTED = 0,
  SG_KIND_BOOL = 'b',
  SG_KIND_FLOAT = 'f',
  SG_KIND_SIGNED = 'i',
  SG_KIND_UNSIGNED = 'u',
} SgElementKind;

/* One element of a wide type. */
typedef union
{
  double real;
  gint64 integer;
  guint64 natural;
} SgWide;

/* Each gives SG_ELEMENT_UNKNOWN if there is no such type. */
SgElementType sg_element_type_from_code (gint64 code);
SgElementType sg_element_type_from_name (const char *name);
SgElementType sg_element_type_from_kind (SgElementKind kind, gsize size);

const char *sg_element_type_get_name (SgElementType type);
SgElementKind sg_element_type_get_kind (SgElementType type);
gsize sg_element_type_get_size (SgElementType type);

/* The one of float64, int64 and uint64 that holds every value of @type. */
SgElementType sg_element_type_widen (SgElementType type);

/* The least or the greatest value of @type, in its wide type. */
SgWide sg_element_type_get_limit (SgElementType type, gboolean greatest);

/* Fails unless tensors can hold @type. */
gboolean sg_element_type_check (SgElementType type, GError **error);

/* Floats round to nearest, and towards zero when they become integers; integers wrap. */
void sg_elements_convert (SgElementType to_type,
                          gpointer to,
                          SgElementType from_type,
                          gconstpointer from,
                          gsize count);

G_END_DECLS
