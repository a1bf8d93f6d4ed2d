#pragma once

#include <glib.h>
#include <spirv/unified1/spirv.h>

G_BEGIN_DECLS

/* SPIR-V modules for tests, as arrays of words. */

GArray *sg_spirv_mock_new (guint32 bound);

/* Adds an instruction: the opcode, then its operand words. */
#define sg_spirv_mock_add(self, ...)                                                               \
  sg_spirv_mock_add_words ((self), (const guint32[]){ __VA_ARGS__ },                               \
                           sizeof ((const guint32[]){ __VA_ARGS__ }) / sizeof (guint32))
void sg_spirv_mock_add_words (GArray *self, const guint32 *words, guint n_words);

/* Adds an instruction of an id and a string, such as OpName. */
void sg_spirv_mock_add_text (GArray *self, guint opcode, guint32 id, const char *text);

/* Frees @self. */
GBytes *sg_spirv_mock_finish (GArray *self, gboolean is_big_endian);

/* A module whose instructions have sound lengths and nothing else to be relied on. */
GBytes *sg_spirv_mock_random (guint32 seed);

/* One function that repeats a few instructions. */
GBytes *sg_spirv_mock_long (guint n_instructions);

G_END_DECLS
