/* The program that `keyloom plot` and `keyloom preview` hand over to. */
#include "cli/cli.h"

#include <locale.h>

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = g_strdupv (argv + 1);
  const gboolean is_plot = g_strcmp0 (*arguments, "plot") == 0;

  if (!is_plot && g_strcmp0 (*arguments, "preview") != 0) {
    g_printerr ("keyloom-draw: run 'keyloom plot' or 'keyloom preview'\n");
    return EXIT_BAD_CALL;
  }
  (void) setlocale (LC_CTYPE, "");
  g_set_prgname (is_plot ? "keyloom plot" : "keyloom preview");
  return (is_plot ? cli_plot : cli_preview) (&arguments);
}
