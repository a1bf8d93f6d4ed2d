#pragma once

#include "executor/graal/lowered/sg-graal-access.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* Where a compilation's graphs have the parts of objects. A dump has no layouts, but an access
 * names both an offset and what is there. Any one phase may be wrong, so several are asked, and
 * only what most of them say counts. Offsets and sizes are in bytes, and -1 if unknown. Immutable.
 */
typedef struct
{
  gint64 hub_offset;
  gint64 length_offset; /* which is also where an instance's fields can start */
  gint64 reference_size;

  /* The program itself reads or writes memory without checks, as Unsafe does. */
  gboolean is_unchecked;

  /* See sg_graal_expects_wide_strings(). */
  gboolean expects_wide_strings;

  /*< private >*/
  gint64 array_bases[SG_JAVA_OBJECT + 1]; /* as the accesses to elements have them */
  gboolean aligns_elements; /* an array's elements start at a whole word, whatever their size */
  guint box_caches;         /* a bit for each type whose constant array of boxes is valueOf()'s */
  GHashTable *fields;  /* a location → SgGraalPlacedField, or NULL if several have its name */
  GHashTable *classes; /* a class → a GArray of the SgGraalPlacedField that initialize it */
} SgGraalLayout;

/* Reads it from @graph, and from the other phases of @source unless that has no document. Blocks.
 */
SgGraalLayout *sg_graal_layout_new (const SgGraph *graph, SgEntryRef source);
void sg_graal_layout_free (SgGraalLayout *self);

/* The field that a location names, or NULL. */
const SgGraalPlacedField *sg_graal_layout_find_field (const SgGraalLayout *self,
                                                      const char *location);

/* The fields that the graphs write, without naming them, into a new object of a class, as
 * SgGraalPlacedField. NULL unless all of them are known. */
const GArray *sg_graal_layout_get_initial_fields (const SgGraalLayout *self,
                                                  const char *class_name);

/* Where an array's elements start, and how large each is. */
gint64 sg_graal_layout_get_array_base (const SgGraalLayout *self, SgJavaType element_type);
gint64 sg_graal_layout_get_element_size (const SgGraalLayout *self, SgJavaType element_type);

/* If a constant of this class can only be the array of boxes that valueOf() shares, gives their
 * type, and otherwise void. */
SgJavaType sg_graal_layout_find_box_cache (const SgGraalLayout *self, const char *class_name);

G_END_DECLS
