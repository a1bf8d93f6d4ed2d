#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

/* Streams JSON, so that a huge graph needs no tree in memory. The output is valid whatever the
 * text and numbers held. @key is the member's name inside an object, and NULL elsewhere. */
typedef struct _SgJsonWriter SgJsonWriter;

SgJsonWriter *sg_json_writer_new (FILE *stream);
void sg_json_writer_free (SgJsonWriter *self);

void sg_json_begin_object (SgJsonWriter *self, const char *key);
void sg_json_begin_array (SgJsonWriter *self, const char *key);

/* Closes the innermost object or array. Closing the outermost ends the line and writes it out. */
void sg_json_end (SgJsonWriter *self);

typedef void (*SgJsonItemFunc) (SgJsonWriter *json, guint index, gconstpointer user_data);

/* Adds an array, with one item from each call of @add_item. Many are made on several threads. */
void sg_json_add_array (SgJsonWriter *self,
                        const char *key,
                        guint n_items,
                        SgJsonItemFunc add_item,
                        gconstpointer user_data);

/* NULL text is written as null. */
void sg_json_add_string (SgJsonWriter *self, const char *key, const char *text);
void sg_json_add_integer (SgJsonWriter *self, const char *key, gint64 number);
void sg_json_add_boolean (SgJsonWriter *self, const char *key, gboolean truth);
void sg_json_add_coordinate (SgJsonWriter *self, const char *key, double number);
void sg_json_add_point (SgJsonWriter *self, const char *key, double x, double y); /* as [x, y] */

/* @literal is written as it is. */
void sg_json_add_literal (SgJsonWriter *self, const char *key, const char *literal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgJsonWriter, sg_json_writer_free)

G_END_DECLS
