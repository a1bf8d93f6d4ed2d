#include "config.h"

#include "model/sg-paths.h"
#include "ui/sg-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (SgApplication) application = NULL;

  sg_paths_init_locale ();
  application = sg_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
