#pragma once

#include "codec/spirv/sg-spirv-binary.h"
#include "codec/spirv/sg-spirv-grammar.h"

G_BEGIN_DECLS

/* Instructions by number and by the id that they define, as the installed grammar reads them. It
 * need not be valid SPIR-V. Threads may share a module once it has stopped growing. */
typedef struct _SgSpirvModule SgSpirvModule;

#define SG_SPIRV_NO_INSTRUCTION G_MAXUINT

SgSpirvModule *sg_spirv_module_new (void);
void sg_spirv_module_free (SgSpirvModule *self);

/* Copies an instruction, and returns its number. */
guint sg_spirv_module_add (SgSpirvModule *self, const guint32 *instruction);

guint sg_spirv_module_get_length (const SgSpirvModule *self);
const guint32 *sg_spirv_module_get (const SgSpirvModule *self, guint index);

/* The first instruction to define @id, or SG_SPIRV_NO_INSTRUCTION. */
guint sg_spirv_module_find (const SgSpirvModule *self, guint32 id);

/* Its words if it has this opcode and at least this length, or NULL. */
const guint32 *sg_spirv_module_find_as (const SgSpirvModule *self,
                                        guint32 id,
                                        guint opcode,
                                        guint min_length);

/* What OpName, or else OpEntryPoint, calls an id, and what OpMemberName calls a member: valid
 * UTF-8 that is cut short if it is long, or NULL. */
const char *sg_spirv_module_get_name (const SgSpirvModule *self, guint32 id);
const char *sg_spirv_module_get_member_name (const SgSpirvModule *self, guint32 id, guint32 member);

/* Says whether several ids have this name, apart from any signature that follows a “(”. */
gboolean sg_spirv_module_shares_name (const SgSpirvModule *self, const char *name);

/* Each is 0 if the instruction has none. */
guint32 sg_spirv_get_result (const guint32 *instruction);
guint32 sg_spirv_get_type (const guint32 *instruction);

/* 0 beyond the end of @instruction, which may be NULL. */
static inline guint32
sg_spirv_get_word (const guint32 *instruction, guint word)
{
  return instruction != NULL && word < sg_spirv_length (instruction) ? instruction[word] : 0;
}

/* Steps through the operands of one instruction. */
typedef struct
{
  guint kind;
  const guint32 *words;
  guint n_words;
  const char *name;   /* the specification's, or "" */
  guint32 type;       /* of a typed number */
  gboolean is_listed; /* in the part of the instruction that repeats */

  /*< private >*/
  const SgSpirvModule *module;
  const guint32 *instruction;
  SgSpirvWalk walk;
} SgSpirvOperand;

void sg_spirv_operand_init (SgSpirvOperand *self, const SgSpirvModule *module, guint index);
gboolean sg_spirv_operand_next (SgSpirvOperand *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSpirvModule, sg_spirv_module_free)

G_END_DECLS
