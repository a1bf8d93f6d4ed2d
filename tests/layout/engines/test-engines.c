#include "config.h"

#include "tests/layout/engines/test-engines.h"

#include "tests/support/sg-test.h"

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  add_layered_tests ();
  add_dot_tests ();

  return g_test_run ();
}
