#include "config.h"

#include "executor/sg-signature.h"

SgPrompt *
sg_prompt_new (char *label, const char *type, const char *blank)
{
  return g_memdup2 (&(SgPrompt){ label, type, blank }, sizeof (SgPrompt));
}

void
sg_prompt_free (SgPrompt *self)
{
  g_free (self->label);
  g_free (self->static_name);
  g_free (self);
}

gpointer
sg_signature_new (gsize size)
{
  SgSignature *self = g_atomic_rc_box_alloc0 (size);

  self->prompts = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_prompt_free);
  return self;
}

SgSignature *
sg_signature_ref (SgSignature *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
signature_clear (gpointer data)
{
  SgSignature *self = data;

  g_ptr_array_unref (self->prompts);
  self->clear (self);
}

void
sg_signature_unref (SgSignature *self)
{
  g_atomic_rc_box_release_full (self, signature_clear);
}

gboolean
sg_signature_check (const SgSignature *self,
                    const SgPrompt *prompt,
                    const char *typed,
                    GError **error)
{
  return prompt->type == NULL || self->check (self, prompt->type, typed, error);
}

GStrv
sg_signature_complete_arguments (const SgSignature *self, const char *const *given)
{
  GStrv arguments = g_new0 (char *, self->prompts->len + 1);
  guint n_given = given != NULL ? g_strv_length ((GStrv) given) : 0;

  for (guint i = 0; i < self->prompts->len; i++)
    {
      const SgPrompt *prompt = g_ptr_array_index (self->prompts, i);

      arguments[i] = g_strdup (i < n_given ? given[i] : prompt->blank);
    }

  return arguments;
}
