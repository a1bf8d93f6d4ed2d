#include "config.h"

#include "ui/executor/sg-runner-private.h"

#include <string.h>

#include "model/notes/sg-address.h"
#include "model/notes/sg-state.h"

/* The flag says whether it holds for the whole compilation. */
#define BREAKPOINTS_TYPE "a(" SG_ADDRESS "bitss)"
#define ARGUMENTS_TYPE "a(" SG_ADDRESS "mbas)" /* no flag: the static fields of the file */
#define INPUTS_TYPE "a(" SG_ADDRESS "v)"

#define MAX_BREAKPOINTS 1000
#define MAX_INPUTS_TYPE_LENGTH 24

static GVariant *
save_breakpoints (SgRunner *self)
{
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE (BREAKPOINTS_TYPE));
  for (guint i = 0; i < self->breakpoints->len; i++)
    {
      const SgUserBreakpoint *one = &g_array_index (self->breakpoints, SgUserBreakpoint, i);
      g_autofree char *condition = sg_condition_to_text (&one->condition);

      g_variant_builder_add (&all, "(@" SG_ADDRESS "bitss)",
                             sg_address_new ((SgEntryRef){ one->scope.document, one->entry }),
                             one->scope.entry != one->entry, one->id, one->hit_count, condition,
                             one->title);
    }

  return g_variant_builder_end (&all);
}

static GVariant *
save_argument (SgEntryRef scope, gpointer arguments)
{
  return g_variant_new ("(@" SG_ADDRESS "mb^as)", sg_address_new (scope), scope.entry != NULL,
                        scope.entry != NULL && sg_entry_is_group (scope.entry), arguments);
}

static GVariant *
save_input (SgEntryRef scope, gpointer inputs)
{
  return g_variant_new ("(@" SG_ADDRESS "v)", sg_address_new (scope), inputs);
}

static GVariant *
save_table (GHashTable *by_document, const char *type, GVariant *(*save) (SgEntryRef, gpointer))
{
  gpointer document, by_scope, scope, value;
  GHashTableIter documents, scopes;
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE (type));
  g_hash_table_iter_init (&documents, by_document);
  while (g_hash_table_iter_next (&documents, &document, &by_scope))
    for (g_hash_table_iter_init (&scopes, by_scope);
         g_hash_table_iter_next (&scopes, &scope, &value);)
      g_variant_builder_add_value (&all, save ((SgEntryRef){ document, scope }, value));

  return g_variant_builder_end (&all);
}

void
sg_runner_save (SgTool *tool, GVariantDict *state)
{
  SgRunner *self = SG_RUNNER (tool);

  g_variant_dict_insert_value (state, "breakpoints", save_breakpoints (self));
  g_variant_dict_insert_value (state, "arguments",
                               save_table (self->arguments, ARGUMENTS_TYPE, save_argument));
  g_variant_dict_insert_value (state, "inputs", save_table (self->inputs, INPUTS_TYPE, save_input));
}

static SgEntryRef
resolve (SgRunner *self, GVariant *address)
{
  return sg_address_resolve (address,
                             sg_workspace_get_documents (sg_page_get_workspace (self->page)));
}

static SgEntryRef
widen (SgEntryRef graph, gboolean is_whole)
{
  if (is_whole && sg_entry_get_compilation (graph.entry) != NULL)
    graph.entry = sg_entry_get_compilation (graph.entry);

  return graph;
}

static void
restore_breakpoint (SgRunner *self, GVariant *row)
{
  g_autoptr (GVariant) address = NULL;
  SgUserBreakpoint breakpoint = { 0 };
  const char *condition;
  gboolean is_whole;
  SgEntryRef graph;

  g_variant_get (row, "(@" SG_ADDRESS "bit&s&s)", &address, &is_whole, &breakpoint.id,
                 &breakpoint.hit_count, &condition, &breakpoint.title);
  graph = resolve (self, address);
  if (graph.document == NULL || self->breakpoints->len == MAX_BREAKPOINTS ||
      !sg_condition_parse (&breakpoint.condition, condition, NULL))
    return;

  breakpoint.scope = widen (graph, is_whole);
  breakpoint.entry = graph.entry;
  sg_user_breakpoints_append (self->breakpoints, &breakpoint);
}

static void
restore_arguments (SgRunner *self, GVariant *row)
{
  g_autoptr (GVariant) address = NULL;
  g_auto (GStrv) arguments = NULL;
  gboolean has_scope, is_whole;
  SgEntryRef graph;

  g_variant_get (row, "(@" SG_ADDRESS "mb^as)", &address, &has_scope, &is_whole, &arguments);
  graph = resolve (self, address);
  if (graph.document != NULL)
    g_hash_table_insert (sg_runner_get_arguments_of (self, graph.document),
                         has_scope ? (gpointer) widen (graph, is_whole).entry : NULL,
                         g_steal_pointer (&arguments));
}

static GHashTable *
get_inputs_of (SgRunner *self, SgDocument *document)
{
  if (!g_hash_table_contains (self->inputs, document))
    g_hash_table_insert (
        self->inputs, g_object_ref (document),
        g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_variant_unref));

  return g_hash_table_lookup (self->inputs, document);
}

static void
restore_inputs (SgRunner *self, GVariant *row)
{
  g_autoptr (GVariant) address = NULL;
  g_autoptr (GVariant) inputs = NULL;
  SgEntryRef graph;

  g_variant_get (row, "(@" SG_ADDRESS "v)", &address, &inputs);
  graph = resolve (self, address);

  /* It is saved again as it came, so it must not nest without bound. */
  if (graph.document != NULL && strchr (g_variant_get_type_string (inputs), 'v') == NULL &&
      strlen (g_variant_get_type_string (inputs)) <= MAX_INPUTS_TYPE_LENGTH)
    g_hash_table_insert (get_inputs_of (self, graph.document), (gpointer) graph.entry,
                         g_steal_pointer (&inputs));
}

static void
restore_rows (SgRunner *self,
              GVariant *state,
              const char *key,
              const char *type,
              void (*restore) (SgRunner *, GVariant *))
{
  g_autoptr (GVariant) rows = sg_state_get_array (state, key, type);

  for (gsize i = 0; i < g_variant_n_children (rows); i++)
    {
      g_autoptr (GVariant) row = g_variant_get_child_value (rows, i);

      restore (self, row);
    }
}

void
sg_runner_restore (SgTool *tool, GVariant *state)
{
  SgRunner *self = SG_RUNNER (tool);

  restore_rows (self, state, "breakpoints", BREAKPOINTS_TYPE, restore_breakpoint);
  restore_rows (self, state, "arguments", ARGUMENTS_TYPE, restore_arguments);
  restore_rows (self, state, "inputs", INPUTS_TYPE, restore_inputs);
  if (self->breakpoints->len > 0)
    sg_runner_command (self, SG_RUN_COMMAND_LOOK);
}

GVariant *
sg_runner_get_typed_inputs (SgRunner *self)
{
  SgEntryRef source = sg_runner_get_source (self);

  return self->graph != NULL
             ? g_hash_table_lookup (get_inputs_of (self, source.document), source.entry)
             : NULL;
}

void
sg_runner_store_inputs (SgRunner *self, GVariant *inputs)
{
  SgEntryRef source = sg_runner_get_source (self);

  g_return_if_fail (self->graph != NULL);

  g_hash_table_insert (get_inputs_of (self, source.document), (gpointer) source.entry,
                       g_variant_ref_sink (inputs));
}
