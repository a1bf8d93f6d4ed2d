#include "config.h"

#include "model/sg-value-json.h"

#include <math.h>

static gboolean
is_json_literal (const SgValue *value)
{
  double number;

  return value->kind == SG_VALUE_NULL || value->kind == SG_VALUE_BOOLEAN ||
         (sg_value_get_number (value, &number) && isfinite (number));
}

static void
add_value (SgJsonWriter *self, const char *key, const SgValue *value)
{
  if (value->kind == SG_VALUE_ARRAY)
    {
      sg_json_begin_array (self, key);
      for (guint i = 0; i < value->n_items; i++)
        add_value (self, NULL, &value->items[i]);
      sg_json_end (self);
    }
  else
    {
      g_autofree char *text = sg_value_to_text (value);

      (is_json_literal (value) ? sg_json_add_literal : sg_json_add_string) (self, key, text);
    }
}

void
sg_json_add_properties (SgJsonWriter *self, const char *key, const SgProperties *properties)
{
  sg_json_begin_object (self, key);
  for (guint i = 0; i < properties->n_items; i++)
    add_value (self, properties->items[i].key, &properties->items[i].value);
  sg_json_end (self);
}
