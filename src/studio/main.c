#include "studio/studio.h"

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) application = studio_application_new ();
  const int status = g_application_run (G_APPLICATION (application), argc, argv);

  return g_object_get_data (G_OBJECT (application), "has-failed") ? 1 : status;
}
