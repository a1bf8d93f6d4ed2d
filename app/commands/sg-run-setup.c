#include "config.h"

#include "app/commands/sg-run-setup.h"

#include <glib/gi18n.h>

#include "parser/sg-open.h"

gboolean
sg_run_setup_check_statics (GStrv statics)
{
  for (; statics != NULL && *statics != NULL; statics++)
    if (!g_regex_match_simple ("^[^=]+\\.[^=.]+=", *statics, G_REGEX_RAW, 0))
      {
        /* Translators: %s is what the user typed. */
        sg_cli_warn (_ ("--static takes CLASS.FIELD=V, such as Shop.counter=0, and not “%s”"),
                     *statics);
        return FALSE;
      }

  return TRUE;
}

/* A JVM that is stopped leaves dumps cut short, so a folder's bad files are only passed over. */
gboolean
sg_run_setup_add_folder (SgLibrary *library, const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = sg_open_list_folder (folder, NULL, &error);

  if (paths == NULL)
    {
      sg_cli_fail (error);
      return FALSE;
    }

  if (paths->len == 0)
    /* Translators: %s is a folder. */
    sg_cli_warn (_ ("“%s” holds no dumps"), folder);

  /* The names count compilations, and the latest of a method is the one to run. */
  for (guint i = paths->len; i-- > 0;)
    {
      g_autoptr (SgDocument) document = sg_cli_open (paths->pdata[i]);

      if (document != NULL)
        sg_library_add_document (library, document);
    }

  return TRUE;
}

static GStrv
parse_options (SgRunSetup *self, char **argv, const SgCliUsage *usage, const GOptionEntry *own)
{
  gint64 max_steps = G_MININT64;
  int max_depth = G_MININT;
  const GOptionEntry shared[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &self->graph_index, N_ ("The graph to run"), "N" },
    { "arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->request.arguments,
      N_ ("The next argument, such as 10, [3, 1, 2] or \"abc\""), "V" },
    { "static", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->request.statics,
      N_ ("The value of a static field"), N_ ("CLASS.FIELD=V") },
    { "with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->other_files,
      N_ ("A dump, or a folder of them, that holds methods which the graph calls"), N_ ("FILE") },
    { "max-steps", 0, 0, G_OPTION_ARG_INT64, &max_steps, N_ ("End a run after this many steps"),
      "N" },
    { "max-depth", 0, 0, G_OPTION_ARG_INT, &max_depth, N_ ("End a run at this depth of calls"),
      "N" },
  };
  g_autoptr (GArray) options = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  g_auto (GStrv) operands = NULL;

  g_array_append_vals (options, shared, G_N_ELEMENTS (shared));
  sg_tensor_options_list (&self->tensors, options);
  for (; own->long_name != NULL; own++)
    g_array_append_vals (options, own, 1);

  operands = sg_cli_parse (argv, usage, (GOptionEntry *) options->data);
  self->has_max_steps = max_steps != G_MININT64;
  self->has_max_depth = max_depth != G_MININT;
  if (!self->has_max_steps)
    max_steps = SG_RUN_DEFAULT_MAX_STEPS;
  if (!self->has_max_depth)
    max_depth = SG_RUN_DEFAULT_MAX_DEPTH;

  if (operands != NULL && (max_steps < 1 || max_depth < 0))
    {
      sg_cli_warn (_ ("--max-steps must be at least 1, and --max-depth at least 0"));
      return NULL;
    }

  if (operands != NULL && !sg_run_setup_check_statics (self->request.statics))
    return NULL;

  self->request.limits = (SgRunLimits){ max_steps, max_depth };
  return g_steal_pointer (&operands);
}

static gboolean
add_file (SgRunSetup *self, const char *path)
{
  SgDocument *document = sg_cli_open (path);

  if (document == NULL)
    return FALSE;

  g_ptr_array_add (self->documents, document);
  sg_library_add_document (self->request.library, document);
  return TRUE;
}

gboolean
sg_run_setup_init (SgRunSetup *self,
                   char **argv,
                   const SgCliUsage *usage,
                   const GOptionEntry *options)
{
  static const SgMachineKind no_machine = { 0 };

  self->operands = parse_options (self, argv, usage, options);
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->request.library = sg_library_new ();
  if (self->operands == NULL || !add_file (self, self->operands[0]))
    return FALSE;

  for (guint i = 0; self->other_files != NULL && self->other_files[i] != NULL; i++)
    if (g_file_test (self->other_files[i], G_FILE_TEST_IS_DIR)
            ? !sg_run_setup_add_folder (self->request.library, self->other_files[i])
            : !add_file (self, self->other_files[i]))
      return FALSE;

  self->request.source.document = g_object_ref (g_ptr_array_index (self->documents, 0));
  self->request.source.entry = sg_cli_find_graph (self->request.source.document, self->graph_index);
  if (self->request.source.entry != NULL)
    self->request.graph = sg_cli_load_graph (self->request.source.document, self->graph_index);

  if (self->request.graph == NULL)
    return FALSE;

  self->kind = sg_machine_kind_find_for_phases (self->request.graph) ?: &no_machine;
  if (self->other_files != NULL && self->kind->find_signature == NULL)
    sg_run_setup_warn_ignored ("--with");
  if (self->request.statics != NULL && self->kind->find_signature == NULL)
    sg_run_setup_warn_ignored ("--static");
  if (self->has_max_depth && !(self->kind->features & SG_MACHINE_CALLS))
    sg_run_setup_warn_ignored ("--max-depth");
  if (self->has_max_steps && !(self->kind->features & (SG_MACHINE_CALLS | SG_MACHINE_LOOPS)))
    sg_run_setup_warn_ignored ("--max-steps");

  return sg_run_setup_check_tensor_option (self, sg_tensor_options_name_given (&self->tensors));
}

gboolean
sg_run_setup_check_tensor_option (SgRunSetup *self, const char *name)
{
  g_autofree char *message = NULL;

  if (name == NULL || self->kind->features & SG_MACHINE_TENSORS)
    return TRUE;

  if (self->kind->find_signature != NULL)
    /* Translators: %s is an option, such as “--out”. */
    message = g_strdup_printf (_ ("%s applies only to tensor graphs. A method takes its arguments "
                                  "with --arg, and its result is printed."),
                               name);
  else
    /* Translators: %s is an option, such as “--out”. */
    message = g_strdup_printf (_ ("%s applies only to tensor graphs, and this is a shader"), name);

  sg_run_setup_fail (self, message);
  return FALSE;
}

void
sg_run_setup_warn_ignored (const char *option)
{
  /* Translators: %s is an option, such as “--with”. */
  sg_cli_warn (_ ("%s does not apply to this graph, and is ignored"), option);
}

void
sg_run_setup_clear (SgRunSetup *self)
{
  sg_tensor_options_clear (&self->tensors);
  g_strfreev (self->operands);
  g_strfreev (self->other_files);
  sg_run_request_clear (&self->request);
  g_clear_pointer (&self->documents, g_ptr_array_unref);
}

SgMachine *
sg_run_setup_make_machine (SgRunSetup *self)
{
  if (self->kind->features & SG_MACHINE_TENSORS &&
      !sg_run_tensors_read (&self->request, &self->tensors))
    return NULL;

  return sg_machine_new (&self->request);
}

gboolean
sg_run_setup_check_start (SgRunSetup *self, SgMachine *machine)
{
  if (machine->status != SG_RUN_ERROR || machine->n_steps > 0)
    return TRUE;

  sg_run_setup_fail (self, machine->error->message);
  return FALSE;
}

void
sg_run_write_outcome (SgJsonWriter *json, const SgRunResult *result)
{
  sg_json_add_integer (json, "graph", result->entry->graph_index);
  sg_json_add_string (json, "title", result->entry->title);
  sg_json_add_string (json, "status", sg_run_status_to_string (result->status));
  sg_json_add_string (json, "result", result->result);
  if (result->effects != NULL)
    sg_json_add_string (json, "arguments", result->effects);
  if (result->statics != NULL)
    sg_json_add_string (json, "statics", result->statics);
}

void
sg_run_write_frame_states (SgJsonWriter *json, const GPtrArray *states)
{
  static const char *const keys[SG_N_SLOT_KINDS] = { "locals", "stack", "locks" };

  if (states == NULL)
    return;

  sg_json_begin_array (json, "frames");
  for (guint i = 0; i < states->len; i++)
    {
      const SgFrameState *state = g_ptr_array_index (states, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "method", state->method);
      sg_json_add_integer (json, "bci", state->bytecode_index);
      if (state->line >= 0)
        sg_json_add_integer (json, "line", state->line);
      for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
        {
          sg_json_begin_array (json, keys[kind]);
          for (guint j = 0; j < state->slots[kind]->len; j++)
            sg_json_add_string (json, NULL, state->slots[kind]->pdata[j]);
          sg_json_end (json);
        }
      sg_json_end (json);
    }
  sg_json_end (json);
}

void
sg_run_print_frame_states (const GPtrArray *states)
{
  g_auto (GStrv) lines = states != NULL ? sg_frame_states_describe (states) : NULL;

  for (guint i = 0; lines != NULL && lines[i] != NULL; i++)
    sg_cli_print ("  %s", lines[i]);
}

SgExitStatus
sg_run_setup_fail (SgRunSetup *self, const char *message)
{
  /* Translators: a file name, and what is wrong with it. */
  sg_cli_warn (_ ("“%s”: %s"), sg_document_get_name (self->request.source.document), message);
  return SG_EXIT_BAD_INPUT;
}

SgExitStatus
sg_run_setup_finish (SgRunSetup *self, SgExitStatus status)
{
  for (guint i = 0; i < self->documents->len; i++)
    status = sg_cli_finish (g_ptr_array_index (self->documents, i), status);

  return status;
}
