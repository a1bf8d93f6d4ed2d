#include "config.h"

#include "codec/markv/sg-markv-observer.h"

#include "codec/markv/sg-markv-explain.h"
#include "codec/spirv/sg-spirv-text.h"

struct _SgMarkvObserver
{
  SgMarkvListener listener;
  guint64 position;
  guint64 end_bit;
  SgMarkvStep step;
  GArray *steps;

  SgSpirvModule *module; /* NULL unless text is wanted */
  GString *bits;
  GString *comment;
  gsize n_logged;
  gboolean is_line_open;
};

SgMarkvObserver *
sg_markv_observer_new (const SgMarkvListener *listener, guint64 end_bit)
{
  SgMarkvObserver *self;

  if (listener == NULL ||
      (listener->log == NULL && listener->debug == NULL && listener->steps == NULL))
    return NULL;

  self = g_new0 (SgMarkvObserver, 1);
  self->listener = *listener;
  self->end_bit = end_bit;
  self->steps = g_array_new (FALSE, FALSE, sizeof (SgMarkvStep));
  self->bits = g_string_new (NULL);
  self->comment = g_string_new (NULL);
  if (listener->log != NULL || listener->debug != NULL)
    self->module = sg_spirv_module_new ();

  return self;
}

void
sg_markv_observer_free (SgMarkvObserver *self)
{
  g_array_unref (self->steps);
  g_string_free (self->bits, TRUE);
  g_string_free (self->comment, TRUE);
  g_clear_pointer (&self->module, sg_spirv_module_free);
  g_free (self);
}

static void
log_text (SgMarkvObserver *self, const char *text)
{
  g_string_append (self->comment, text);
  if (self->listener.log != NULL && self->n_logged < self->comment->len)
    self->listener.log (self->comment->str + self->n_logged, self->listener.user_data);
  self->n_logged = self->comment->len;
}

static void
close_line (SgMarkvObserver *self)
{
  if (self->is_line_open)
    log_text (self, "\n");
  self->is_line_open = FALSE;
}

void
sg_markv_observer_print (SgMarkvObserver *self, const guint32 *words)
{
  if (self->module == NULL)
    return;

  close_line (self);
  sg_spirv_append_instruction (self->module, sg_spirv_module_add (self->module, words),
                               self->comment);
  log_text (self, "\n");
}

void
sg_markv_observer_begin_field (SgMarkvObserver *self, const SgMarkvField *field, guint64 first_bit)
{
  gboolean continues_operand = self->steps->len > 0 && field->operand == self->step.operand;

  self->position = first_bit;
  self->step = (SgMarkvStep){ MIN (first_bit, self->end_bit), .operand = field->operand,
                              .role = field->role };
  if (self->module == NULL)
    return;

  self->is_line_open = TRUE;
  if (continues_operand)
    log_text (self, "-");
  else if (field->operand > 0)
    {
      g_string_append_printf (self->comment, "  <%s>", sg_markv_role_to_string (field->role));
      log_text (self, "");
    }
}

void
sg_markv_observer_add_code (SgMarkvObserver *self, guint32 bits, guint length)
{
  guint n_real = MIN (length, self->end_bit - MIN (self->position, self->end_bit));
  gsize start = self->bits->len;

  self->position += length;
  self->step.code_lengths[self->step.n_codes++] = n_real;
  if (self->module == NULL || n_real == 0)
    return;

  for (guint i = 1; i <= n_real; i++)
    g_string_append_c (self->bits, '0' + (bits >> (length - i) & 1));

  if (sg_markv_step_count_bits (&self->step) > n_real)
    log_text (self, "-");
  log_text (self, self->bits->str + start);
}

void
sg_markv_observer_end_field (SgMarkvObserver *self,
                             SgMarkvSymbol symbol,
                             guint level,
                             guint n_escapes)
{
  self->step.symbol = symbol;
  self->step.level = level;
  self->step.n_escapes = n_escapes;
  self->step.is_complete = self->position <= self->end_bit;
  g_array_append_val (self->steps, self->step);
}

gboolean
sg_markv_observer_end_instruction (SgMarkvObserver *self, const guint32 *words)
{
  const SgMarkvListener *listener = &self->listener;
  gboolean goes_on = TRUE;

  close_line (self);
  if (self->module != NULL)
    log_text (self, "\n");

  if (words == NULL && self->steps->len > 0)
    g_array_index (self->steps, SgMarkvStep, self->steps->len - 1).is_complete = FALSE;

  if (listener->steps != NULL)
    goes_on = listener->steps (words, (const SgMarkvStep *) self->steps->data, self->steps->len,
                               listener->user_data);
  if (listener->debug != NULL && words != NULL && goes_on)
    goes_on = listener->debug (words, sg_spirv_length (words), self->bits->str, self->comment->str,
                               listener->user_data);

  g_array_set_size (self->steps, 0);
  g_string_truncate (self->bits, 0);
  g_string_truncate (self->comment, 0);
  self->n_logged = 0;
  return goes_on;
}
