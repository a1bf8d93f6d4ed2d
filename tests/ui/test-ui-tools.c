#include "config.h"

#include "tests/ui/sg-ui-test.h"

int
main (int argc, char **argv)
{
  sg_ui_test_init (&argc, &argv);

  sg_test_add_analysis ();
  sg_test_add_compilers ();
  sg_test_add_drift ();
  sg_test_add_executor ();
  sg_test_add_folding ();
  sg_test_add_listing ();
  sg_test_add_rules ();
  sg_test_add_tensor_widgets ();
  sg_test_add_trace ();

  return g_test_run ();
}
