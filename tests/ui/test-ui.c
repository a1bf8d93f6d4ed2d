#include "config.h"

#include "tests/ui/sg-ui-test.h"

int
main (int argc, char **argv)
{
  sg_ui_test_init (&argc, &argv);

  sg_test_add_analysis ();
  sg_test_add_canvas ();
  sg_test_add_executor ();
  sg_test_add_live ();
  sg_test_add_monkey ();
  sg_test_add_tensor_widgets ();
  sg_test_add_translations ();
  sg_test_add_trace ();
  sg_test_add_window ();

  return g_test_run ();
}
