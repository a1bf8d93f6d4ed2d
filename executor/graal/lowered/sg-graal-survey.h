#pragma once

#include "executor/graal/lowered/sg-graal-access.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* What the graphs of a compilation say about layouts, before anything is concluded from it. */

/* An answer, and how many graphs give it. A poll is a GArray of these. */
typedef struct
{
  gint64 value;
  guint n_votes;
  guint latest_voter;
  SgGraalAccess access; /* the first that gave it */
} SgCandidate;

/* How new objects of one class are filled. Before lowering the graphs name the fields, in the order
 * of their offsets. After it they give only the offsets. */
typedef struct
{
  GArray *fields;  /* of SgJavaField */
  GArray *is_set;  /* of gboolean: some allocation gives the field a value other than zero */
  GArray *offsets; /* a poll */
} SgFilling;

typedef struct
{
  GHashTable *fields; /* as in SgGraalLayout, but with no offsets */
  gboolean is_unchecked;
  gboolean expects_wide_strings;
  guint voter; /* counts the graphs from 1 */
  GArray *hub_offsets;
  GArray *length_offsets;
  GArray *reference_sizes;
  GArray *array_bases[SG_JAVA_OBJECT + 1];
  GHashTable *field_offsets; /* a location → a poll */
  GHashTable *fillings;      /* by class */
  guint boxed;               /* a bit for each type that a node boxes */
  guint tabled; /* the same, if a graph with such a node has a constant array of such boxes */
} SgGraalSurvey;

/* Asks @graph, and the phases around each lowering of @source unless that has no document. */
SgGraalSurvey *sg_graal_survey_new (const SgGraph *graph, SgEntryRef source);
void sg_graal_survey_free (SgGraalSurvey *self);

/* A location has a field's class without its package, and may end in a remark such as “:final”. */
const char *sg_graal_get_location_of (const SgJavaField *field);
const char *sg_graal_drop_remark (const char *location);

/* The type in the boxes that an array of this class holds, or void. */
SgJavaType sg_graal_get_boxed_element (const char *class_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraalSurvey, sg_graal_survey_free)

G_END_DECLS
