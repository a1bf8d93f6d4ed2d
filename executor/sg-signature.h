#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A value for the user to type: an argument, or the answer to a machine's question. */
typedef struct
{
  char *label;
  const char *type;  /* NULL if no value is needed; lasts as long as the signature */
  const char *blank; /* a literal to start from */
  char *static_name; /* if the value is that of a static field, which other runs can use too */
} SgPrompt;

/* The arguments that a graph takes. It begins a machine's own, longer struct. Immutable. */
typedef struct _SgSignature SgSignature;

struct _SgSignature
{
  GPtrArray *prompts; /* of SgPrompt, one for each parameter */

  gboolean (*check) (const SgSignature *self, const char *type, const char *typed, GError **error);
  void (*clear) (SgSignature *self);
};

/* Takes @label. */
SgPrompt *sg_prompt_new (char *label, const char *type, const char *blank);
void sg_prompt_free (SgPrompt *self);

/* For machines, which fill in the rest of the @size bytes. */
gpointer sg_signature_new (gsize size);

SgSignature *sg_signature_ref (SgSignature *self);
void sg_signature_unref (SgSignature *self);

/* Says whether @typed is a value that @prompt can take. */
gboolean sg_signature_check (const SgSignature *self,
                             const SgPrompt *prompt,
                             const char *typed,
                             GError **error);

/* One literal for each parameter: those of @given, which may be NULL, and then blank ones. */
GStrv sg_signature_complete_arguments (const SgSignature *self, const char *const *given);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgPrompt, sg_prompt_free)

G_END_DECLS
