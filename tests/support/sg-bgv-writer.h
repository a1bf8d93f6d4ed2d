#pragma once

#include "parser/bgv/sg-bgv-format.h"

G_BEGIN_DECLS

/* Writes Graal dumps for tests, in any layout, valid or not. */
typedef struct
{
  GByteArray *bytes;
  guint layout;    /* a major version, or SG_BGV_HEADERLESS */
  guint pool_size; /* slots are handed out in turn, and then reused */

  /*< private >*/
  GHashTable *slot_by_key;
  GPtrArray *key_by_slot;
  guint n_defined;
} SgBgvWriter;

/* A node in brief. All but the class may be NULL.
 *
 *   properties  "category=fixed;bci=3;negated=true", each an int, a boolean or else a string
 *   inputs      "x:Value=1 values:Value=[2,-1,3] untyped=4"
 *   successors  "next=5 successors=[6,7]" */
typedef struct
{
  int id;
  const char *class_name;
  const char *pattern; /* the name template */
  gboolean has_predecessor;
  const char *properties;
  const char *inputs;
  const char *successors;
} SgBgvTestNode;

/* Begins with the layout's header. */
SgBgvWriter *sg_bgv_writer_new (guint layout);
void sg_bgv_writer_free (SgBgvWriter *self);

/* Writes the bytes to a scratch file of the running test, and returns its path. */
char *sg_bgv_writer_save (SgBgvWriter *self, const char *name);

/* Whole records. */
void sg_bgv_write_header (SgBgvWriter *self, guint layout);
void sg_bgv_write_run (SgBgvWriter *self, const char *uuid);
void sg_bgv_write_group (SgBgvWriter *self, const char *name);
void sg_bgv_write_close (SgBgvWriter *self);
void sg_bgv_write_graph (SgBgvWriter *self,
                         const char *title,
                         const SgBgvTestNode *nodes,
                         guint n_nodes);

/* A graph of a start node and then a line of @n_nodes - 1 steps, each with a string of its own. */
void sg_bgv_write_chain (SgBgvWriter *self, const char *title, guint n_nodes);

/* The parts of a graph: its head, each node, and then a 32-bit count of blocks and those. */
void sg_bgv_write_graph_head (SgBgvWriter *self, const char *title, guint n_nodes);
void sg_bgv_write_node (SgBgvWriter *self, const SgBgvTestNode *node);

/* All of a node that comes before its properties. */
void sg_bgv_write_node_head (SgBgvWriter *self, const SgBgvTestNode *node);

/* Fields. A NULL string is the null reference. */
void sg_bgv_write_number (SgBgvWriter *self, gsize size, gint64 number);
void sg_bgv_write_text (SgBgvWriter *self, const char *text);
void sg_bgv_write_string (SgBgvWriter *self, const char *text);
void sg_bgv_write_class (SgBgvWriter *self, const char *name);
void sg_bgv_write_enum (SgBgvWriter *self, const char *class_name, const char *constant);

/* Refers to the pool entry known as @key. Returns TRUE if that defines it: the body must follow. */
gboolean sg_bgv_write_reference (SgBgvWriter *self, SgBgvKind kind, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvWriter, sg_bgv_writer_free)

G_END_DECLS
