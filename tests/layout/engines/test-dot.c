#include "config.h"

#include "tests/layout/engines/test-engines.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "layout/engines/sg-layout-private.h"
#include "tests/layout/engines/sg-layout-check.h"
#include "tests/layout/engines/sg-sample.h"
#include "tests/support/sg-test.h"

static void
test_programs (void)
{
  for (guint32 seed = 0; seed < 6; seed++)
    {
      g_autoptr (SgSample) sample = sg_sample_new_program (seed, 2 * seed);
      g_autoptr (SgLayout) layout = sg_sample_lay_out (sample, SG_ENGINE_DOT);

      g_assert_cmpint (layout->engine, ==, SG_ENGINE_DOT);
      for (guint i = 0; i < sample->links->len; i++)
        {
          const SgLayoutLink *link = &g_array_index (sample->links, SgLayoutLink, i);

          g_assert_cmpint (layout->boxes[link->from].y < layout->boxes[link->to].y, ==,
                           !(link->flags & SG_LINK_IS_BACK));
        }
    }
}

static guint
count_crossings (const SgSample *sample, SgEngine engine)
{
  SgLayoutInput input = sg_sample_get_input (sample);
  g_autoptr (SgLayout) layout = sg_sample_lay_out (sample, engine);

  return sg_layout_count_crossings (layout, &input).n_places;
}

static void
test_layered_crosses_less (void)
{
  guint n_layered = 0, n_dot = 0;

  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (SgSample) sample = sg_sample_new_program (seed, 15);

      n_layered += count_crossings (sample, SG_ENGINE_LAYERED);
      n_dot += count_crossings (sample, SG_ENGINE_DOT);
    }

  g_assert_cmpuint (n_layered, <, n_dot);
}

static void
test_keeps_previous_order (void)
{
  for (int direction = -1; direction <= 1; direction += 2)
    {
      g_autoptr (SgSample) sample = sg_sample_new (5);
      g_autoptr (SgLayout) layout = NULL;

      for (guint i = 1; i < 4; i++)
        {
          sg_sample_link (sample, 0, i, 0);
          sg_sample_link (sample, i, 4, 0);
          sg_sample_get_box (sample, i)->previous_x = direction * 100.0 * i;
        }
      layout = sg_sample_lay_out (sample, SG_ENGINE_DOT);

      g_assert_cmpfloat (direction * layout->boxes[1].x, <, direction * layout->boxes[2].x);
      g_assert_cmpfloat (direction * layout->boxes[2].x, <, direction * layout->boxes[3].x);
    }
}

static void
test_odd_graph (void)
{
  g_autoptr (SgSample) sample = sg_sample_new (0);

  sg_layout_free (sg_sample_lay_out (sample, SG_ENGINE_DOT));
  sg_sample_free (sample);

  sample = sg_sample_new (6);
  sample->n_clusters = 4;
  for (guint i = 0; i < 4; i++)
    {
      sg_sample_get_box (sample, i)->cluster = i / 2 * 2;
      sg_sample_link (sample, i, (i + 1) % 4, SG_LINK_IS_CONTROL);
    }
  sg_sample_link (sample, 0, 1, SG_LINK_IS_CONTROL);
  sg_sample_link (sample, 4, 4, SG_LINK_IS_BACK);
  sg_layout_free (sg_sample_lay_out (sample, SG_ENGINE_DOT));
}

static char *
write_helper (const char *commands)
{
  g_autofree char *script = g_strconcat ("#!/bin/sh\n", commands, "\n", NULL);
  char *path = sg_test_write_scratch ("helper", script, strlen (script));

  g_assert_no_errno (g_chmod (path, 0700));

  return path;
}

static void
test_bad_helper (gconstpointer commands)
{
  g_autofree char *helper = write_helper (commands);
  g_autoptr (SgSample) sample = sg_sample_new_program (1, 3);
  SgLayoutInput input = sg_sample_get_input (sample);
  SgLayoutJob job = { .input = &input, .helper = helper };
  g_autoptr (GError) error = NULL;
  g_autoptr (SgLayout) layout = NULL;

  g_assert_null (sg_layout_job_run (&job, SG_ENGINE_DOT, &error));
  g_assert_nonnull (error);
  g_clear_error (&error);

  layout = sg_layout_job_run (&job, SG_ENGINE_AUTO, &error);
  g_assert_no_error (error);
  g_assert_cmpint (layout->engine, ==, SG_ENGINE_LAYERED);
}

static void
test_overrun (void)
{
  g_autofree char *helper = write_helper ("exec sleep 600");
  g_autoptr (SgSample) sample = sg_sample_new (2);
  SgLayoutInput input = sg_sample_get_input (sample);
  SgLayoutJob job = { .input = &input, .helper = helper };
  g_autoptr (SgLayout) layout = sg_layout_job_run (&job, SG_ENGINE_AUTO, NULL);

  g_assert_cmpint (layout->engine, ==, SG_ENGINE_LAYERED);
}

static int
read_helper_id (void)
{
  g_autofree char *path = sg_test_scratch_path ("helper.id");
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? g_ascii_strtoll (text, NULL, 10) : 0;
}

static void
cancel_once_started_cb (double fraction, gpointer cancellable)
{
  if (read_helper_id () != 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autofree char *helper = write_helper ("echo $$ > \"$0.id\"; exec sleep 600");
  g_autoptr (SgSample) sample = sg_sample_new (2);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  SgLayoutInput input = sg_sample_get_input (sample);
  SgLayoutJob job = { &input, cancel_once_started_cb, cancellable, cancellable, helper };

  g_assert_null (sg_layout_job_run (&job, SG_ENGINE_DOT, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (kill (read_helper_id (), 0), ==, -1);
  g_assert_cmpint (errno, ==, ESRCH);
}

/* The helper's input stays open, so only the loss of its reader can end it. */
static void
test_helper_ends_with_parent (void)
{
  g_autofree char *helper = sg_layout_find_helper ();
  g_autoptr (GSubprocess) process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, helper, NULL);

  g_input_stream_close (g_subprocess_get_stdout_pipe (process), NULL, NULL);
  sg_test_wait_until (g_subprocess_get_identifier (process) == NULL);
  g_assert_false (g_subprocess_get_successful (process));
}

static void
count_waits_cb (double fraction, gpointer n_waits)
{
  *(guint *) n_waits += fraction < 0;
}

static void
test_auto_predicts (void)
{
  for (guint n_statements = 3; n_statements <= 300; n_statements *= 100)
    {
      g_autoptr (SgSample) sample = sg_sample_new_program (1, n_statements);
      SgLayoutInput input = sg_sample_get_input (sample);
      guint n_waits_for_dot = 0;

      sg_layout_free (
          sg_layout_run (&input, SG_ENGINE_AUTO, count_waits_cb, &n_waits_for_dot, NULL, NULL));
      g_assert_cmpint (n_waits_for_dot > 0, ==, n_statements == 3);
    }
}

void
add_dot_tests (void)
{
  g_test_add_func ("/dot/programs", test_programs);
  g_test_add_func ("/dot/layered-crosses-less", test_layered_crosses_less);
  g_test_add_func ("/dot/keeps-previous-order", test_keeps_previous_order);
  g_test_add_func ("/dot/odd-graph", test_odd_graph);
  g_test_add_data_func ("/dot/bad-helper/crashes", "kill -KILL $$", test_bad_helper);
  g_test_add_data_func ("/dot/bad-helper/fails", "exit 1", test_bad_helper);
  g_test_add_data_func ("/dot/bad-helper/says-nothing", "", test_bad_helper);
  g_test_add_data_func ("/dot/bad-helper/echoes", "cat", test_bad_helper);
  g_test_add_data_func ("/dot/bad-helper/floods", "exec yes", test_bad_helper);
  g_test_add_func ("/dot/cancel", test_cancel);
  g_test_add_func ("/dot/helper-ends-with-parent", test_helper_ends_with_parent);
  g_test_add_func ("/auto/overrun", test_overrun);
  g_test_add_func ("/auto/predicts", test_auto_predicts);
}
