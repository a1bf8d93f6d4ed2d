#include "config.h"

#include "codec/markv/sg-markv-stream.h"

/* The cheapest way found so far to write a field. */
typedef struct
{
  const SgMarkvCode *escapes[SG_MARKV_N_CONTEXTS];
  const SgMarkvCode *code; /* NULL if no table is used */
  SgMarkvSymbol symbol;
  guint n_escapes;
  guint level;
  guint cost;
  gboolean is_implied;
} Plan;

static inline gboolean
stands_for (const SgMarkvCode *code, SgMarkvSymbol symbol)
{
  return (symbol ^ sg_markv_code_get_symbol (code)) >> code->n_extra == 0;
}

static const SgMarkvCode *
find_code (const SgMarkvTable *table, SgMarkvSymbol symbol)
{
  const SgMarkvCode *codes = sg_markv_table_get_codes (table);
  const guint16 *position = sg_markv_table_get_order (table);

  for (guint n = table->n_codes; n > 1; n -= n / 2)
    position += sg_markv_code_get_symbol (&codes[position[n / 2]]) <= symbol ? n / 2 : 0;

  return stands_for (&codes[*position], symbol) ? &codes[*position] : NULL;
}

/* Returns what goes without saying unless there is a surprise: the guess if that is presumed, or
 * the first code of the field's first table if that is sure of it. */
static const SgMarkvCode *
find_sure_code (const SgMarkvModel *model, const SgMarkvField *field, guint *level)
{
  static const SgMarkvCode guess = { .way = SG_MARKV_WAY_GUESS };

  *level = SG_MARKV_LEVEL_PRESUMED;
  if (field->is_presumed)
    return &guess;

  for (*level = field->first_level; field->may_be_sure && *level < SG_MARKV_N_CONTEXTS; (*level)++)
    {
      const SgMarkvTable *table = sg_markv_model_find_table (model, field->contexts[*level]);

      if (table != NULL)
        return table->is_sure ? sg_markv_table_get_codes (table) : NULL;
    }

  return NULL;
}

static const SgMarkvSymbol *
find_choice (const SgMarkvField *field, const SgMarkvCode *code)
{
  for (guint i = 0; i < field->n_choices; i++)
    if (stands_for (code, field->choices[i]))
      return &field->choices[i];

  return NULL;
}

gboolean
sg_markv_flag_surprise (const SgMarkvModel *model, SgMarkvField *fields, guint n_fields)
{
  for (guint i = 1; i < n_fields; i++)
    {
      guint level;
      const SgMarkvCode *sure = find_sure_code (model, &fields[i], &level);

      if (sure != NULL && find_choice (&fields[i], sure) == NULL)
        {
          for (guint k = 0; k < fields[0].n_choices; k++)
            fields[0].choices[k] |= SG_MARKV_SURPRISE;
          return TRUE;
        }
    }

  return FALSE;
}

static void
consider (Plan *plan, const Plan *route, const SgMarkvCode *code, SgMarkvSymbol symbol, guint cost)
{
  if (route->cost + cost >= plan->cost)
    return;

  *plan = *route;
  plan->code = code;
  plan->symbol = symbol;
  plan->cost += cost;
}

static void
plan_field (const SgMarkvModel *model, const SgMarkvField *field, Plan *plan)
{
  Plan route = { .level = field->first_level };

  for (; route.level < SG_MARKV_N_CONTEXTS && route.cost + 1 < plan->cost; route.level++)
    {
      const SgMarkvTable *table = sg_markv_model_find_table (model, field->contexts[route.level]);

      if (table == NULL)
        continue;

      for (guint i = 0; i < field->n_choices; i++)
        {
          const SgMarkvCode *code = find_code (table, field->choices[i]);

          if (code != NULL)
            consider (plan, &route, code, field->choices[i], code->length + code->n_extra);
        }

      route.escapes[route.n_escapes] =
          sg_markv_table_get_codes (table) + sg_markv_table_get_order (table)[0];
      route.cost += route.escapes[route.n_escapes++]->length;
    }

  for (guint i = 0; route.level == SG_MARKV_LEVEL_PLAIN && i < field->n_choices; i++)
    consider (plan, &route, NULL, field->choices[i],
              SG_MARKV_WAY_BITS + SG_MARKV_BUCKET_BITS +
                  sg_markv_bucket_extra_bits (sg_markv_bucket (field->choices[i])));
}

static inline void
put_bits (SgMarkvWriter *self, guint32 bits, guint length)
{
  if (G_UNLIKELY (self->observer != NULL))
    sg_markv_observer_add_code (self->observer, bits, length);

  self->held = self->held << length | bits;
  self->n_held += length;
  if (self->n_held >= 32)
    {
      guint32 word;

      self->n_held -= 32;
      word = GUINT32_TO_BE ((guint32) (self->held >> self->n_held));
      g_byte_array_append (self->bytes, (const guint8 *) &word, sizeof word);
    }
}

static void
put_code (SgMarkvWriter *self, const SgMarkvCode *code)
{
  put_bits (self, code->start >> (SG_MARKV_MAX_CODE_LENGTH - code->length), code->length);
}

static void
put_plan (SgMarkvWriter *self, const Plan *plan)
{
  guint32 number = plan->symbol;
  guint n_extra;

  for (guint i = 0; i < plan->n_escapes; i++)
    put_code (self, plan->escapes[i]);

  if (plan->code == NULL)
    {
      put_bits (self, (plan->symbol >> 32) << SG_MARKV_BUCKET_BITS | sg_markv_bucket (number),
                SG_MARKV_WAY_BITS + SG_MARKV_BUCKET_BITS);
      n_extra = sg_markv_bucket_extra_bits (sg_markv_bucket (number));
    }
  else
    {
      if (plan->is_implied)
        put_bits (self, 0, 0);
      else
        put_code (self, plan->code);
      n_extra = plan->code->n_extra;
    }

  put_bits (self, number & ((1u << n_extra) - 1), n_extra);
}

void
sg_markv_writer_put (SgMarkvWriter *self, SgMarkvField *fields, guint n_fields)
{
  gboolean has_surprise = sg_markv_flag_surprise (self->model, fields, n_fields);

  for (const SgMarkvField *field = fields; field < fields + n_fields; field++)
    {
      Plan plan = { .cost = G_MAXUINT };

      if (!has_surprise)
        plan.code = find_sure_code (self->model, field, &plan.level);

      plan.is_implied = plan.code != NULL;
      if (plan.is_implied)
        plan.symbol = *find_choice (field, plan.code);
      else
        plan_field (self->model, field, &plan);

      if (G_UNLIKELY (self->observer != NULL))
        sg_markv_observer_begin_field (self->observer, field,
                                       (guint64) self->bytes->len * 8 + self->n_held);
      put_plan (self, &plan);
      if (G_UNLIKELY (self->observer != NULL))
        sg_markv_observer_end_field (self->observer, plan.symbol, plan.level, plan.n_escapes);
    }
}

void
sg_markv_writer_flush (SgMarkvWriter *self)
{
  guint32 word = GUINT32_TO_BE ((guint32) (self->held << (32 - self->n_held)));

  g_byte_array_append (self->bytes, (const guint8 *) &word, (self->n_held + 7) / 8);
  self->n_held = 0;
}
