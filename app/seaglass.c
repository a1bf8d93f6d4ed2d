#include "config.h"

#include <signal.h>

#include "ui/sg-application.h"
#include "util/sg-paths.h"

int
main (int argc, char **argv)
{
  g_autoptr (SgApplication) application = NULL;

  sg_paths_init_locale ();

  /* A limit on the size of files is then a failed write, like a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  application = sg_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
