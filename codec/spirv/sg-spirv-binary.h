#pragma once

#include "codec/sg-codec-error.h"

G_BEGIN_DECLS

/* The outer shape of a SPIR-V file: a header, then instructions that each give their length. */

#define SG_SPIRV_MAGIC 0x07230203u
#define SG_SPIRV_MAX_WORDS (1u << 26)
#define SG_SPIRV_MAX_INSTRUCTION_WORDS 0xffffu

enum
{
  SG_SPIRV_HEADER_MAGIC,
  SG_SPIRV_HEADER_VERSION,
  SG_SPIRV_HEADER_GENERATOR,
  SG_SPIRV_HEADER_BOUND,
  SG_SPIRV_HEADER_SCHEMA,
  SG_SPIRV_HEADER_WORDS,
};

typedef struct
{
  guint32 *words; /* in this machine's byte order */
  guint n_words;  /* up to the end of the last whole instruction */
  guint n_instructions;
  gboolean is_big_endian;
} SgSpirvBinary;

gboolean sg_spirv_has_magic (const guint8 *data, gsize size);

/* On failure @self holds what was readable: no words, or the header and perhaps more. */
gboolean sg_spirv_binary_load (SgSpirvBinary *self, GBytes *contents, GError **error);
void sg_spirv_binary_clear (SgSpirvBinary *self);

/* Gives up the words, as the contents of a file. */
GBytes *sg_spirv_binary_steal (SgSpirvBinary *self);

/* The words that a string takes, or 0 unless it ends within @n_words and is padded with zeros. */
guint sg_spirv_measure_string (const guint32 *words, guint n_words);

static inline guint8
sg_spirv_string_byte (const guint32 *words, guint index)
{
  return words[index / 4] >> index % 4 * 8;
}

static inline guint
sg_spirv_opcode (const guint32 *instruction)
{
  return *instruction & 0xffff;
}

static inline guint
sg_spirv_length (const guint32 *instruction)
{
  return *instruction >> 16;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgSpirvBinary, sg_spirv_binary_clear)

G_END_DECLS
