#pragma once

#include <gio/gio.h>

#include "codec/sg-markv.h"
#include "codec/spirv/sg-spirv-module.h"

G_BEGIN_DECLS

#define SG_MARKV_MAX_TRACED_FIELDS 16000000

/* A record of every field that the encoder wrote or the decoder read. It holds no text, so that a
 * huge module stays small. It is immutable, and threads share it. */
typedef struct
{
  SgMarkvModel *model;
  SgSpirvModule *module; /* the instructions that were coded whole */
  GBytes *spirv;         /* NULL if decoding failed */
  GBytes *markv;
  GError *error;        /* why the trace ends early, or NULL */
  guint n_rows;         /* the instructions, and one more if decoding failed inside one */
  gboolean is_doubtful; /* decoding failed, so the checksum vouches for none of the rows */

  /*< private >*/
  GArray *steps;
  GArray *first_steps;
} SgMarkvTrace;

typedef struct
{
  const guint32 *words; /* NULL in an instruction that could not be decoded */
  const SgMarkvStep *steps;
  guint n_steps;
  guint64 first_bit;
  guint n_bits;
} SgMarkvRow;

/* Encodes SPIR-V or decodes MARK-V, whichever @contents is. A file that is damaged part of the way
 * gives a trace with an error. Only the log of @listener is used. */
SgMarkvTrace *sg_markv_trace_new (GBytes *contents,
                                  const SgMarkvOptions *options,
                                  SgMarkvModel *model,
                                  const SgMarkvListener *listener,
                                  GCancellable *cancellable,
                                  GError **error);
SgMarkvTrace *sg_markv_trace_ref (SgMarkvTrace *self);
void sg_markv_trace_unref (SgMarkvTrace *self);

SgMarkvRow sg_markv_trace_get_row (const SgMarkvTrace *self, guint index);

/* Appends a row's disassembly, or a word for the instruction that could not be decoded. */
void sg_markv_trace_append_text (const SgMarkvTrace *self, guint index, GString *out);

/* The same with names for ids. */
void sg_markv_trace_append_named_text (const SgMarkvTrace *self, guint index, GString *out);

typedef struct
{
  char *name;  /* the specification's; NULL for the opcode */
  char *value; /* with names for ids; NULL for a string, and in a damaged instruction */
} SgMarkvOperand;

/* Of SgMarkvOperand: what a row's fields code, by the `operand` of their steps. */
GArray *sg_markv_trace_list_operands (const SgMarkvTrace *self, guint index);

/* Appends bits of the MARK-V file as "0" and "1". */
void sg_markv_trace_append_bits (const SgMarkvTrace *self,
                                 guint64 first,
                                 guint n_bits,
                                 GString *out);

/* Checks that @decoded retraced @encoded; if not, names the first instruction that differs. */
gboolean sg_markv_trace_compare (const SgMarkvTrace *encoded,
                                 const SgMarkvTrace *decoded,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMarkvTrace, sg_markv_trace_unref)

G_END_DECLS
