/* What a dump says only in passing, or not at all, and the static fields that a run leaves. */

#include "config.h"

#include "executor/graal/sg-graal-phases.h"
#include "tests/executor/sg-run-test.h"

#define PARK "tests/executor/java/clues/park.bgv.gz"
#define WIDE "tests/executor/java/clues/wide-strings.bgv.gz"

#define AGREES "No difference: 5 of 5 *"
#define STOPS "No phase ran to a result"

typedef struct
{
  const char *dump;
  const char *method;
  const char *arguments; /* separated by semicolons */
  const char *last;      /* what the last phase gives */
  const char *verdict;
} Call;

static void
collect_cb (SgRunResult *result, gpointer results)
{
  g_ptr_array_add (results, result);
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}

static void
check_call (const Call *call, SgDocument *document)
{
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  g_auto (GStrv) arguments = g_strsplit (call->arguments, ";", -1);
  g_auto (GStrv) statics = g_strsplit ("Park.issued=1;Park.hours=[0, 0]", ";", -1);
  SgRunRequest request = { { document, sg_test_find_method (document, call->method) },
                           .arguments = arguments,
                           .limits = SG_RUN_LIMITS_DEFAULT,
                           .statics = statics };
  g_autofree char *last = NULL;
  g_autofree char *verdict = NULL;

  g_assert_true (sg_graal_run_phases (&request, collect_cb, results, NULL, NULL));
  assert_matches (last = sg_run_result_describe (results->pdata[results->len - 1]), call->last);
  assert_matches (verdict = sg_run_results_sum_up (results, NULL), call->verdict);
}

static void
test_calls (void)
{
  static const Call calls[] = {
    { PARK, ".issue(int)", "2", "*Static fields afterwards: park.Park.issued=77", AGREES },
    { PARK, ".book(int)", "2", "*Static fields afterwards: park.Park.hours=[0, 2]", AGREES },
    { PARK, ".book(int)", "0", "Returned void", AGREES },
    { PARK, ".remember(Object[])", "[null]", "Returned*", "Inconclusive*content of a constant*" },
    { PARK, ".seats(Park$Vehicle)", "Car{seats=4}", "Returned 4", AGREES },
    { PARK, ".seats(Park$Vehicle)", "{wheels=4}", "Returned -4", AGREES },
    { PARK, ".seats(Park$Vehicle)", "park.Park$Van{}", "*does not say whether*", STOPS },
    { PARK, ".wheels(Park$Bike, Object)", "{wheels=2};Bike{}", "Returned 2", AGREES },
    { PARK, ".isLike(boolean, Object, Object, Object)", "true;1;\"a\";2", "Returned true", AGREES },
    { PARK, ".isLike(boolean, Object, Object, Object)", "false;1;\"a\";2", "Returned false",
      AGREES },
    { PARK, ".compress(char[])", "[a, ÿ]", "Returned aÿ", AGREES },
    { PARK, ".compress(char[])", "[a, €]", "Returned a€", AGREES },
    { PARK, "Ticket.copied()", "{hours=3}", "Returned 3", AGREES },
    { PARK, "Key.copied()", "{}", "*is a subtype of java.lang.Cloneable", STOPS },
    { PARK, ".length(String)", "\"abc\"", "Returned 3", AGREES },
    { WIDE, ".length(String)", "\"abc\"", "*-XX:-CompactStrings*", "No difference: 1 of 5 *" },
    { WIDE, ".length(String)", "\"a€c\"", "Returned 3", AGREES },
    { WIDE, ".isEmpty(String)", "\"abc\"", "Returned false", AGREES },
  };
  g_autoptr (SgDocument) document = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autofree char *path = sg_test_source_path (calls[i].dump);

      if (i == 0 || !g_str_equal (calls[i].dump, calls[i - 1].dump))
        {
          g_clear_object (&document);
          document = sg_test_open (path);
        }
      check_call (&calls[i], document);
    }
}

/* Two runs stand for two phases, of which the second stores another value. */
static void
test_changed_static (void)
{
  g_auto (SgGraalBaseline) baseline = { 0 };

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (SgMachine) machine = sg_run_test_load (PARK, "Park.issue(int)", i ? "3" : "2");
      g_autoptr (SgRunResult) result = NULL;

      sg_graal_machine_set_statics (SG_GRAAL_MACHINE (machine),
                                    (const char *[]){ "Park.issued=1", NULL });
      sg_machine_run (machine, NULL);
      result = sg_run_result_new_for_machine (NULL, machine);
      sg_graal_baseline_compare (&baseline, result, SG_GRAAL_MACHINE (machine));
      g_assert_cmpint (result->differs, ==, i == 1);
    }
}

void
sg_add_clue_tests (void)
{
  g_test_add_func ("/graal/clues/calls", test_calls);
  g_test_add_func ("/graal/clues/changed-static", test_changed_static);
}
