#include "cli/cli.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
  "Usage:\n"
  "  keyloom COMMAND [ARGUMENT...]\n"
  "\n"
  "Commands:\n"
  "  eval FILE [NODE.PORT...]   Print ports' values over time\n"
  "  play FILE [NODE.PORT...]   Run controllers, and print values and events\n"
  "  bake FILE -o OUT           Write ports' values to a file, on all processors\n"
  "  profile FILE               Time a frame, and find the nodes that cost the most\n"
  "  plot FILE -o OUT           Draw curves, or paths through space\n"
  "  preview FILE -o OUT        Draw boxes and skeletons, as a sheet or as frames\n"
  "  graph FILE                 Print the node graph as Graphviz dot\n"
  "  check FILE...              Say what is wrong with scenes\n"
  "  info FILE                  List the nodes and clips of a scene or a model\n"
  "  convert IN OUT             Save a scene or a model in another format\n"
  "  nodes [TYPE]               List the node types, or describe one\n"
  "  schema                     Print a JSON Schema for scenes\n"
  "\n"
  "Options:\n"
  "  -h, --help                 Show this help; each command has its own\n"
  "  --version                  Show the version\n"
  "\n"
  "Examples:\n"
  "  keyloom eval scene.yaml cabin.position --range 0:2\n"
  "  keyloom eval scene.yaml --at 0,12f --display pop-through --format jsonl\n"
  "  keyloom check scene.yaml\n"
  "  keyloom convert fox.glb fox.yaml\n"
  "  keyloom nodes track.vec3\n"
  "\n"
  "The exit status is 0, 1 for bad input, or 2 for a bad call.\n";

static int
run (char ***arguments)
{
  static const struct {
    const char *name;
    int (*run) (char ***arguments);
  } commands[] = {
    { "eval", cli_eval },       { "play", cli_play },   { "bake", cli_bake },
    { "profile", cli_profile }, { "check", cli_check }, { "info", cli_info },
    { "convert", cli_convert }, { "nodes", cli_nodes }, { "plot", cli_forward },
    { "preview", cli_forward }, { "graph", cli_graph }, { "schema", cli_schema },
  };
  const char *command = (*arguments)[0];

  /* `help eval` is `eval --help`. */
  if (g_strcmp0 (command, "help") == 0 && (*arguments)[1]) {
    g_free ((*arguments)[0]);
    command = (*arguments)[0] = (*arguments)[1];
    (*arguments)[1] = g_strdup ("--help");
  }
  for (guint i = 0; command && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (command, commands[i].name)) {
      g_autofree char *name = g_strconcat ("keyloom ", command, NULL);
      g_auto (GStrv) problems = kl_registry_list_problems (kl_registry_get ());

      for (char **problem = problems; *problem; problem++)
        g_printerr ("keyloom: %s\n", *problem);
      g_set_prgname (name);
      return commands[i].run (arguments);
    }
  if (g_strcmp0 (command, "--version") == 0) {
    printf ("keyloom %s (%s)\n", kl_get_version (), kl_get_instruction_set ());
    return 0;
  }
  if (command && g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, command)) {
    printf ("%s", help);
    return 0;
  }
  if (command)
    g_printerr (
      "keyloom: there is no command '%s'; choose from: eval, play, bake, profile, plot, preview, graph, check, info, convert, nodes, schema\n",
      command);
  else
    g_printerr ("%s", help);
  return EXIT_BAD_CALL;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = g_strdupv (argv + 1);
  int status;

  /* Numbers and messages are the same everywhere; only the terminal's encoding is taken up. */
  (void) setlocale (LC_CTYPE, "");
  status = run (&arguments);
  if (fflush (stdout) != 0 || ferror (stdout)) {
    g_printerr ("keyloom: cannot write the output: %s\n", g_strerror (errno));
    return EXIT_BAD_INPUT;
  }
  return status;
}
