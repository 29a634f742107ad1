/* Loading Cairo and Pango takes longer than most runs of `eval`. So the commands that draw are in a second
 * program beside this one, which takes over. */
#include "cli/cli.h"

#include <errno.h>
#include <unistd.h>

int
cli_forward (char ***arguments)
{
  g_autofree char *own = g_file_read_link ("/proc/self/exe", NULL),
                  *folder = own ? g_path_get_dirname (own) : NULL;
  g_autofree char *program = g_build_filename (folder ? folder : "", "keyloom-draw", NULL);
  g_autoptr (GPtrArray) call = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  g_ptr_array_add (call, program);
  for (char **argument = *arguments; *argument; argument++)
    g_ptr_array_add (call, *argument);
  execvp (program, (char **) call->pdata);
  g_printerr ("keyloom: %s needs %s, which is built if Cairo and Pango are there: %s\n", **arguments, program,
              g_strerror (errno));
  return EXIT_BAD_INPUT;
}
