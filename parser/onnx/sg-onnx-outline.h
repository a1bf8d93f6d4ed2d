#pragma once

#include "parser/onnx/sg-onnx-file.h"

G_BEGIN_DECLS

/* What a list of graphs says of one. */
typedef struct
{
  const char *title;
  guint n_nodes;
  guint n_edges;
} SgOnnxHeading;

/* The main graph or a function, with the graphs nested in it, before any of them is built. */
typedef struct
{
  const Onnx__FunctionProto *function; /* NULL for the main graph */
  const Onnx__GraphProto *body;
  GPtrArray *defaults; /* a function's attributes that have one */
  GArray *headings;    /* of SgOnnxHeading; a graph comes before those nested in it */

  /*< private >*/
  SgArena *arena;
} SgOnnxOutline;

/* Both point into @file. */
SgOnnxOutline *sg_onnx_outline_model (SgOnnxFile *file, const char *fallback_title);
SgOnnxOutline *sg_onnx_outline_function (SgOnnxFile *file, const Onnx__FunctionProto *function);
void sg_onnx_outline_free (SgOnnxOutline *self);

/* Its own name, or else that of its first output, or else its type. It is not repaired. */
const char *sg_onnx_name_operator (const Onnx__NodeProto *proto);

/* The type, after its domain unless that is the standard one. */
const char *sg_onnx_name_class (const char *domain, const char *type, SgArena *arena);

/* An attribute holds one graph, a list of them, or none. */
Onnx__GraphProto *const *sg_onnx_get_subgraphs (const Onnx__AttributeProto *attribute,
                                                gsize *n_graphs);

static inline gboolean
sg_onnx_is_blank (const char *text)
{
  return text == NULL || text[0] == '\0';
}

static inline const char *
sg_onnx_or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static inline gboolean
sg_onnx_is_standard_domain (const char *domain)
{
  return sg_onnx_is_blank (domain) || g_str_equal (domain, "ai.onnx");
}

G_END_DECLS
