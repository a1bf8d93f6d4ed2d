#include "config.h"

#include "tests/ui/sg-ui-test.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/* GTK's dialogs and GLib's table of quarks leak, in stacks too short to be suppressed. In place of
 * LeakSanitizer, every test checks that its window and page are freed, and one watches the heap.
 */
const char *
__asan_default_options (void)
{
  return "detect_leaks=0";
}
#endif

int
main (int argc, char **argv)
{
  sg_ui_test_init (&argc, &argv);

  sg_test_add_analysis ();
  sg_test_add_canvas ();
  sg_test_add_executor ();
  sg_test_add_listing ();
  sg_test_add_folding ();
  sg_test_add_live ();
  sg_test_add_monkey ();
  sg_test_add_opening ();
  sg_test_add_pages ();
  sg_test_add_resuming ();
  sg_test_add_rules ();
  sg_test_add_saving ();
  sg_test_add_side_by_side ();
  sg_test_add_tabs ();
  sg_test_add_tensor_widgets ();
  sg_test_add_translations ();
  sg_test_add_trace ();
  sg_test_add_window ();

  return g_test_run ();
}
