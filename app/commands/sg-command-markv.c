#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "app/commands/sg-commands.h"
#include "app/commands/sg-markv-job.h"

typedef struct
{
  const char *name;
  const char *operands;
  SgExitStatus (*run) (const SgMarkvJob *job);
  gboolean takes_many;
  gboolean writes;
} Action;

static const Action actions[] = {
  { "encode", N_ ("IN -o OUT"), sg_markv_job_encode, FALSE, TRUE },
  { "decode", N_ ("IN -o OUT"), sg_markv_job_decode, FALSE, TRUE },
  { "test", N_ ("IN…"), sg_markv_job_test, TRUE, FALSE },
  { "trace", N_ ("IN"), sg_markv_job_trace, FALSE, FALSE },
  { "train", N_ ("IN… -o MODEL"), sg_markv_job_train, TRUE, TRUE },
};

/* Returns NULL after reporting bad usage. */
static const Action *
find_action (char **operands, const char *output)
{
  guint n_inputs = g_strv_length (operands) - 1;

  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++)
    if (g_str_equal (operands[0], action->name))
      {
        if (n_inputs > 0 && (n_inputs == 1 || action->takes_many) &&
            action->writes == (output != NULL))
          return action;

        /* Translators: an action such as “encode”, then its arguments. */
        sg_cli_warn (_ ("Usage: seaglass-cli markv %s %s"), action->name, _ (action->operands));
        return NULL;
      }

  /* Translators: %s is what the user typed. The five names are not translated. */
  sg_cli_warn (_ ("markv has no action “%s”. It has encode, decode, test, trace and train."),
               operands[0]);
  return NULL;
}

/* Returns NULL after reporting why. */
static SgMarkvModel *
load_model (const char *path)
{
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GError) error = NULL;
  SgMarkvModel *model;

  if (path == NULL)
    return sg_markv_model_ref (sg_markv_model_get_builtin ());

  contents = sg_markv_job_read (path);
  model = contents != NULL ? sg_markv_model_new (contents, &error) : NULL;
  if (error != NULL)
    sg_markv_job_fail (path, error);

  return model;
}

static void
log_cb (const char *text, gpointer unused)
{
  fputs (text, stderr);
}

SgExitStatus
sg_command_markv (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("ACTION IN…"),
    N_ ("Compress SPIR-V without loss, and explain its bits.\n"
        "\n"
        "  encode IN -o OUT     Compress a SPIR-V module\n"
        "  decode IN -o OUT     Restore it from a MARK-V file\n"
        "  test IN…             Check that modules survive the round trip\n"
        "  trace IN             Show the bits of each instruction, from either form\n"
        "  train IN… -o MODEL   Make a model from modules\n"
        "\n"
        "Except for trace, IN may be a folder. OUT is then one too."),
    1,
    G_MAXUINT,
  };
  SgMarkvJob job = { 0 };
  g_autofree char *output = NULL;
  g_autofree char *model_path = NULL;
  gboolean wants_comments = FALSE;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write"), N_ ("OUT") },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &model_path,
      N_ ("Use a trained model instead of the built-in one"), N_ ("MODEL") },
    { "validate", 0, 0, G_OPTION_ARG_NONE, &job.options.validate,
      N_ ("Refuse modules that SPIRV-Tools finds invalid") },
    { "comments", 0, 0, G_OPTION_ARG_NONE, &wants_comments,
      N_ ("Log every instruction and its bits to standard error") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  const Action *action = operands != NULL ? find_action (operands, output) : NULL;
  g_autoptr (SgMarkvModel) model = action != NULL ? load_model (model_path) : NULL;

  if (model == NULL)
    return SG_EXIT_BAD_INPUT;

  if (wants_comments)
    {
      setvbuf (stderr, NULL, _IOLBF, BUFSIZ);
      job.listener.log = log_cb;
    }

  job.inputs = operands + 1;
  job.output = output;
  job.model = model;
  return action->run (&job);
}
