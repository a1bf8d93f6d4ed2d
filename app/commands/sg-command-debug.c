#include "config.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/commands/sg-commands.h"
#include "app/commands/sg-run-setup.h"
#include "executor/sg-debugger.h"
#include "executor/tensor/sg-program.h"
#include "model/sg-number.h"
#include "model/tensor/sg-dataflow.h"
#include "util/sg-error.h"
#include "util/sg-json-writer.h"
#include "util/sg-text.h"

/* An answer holds the first of the values that were traced on the way to it. */
#define MAX_TRACED 10000
#define MAX_TRACED_CHARS 1000

typedef struct
{
  int id;
  char *value;
} Traced;

typedef struct
{
  SgDebugger *debugger;
  SgMachine *machine;
  GArray *traced;

  /* Of the command at hand. */
  SgBreakpoint target;
  guint output;
  char *value;
  GError *error;
} Console;

static guint
find_node (const SgGraph *graph, const char *name, guint *output)
{
  gint64 id = 0;

  if (sg_number_parse_integer (name, G_MININT, G_MAXINT, &id, NULL) &&
      sg_graph_find_node (graph, (int) id) != SG_NONE)
    return sg_graph_find_node (graph, (int) id);
  if (graph->dialect->is_dataflow && sg_dataflow_find_value (graph, name, output) != SG_NONE)
    return sg_dataflow_find_value (graph, name, output);

  for (guint i = 0; i < graph->n_nodes; i++)
    if (g_str_equal (graph->nodes[i].name, name))
      return i;

  return SG_NONE;
}

/* In a tensor graph, the innermost call comes first, and those not yet made come last. */
static SgPlace
find_place (SgMachine *machine, const char *name, guint *output)
{
  g_autoptr (SgProgram) program = NULL;
  SgPlace place;

  if (!machine->graph->dialect->is_dataflow)
    return (SgPlace){ machine->graph, find_node (machine->graph, name, output) };

  for (guint depth = machine->depth + 1; depth-- > 0;)
    {
      place = sg_machine_get_frame (machine, depth);
      place.node = find_node (place.graph, name, output);
      if (place.node != SG_NONE)
        return place;
    }

  program = sg_program_new (machine->graph);
  return sg_program_find_output (program, name, &place, output)
             ? place
             : (SgPlace){ machine->graph, SG_NONE };
}

/* Cuts @keyword and what follows it off @text, and returns the latter. */
static const char *
cut_clause (char *text, const char *keyword)
{
  char *found = g_strrstr (text, keyword);

  if (found == NULL)
    return NULL;

  *found = '\0';
  g_strchomp (text);
  return g_strchug (found + strlen (keyword));
}

/* Reads "NODE [hit N] [if CONDITION]". A name may itself hold those words. */
static gboolean
parse_target (Console *self, char *text)
{
  gboolean is_plain = find_place (self->machine, text, &self->output).node != SG_NONE;
  const char *condition = is_plain ? NULL : cut_clause (text, " if ");
  const char *count = is_plain ? NULL : cut_clause (text, " hit ");
  gint64 hit_count = 0;

  self->output = 0;
  self->target = (SgBreakpoint){ find_place (self->machine, text, &self->output) };
  if (self->target.place.node == SG_NONE)
    {
      /* Translators: %s is what the user typed for a node's id or name. */
      g_set_error (&self->error, SG_ERROR, SG_ERROR_INVALID, _ ("There is no node “%s”"), text);
      return FALSE;
    }

  if (count != NULL && !sg_number_parse_integer (count, 1, G_MAXINT64, &hit_count, &self->error))
    return FALSE;

  self->target.hit_count = hit_count;
  return condition == NULL || sg_condition_parse (&self->target.condition, condition, &self->error);
}

static char *
read_value (SgMachine *machine, SgPlace place, guint index)
{
  g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, index);

  return output != NULL ? g_steal_pointer (&output->text) : NULL;
}

static void
trace_cb (SgMachine *machine, SgPlace place, gpointer user_data)
{
  Console *self = user_data;
  g_autofree char *value = NULL;
  Traced traced = { place.graph->nodes[place.node].id };

  if (self->traced->len == MAX_TRACED)
    return;

  value = read_value (machine, place, 0);
  traced.value = value != NULL ? sg_text_to_line (value, MAX_TRACED_CHARS) : NULL;
  g_array_append_val (self->traced, traced);
}

static gboolean
add_breakpoint (Console *self)
{
  return sg_debugger_add_breakpoint (self->debugger, &self->target);
}

static gboolean
delete_points (Console *self)
{
  return sg_debugger_delete_breakpoint (self->debugger, self->target.place) &&
         sg_debugger_delete_tracepoint (self->debugger, self->target.place);
}

static gboolean
add_tracepoint (Console *self)
{
  return sg_debugger_add_tracepoint (self->debugger, self->target.place,
                                     MIN (self->target.hit_count, G_MAXUINT), trace_cb, self);
}

static gboolean
inspect (Console *self)
{
  self->value = read_value (self->machine, self->target.place, self->output);
  return TRUE;
}

static gboolean
run_to (Console *self)
{
  sg_debugger_run_to (self->debugger, self->target.place, NULL);
  return self->machine->error == NULL;
}

static gboolean
call (Console *self)
{
  sg_debugger_call (self->debugger, NULL);
  return self->machine->error == NULL;
}

static gboolean
resume (Console *self)
{
  sg_debugger_resume (self->debugger, NULL);
  return self->machine->error == NULL;
}

static gboolean
restart (Console *self)
{
  sg_debugger_restart (self->debugger);
  return self->machine->error == NULL;
}

static gboolean
step (Console *self)
{
  return sg_debugger_step (self->debugger, NULL);
}

static gboolean
step_over (Console *self)
{
  guint64 before = self->machine->n_steps;

  sg_debugger_step_over (self->debugger, NULL);
  return self->machine->n_steps > before;
}

static gboolean
step_out (Console *self)
{
  guint64 before = self->machine->n_steps;

  sg_debugger_step_out (self->debugger, NULL);
  return self->machine->n_steps > before;
}

static gboolean
step_back (Console *self)
{
  return sg_debugger_step_back (self->debugger);
}

static gboolean
execute_command (Console *self, char *line)
{
  static const struct
  {
    const char *word;
    gboolean takes_node;
    gboolean (*run) (Console *self);
  } commands[] = {
    { "break", TRUE, add_breakpoint }, { "delete", TRUE, delete_points },
    { "trace", TRUE, add_tracepoint }, { "inspect", TRUE, inspect },
    { "until", TRUE, run_to },         { "call", FALSE, call },
    { "resume", FALSE, resume },       { "restart", FALSE, restart },
    { "step", FALSE, step },           { "over", FALSE, step_over },
    { "out", FALSE, step_out },        { "back", FALSE, step_back },
  };
  g_autofree char *word = g_strndup (line, strcspn (line, " \t"));
  char *rest = g_strchug (line + strlen (word));

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].word, word) && commands[i].takes_node == (*rest != '\0'))
      return (*rest == '\0' || parse_target (self, rest)) && commands[i].run (self);

  g_set_error_literal (&self->error, SG_ERROR, SG_ERROR_INVALID,
                       /* Translators: keep the commands' names in English. */
                       _ ("The commands are break, delete, trace, inspect and until, which take a "
                          "node, and call, resume, restart, step, over, out and back"));
  return FALSE;
}

static const SgNode *
get_next (const SgMachine *machine)
{
  return machine->status == SG_RUN_READY ? &machine->next.graph->nodes[machine->next.node] : NULL;
}

static void
write_answer (Console *self, gboolean ok, const char *result)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);
  g_autoptr (GPtrArray) states = sg_machine_list_frame_states (self->machine);
  const SgNode *next = get_next (self->machine);

  sg_json_begin_object (json, NULL);
  sg_json_add_boolean (json, "ok", ok);
  if (next != NULL)
    sg_json_add_integer (json, "next", next->id);
  else
    sg_json_add_string (json, "next", NULL);
  sg_json_add_string (json, "value", self->value);
  sg_json_add_string (json, "status", sg_run_status_to_string (self->machine->status));
  sg_json_add_string (json, "result", result);
  sg_json_add_integer (json, "depth", self->machine->depth);
  if (self->error != NULL)
    sg_json_add_string (json, "error", self->error->message);
  sg_run_write_frame_states (json, states);

  sg_json_begin_array (json, "traced");
  for (guint i = 0; i < self->traced->len; i++)
    {
      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "node", g_array_index (self->traced, Traced, i).id);
      sg_json_add_string (json, "value", g_array_index (self->traced, Traced, i).value);
      sg_json_end (json);
    }
  sg_json_end (json);
  sg_json_end (json);
}

static void
print_answer (Console *self, const char *result)
{
  const SgNode *next = get_next (self->machine);
  g_autoptr (GPtrArray) states = NULL;
  g_autofree char *sentence = NULL;

  for (guint i = 0; i < self->traced->len; i++)
    {
      const Traced *traced = &g_array_index (self->traced, Traced, i);

      sg_cli_print ("  %d: %s", traced->id, traced->value != NULL ? traced->value : "");
    }

  if (self->error != NULL || self->value != NULL)
    sg_cli_print ("%s", self->error != NULL ? self->error->message : self->value);
  else if (next != NULL)
    /* Translators: the id and name of the node that runs next. */
    sg_cli_print (_ ("Next: %d %s"), next->id, next->name);
  else
    {
      sg_cli_print ("%s", sentence = sg_run_status_describe (self->machine->status, result));
      sg_run_print_frame_states (states = sg_machine_list_frame_states (self->machine));
    }
}

static void
answer (Console *self, const char *tainted)
{
  g_autofree char *valid = g_utf8_make_valid (tainted, -1);
  g_autofree char *line = sg_text_trim (valid);
  g_autofree char *result = NULL;
  gboolean ok;

  if (*line == '\0')
    return;

  ok = execute_command (self, line);
  result = sg_machine_describe_result (self->machine);
  if (sg_cli_wants_json () || !isatty (STDOUT_FILENO))
    write_answer (self, ok, result);
  else
    print_answer (self, result);

  fflush (stdout);
  g_array_set_size (self->traced, 0);
  g_clear_pointer (&self->value, g_free);
  g_clear_error (&self->error);
}

static void
traced_clear (gpointer traced)
{
  g_free (((Traced *) traced)->value);
}

static void
converse (SgDebugger *debugger)
{
  g_autoptr (GArray) traced = g_array_new (FALSE, FALSE, sizeof (Traced));
  Console console = { debugger, sg_debugger_get_machine (debugger), traced };
  char *line = NULL;
  size_t size = 0;

  g_array_set_clear_func (traced, traced_clear);
  while (getline (&line, &size, stdin) >= 0)
    answer (&console, line);

  free (line);
}

SgExitStatus
sg_command_debug (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"),
    /* Translators: keep the commands' names in English. */
    N_ ("Step through a graph. Reads one command a line: break NODE, delete NODE, trace NODE,\n"
        "inspect NODE, until NODE, call, resume, restart, step, over, out or back."),
    1,
    1,
  };
  gboolean break_on_nan = FALSE;
  g_autofree char *break_on = NULL;
  const GOptionEntry options[] = {
    { "break-on-nan", 0, 0, G_OPTION_ARG_NONE, &break_on_nan,
      N_ ("Pause after a node that gives a NaN or an infinity") },
    { "break-on", 0, 0, G_OPTION_ARG_STRING, &break_on, N_ ("Pause after only one of the two"),
      "nan|inf" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (SgRunSetup) setup = { 0 };
  g_autoptr (SgMachine) machine = NULL;
  g_autoptr (SgDebugger) debugger = NULL;

  if (!sg_run_setup_init (&setup, argv, &usage, options) ||
      (machine = sg_run_setup_make_machine (&setup)) == NULL)
    return SG_EXIT_BAD_INPUT;

  if (break_on != NULL && !g_str_equal (break_on, "nan") && !g_str_equal (break_on, "inf"))
    {
      /* Translators: %s is what the user typed. */
      sg_cli_warn (_ ("--break-on takes nan or inf, and not “%s”"), break_on);
      return SG_EXIT_BAD_INPUT;
    }

  debugger = sg_debugger_new (machine);
  if (!sg_run_setup_check_start (&setup, machine))
    return SG_EXIT_BAD_INPUT;

  /* Otherwise nothing would be said until the first command. */
  if (machine->status == SG_RUN_UNSUPPORTED)
    sg_run_setup_fail (&setup, machine->error->message);

  sg_debugger_set_break_on_nonfinite (debugger, break_on_nan);
  if (break_on != NULL && !break_on_nan)
    sg_debugger_set_break_on (debugger, g_str_equal (break_on, "nan") ? SG_NONFINITE_NAN
                                                                      : SG_NONFINITE_INFINITY);
  converse (debugger);

  return sg_run_setup_finish (&setup, SG_EXIT_SUCCESS);
}
