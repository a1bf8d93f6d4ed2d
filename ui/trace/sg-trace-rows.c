#include "config.h"

#include "ui/trace/sg-trace-rows.h"

typedef struct
{
  const char *name;
  guint number;
  guint row;
} Key;

static Key
make_key (const SgMarkvTrace *trace, guint index, SgTraceColumn column)
{
  SgMarkvRow row = sg_markv_trace_get_row (trace, index);
  Key key = { .row = index };

  if (column == SG_TRACE_COLUMN_NUMBER)
    key.number = index;
  else if (column == SG_TRACE_COLUMN_COST || column == SG_TRACE_COLUMN_BITS)
    key.number = row.n_bits;
  else if (row.words != NULL && column == SG_TRACE_COLUMN_WORDS)
    key.number = sg_spirv_length (row.words);
  else if (row.words != NULL)
    {
      key.number = sg_spirv_opcode (row.words);
      key.name = sg_spirv_get_name (SG_SPIRV_OPCODE, key.number);
    }

  return key;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer order)
{
  gboolean is_descending = ((const SgTraceOrder *) order)->is_descending;
  const Key *one = is_descending ? b : a;
  const Key *other = is_descending ? a : b;

  if (one->name != other->name)
    return g_strcmp0 (one->name, other->name);

  return one->number < other->number ? -1 : one->number > other->number;
}

GArray *
sg_trace_list_rows (const SgMarkvTrace *trace,
                    const char *filter,
                    SgTraceOrder order,
                    GCancellable *cancellable)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  g_autoptr (GString) text = g_string_new (NULL);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < trace->n_rows && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Key key = make_key (trace, i, order.column);

      if (*filter != '\0')
        {
          sg_markv_trace_append_named_text (trace, i, g_string_truncate (text, 0));
          sg_markv_trace_append_text (trace, i, g_string_append_c (text, '\n'));
        }
      if (strcasestr (text->str, filter) != NULL)
        g_array_append_val (keys, key);
    }

  g_array_sort_with_data (keys, compare_keys, &order);
  for (guint i = 0; i < keys->len; i++)
    g_array_append_val (rows, g_array_index (keys, Key, i).row);

  return rows;
}
