#pragma once

#include <gio/gio.h>

#include "model/sg-arena.h"
#include "parser/onnx/onnx.pb-c.h"

G_BEGIN_DECLS

/* The unpacked message of a model or tensor file. Threads share it by reference. */
typedef struct
{
  ProtobufCMessage *message;
  GError *damage; /* why the message holds only what came before some point, or NULL */
  char *path;     /* beside which external data may lie, or NULL for nowhere */
  char *unread;   /* names a field that may matter but is not known, or NULL */

  /*< private >*/
  GBytes *contents;
  SgArena *arena;
} SgOnnxFile;

gboolean sg_onnx_file_sniff_model (const guint8 *head, gsize size);

SgOnnxFile *sg_onnx_file_new (const ProtobufCMessageDescriptor *descriptor,
                              GBytes *contents,
                              const char *path,
                              GCancellable *cancellable,
                              GError **error);
SgOnnxFile *sg_onnx_file_ref (SgOnnxFile *self);
void sg_onnx_file_unref (SgOnnxFile *self);

/* Raw data is not unpacked but left in the file, where this finds it. */
const guint8 *sg_onnx_file_get_raw_data (const SgOnnxFile *self,
                                         const Onnx__TensorProto *tensor,
                                         gsize *size);

/* These read fields that the installed schema may be too old to have. */

/* Of a node or a function, or NULL. It belongs to the file. */
const char *sg_onnx_file_get_overload (const ProtobufCMessage *message);

/* Steps through a node's metadata, which belongs to the file. @position begins at 0. */
gboolean sg_onnx_file_next_metadata (const Onnx__NodeProto *node,
                                     guint *position,
                                     const char **key,
                                     const char **value);

/* A function's attributes that have a default, and the declarations of its values. They belong to
 * the file, and only one thread at a time may ask. */
GPtrArray *sg_onnx_file_list_defaults (SgOnnxFile *self, const Onnx__FunctionProto *function);
GPtrArray *sg_onnx_file_list_value_info (SgOnnxFile *self, const Onnx__FunctionProto *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgOnnxFile, sg_onnx_file_unref)

G_END_DECLS
