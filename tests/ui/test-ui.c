#include "config.h"

#include "tests/ui/sg-ui-test.h"

int
main (int argc, char **argv)
{
  sg_ui_test_init (&argc, &argv);

  sg_test_add_canvas ();
  sg_test_add_live ();
  sg_test_add_opening ();
  sg_test_add_pages ();
  sg_test_add_resuming ();
  sg_test_add_saving ();
  sg_test_add_side_by_side ();
  sg_test_add_tabs ();
  sg_test_add_translations ();
  sg_test_add_window ();

  return g_test_run ();
}
