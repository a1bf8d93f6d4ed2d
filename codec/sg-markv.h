#pragma once

#include "codec/sg-markv-field.h"
#include "codec/sg-markv-model.h"

G_BEGIN_DECLS

/* MARK-V 2.0, a lossless codec for SPIR-V. docs/markv-format.md specifies it. */

typedef struct
{
  gboolean validate; /* refuse a module that SPIRV-Tools finds invalid */
} SgMarkvOptions;

/* Each member may be NULL. Without the last three no text is built and nothing is recorded. */
typedef struct
{
  gpointer user_data;

  /* Receives the message of any error. */
  void (*message) (const char *message, gpointer user_data);

  /* Receives each scrap of the log as its bits are written or read. */
  void (*log) (const char *text, gpointer user_data);

  /* Called after each instruction with its bits as "0" and "1" and its part of the log. FALSE ends
   * the run with SG_CODEC_ERROR_STOPPED. */
  gboolean (*debug) (const guint32 *words,
                     guint n_words,
                     const char *bits,
                     const char *comment,
                     gpointer user_data);

  /* The same without text. @words is NULL for an instruction that could not be decoded. */
  gboolean (*steps) (const guint32 *words,
                     const SgMarkvStep *steps,
                     guint n_steps,
                     gpointer user_data);
} SgMarkvListener;

gboolean sg_markv_has_magic (const guint8 *data, gsize size);

/* @options and @listener may be NULL. */
GBytes *sg_markv_encode (GBytes *spirv,
                         const SgMarkvOptions *options,
                         const SgMarkvModel *model,
                         const SgMarkvListener *listener,
                         GError **error);
GBytes *sg_markv_decode (GBytes *markv,
                         const SgMarkvOptions *options,
                         const SgMarkvModel *model,
                         const SgMarkvListener *listener,
                         GError **error);

/* Returns the SPIR-V of all instructions before any damage, and sets @error if there is some.
 * Returns NULL if not even the header is usable. */
GBytes *sg_markv_salvage (GBytes *markv, const SgMarkvModel *model, GError **error);

G_END_DECLS
