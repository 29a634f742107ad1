#include "support.h"

#include <sys/wait.h>

/* A shell command, in which `keyloom` is the one under test, with its exit status and glob patterns
 * for what it prints. */
typedef struct {
  const char *name, *command;
  int status;
  const char *output, *message;
} Case;

#define EVAL "keyloom eval scene.yaml "

#define IN_FOLDER "d=$(mktemp -d); trap 'rm -r $d' EXIT; "
#define RUN "../../data/hero.yaml hand.world --clip attack --range 0:0.8 --fps 20000 --set gaze.weight=1"

static const Case cases[] = {
  { "table", EVAL "t.value v.value --at 0.25,10f", 0,
    "time  t.value  v.value\n0.25  1.25     [1.25, 0.1]\n1     8        [8, 0.1]\n" },
  { "jsonl", EVAL "v.value --at 0.5,0.5 --trace --format jsonl", 0,
    "{\"time\":0.5,\"values\":{\"v.value\":[4,0.1]},\"ran\":[\"t\",\"v\"]}\n{\"time\":0.5,\"values\":{\"v.value\":[4,0.1]},\"ran\":[]}\n" },
  { "csv-of-unread-outputs", EVAL "--at=-1 --format csv", 0,
    "time,v.value.x,v.value.y,\"'=name, \"\"odd\"\".value\",steps.value\n-1,0,0.1,'=1+1,0\n" },
  { "npy-header", EVAL "v.value --range 0:1 --format npy | head -c 128 | tail -c 118", 0,
    "{'descr': '?f8', 'fortran_order': False, 'shape': (11, 3), } *\n" },
  { "npy-data", EVAL "t.value --at 0.5,1 --format npy | od -An -j128 -tf8 | xargs", 0, "0.5 4 1 8\n" },
  { "range-stays-on-frames", EVAL "steps.value --range 0.1:0.8 --format csv | tail -n 2", 0,
    "0.7,0\n0.8,1\n" },
  { "range-with-a-ratio", EVAL "t.value --range 0:4 --fps 1/2 --format csv", 0,
    "time,t.value\n0,0\n2,8\n4,8\n" },
  { "display", EVAL "t.value --at 0.25 --display Linear --format csv", 0, "*\n0.25,2\n" },
  { "set", EVAL "v.value --at 0 --set t.value=5f --set 'v.y={from: v.x}' --format csv", 0, "*\n0,0.5,0.5\n" },
  { "set-with-signs", EVAL "--at 0 --set '=name, \"odd\".default=a=b' --format jsonl", 0, "*\"a=b\"*" },
  { "unknown-port", EVAL "t.valeu --at 0", 1, "", "scene.yaml: *did you mean 'value'?\n" },
  { "bad-value", EVAL "--at 0 --set v.x=1,5", 1, "", "*--set v.x=1,5: *decimal point*" },
  { "value-with-a-hash", EVAL "--at 0 --set '=name, \"odd\".default=take #2'", 1, "",
    "*put the text in quotes\n" },
  { "times-with-decimal-commas", EVAL "--at '0,5, 1,5'", 2, "", "*--at: '0,5' may be one number or two*" },
  { "text-in-npy", EVAL "--at 0 --format npy", 1, "", "*not made of numbers*" },
  { "full-disk", EVAL "--at 0 >/dev/full", 1, "", "*cannot write the output*" },
  { "no-file", "keyloom eval none.yaml --at 0", 1, "", "*none.yaml*" },
  { "no-time", EVAL, 2, "", "keyloom eval: give either --at or --range\n*" },
  { "bad-time", EVAL "--at soon", 2, "", "*--at: 'soon' is not a number*" },
  { "backwards", EVAL "--range 2:1", 2, "", "*ends before it starts*" },
  { "bad-display", EVAL "--at 0 --display pop-thru", 2, "", "*did you mean 'pop-through'?*" },
  { "bad-option", EVAL "--att 0", 2, "", "*--att*" },
  { "bad-command", "keyloom evaluate", 2, "", "*no command 'evaluate'*" },
  { "check", "keyloom check scene.yaml ../../data/*.yaml", 0, "scene.yaml: 4 nodes, no faults\n*" },
  { "check-traces-a-nan",
    "echo '{keyloom: 1, nodes: {a: {type: time, driver: 1e308, scale: 9}, b: {type: time, driver: {from: a.seconds}}}}' | keyloom check /dev/stdin",
    1, "",
    "/dev/stdin:1:22: at the time 0, 'a' makes a number that is not finite, which reaches a.frame\n*'a' makes*b.seconds\n*" },
  { "trace-a-nan",
    "echo '{keyloom: 1, nodes: {a: {type: time, scale: 1e308}}}' | keyloom eval /dev/stdin a.seconds --at 0,2,2 --trace --format jsonl",
    0, "*\n{\"time\":2,\"values\":{\"a.seconds\":null},\"ran\":[\"a\"]}\n*null},\"ran\":[]}\n",
    "/dev/stdin:1:22: at the time 2, 'a' makes *" },
  { "payloads-as-yaml-and-json",
    IN_FOLDER
    "echo '{keyloom: 1, controllers: {k: {states: {s: {steps: [{emit: e, payload: [1.50, .5, 0x10, True, \"12\", \"true\", 007, 9007199254740993]}]}}}}}' > $d/a.yaml;"
    "keyloom convert $d/a.yaml $d/a.json; for f in $d/a.*; do keyloom play $f --until 0 --format jsonl | grep -o 'payload.*'; done | uniq -c | xargs -0 echo",
    0, "*2 payload\":[1.5,0.5,16,true,\"12\",\"true\",\"007\",\"9007199254740993\"]}\n*" },
  { "decimal-comma-locale", "export LC_ALL=de_DE; " EVAL "v.value --at 0.25 --set v.y=0.5 --format csv", 0,
    "*\n0.25,1.25,0.5\n" },
  { "check-unknown-type", "keyloom check unknown.yaml", 1, "",
    "unknown.yaml:3:15: *did you mean 'track.float'?\n" },
  { "unknown-type-unneeded", "keyloom eval unknown.yaml fine.frame --at 1 --format csv", 0, "*\n1,24\n",
    "unknown.yaml:3:15: *" },
  { "unknown-type-needed", "keyloom eval unknown.yaml odd.value --at 1", 1, "",
    "unknown.yaml:3:15: *'track.float'?\n" },
  { "info", "keyloom info character.yaml", 0,
    "character.yaml: 3 nodes, 1 clip, 24 fps\nNodes:\n  hip    transform\n  face   morph, in hip, 2 weights (smile, frown)\n"
    "  bones  skeleton, 1 joint\nClips:\n   0  rise  1.5 s, 1 channel, 2 keys, 1 marker\n" },
  { "info-of-nothing", "keyloom info", 2, "", "*name one scene or model*" },
  { "convert",
    "out=$(mktemp --suffix .YML) && keyloom convert scene.yaml $out && keyloom eval $out t.value --at 1; rm $out",
    0, "*\n1     8\n" },
  { "convert-to-unknown", "keyloom convert scene.yaml scene.fbx", 2, "",
    "*'scene.fbx' must end in one of: .yaml, *" },
  { "convert-to-nowhere", "keyloom convert scene.yaml none/scene.yaml", 1, "", "*none/scene.yaml*" },
  { "nodes", "keyloom nodes", 0, "*track.T *transform *" },
  { "node-type", "keyloom nodes track.vec3", 0,
    "track.vec3\n*driver *scene time*default: smooth*Outputs:\n  value *vec3*" },
  { "node-family", "keyloom nodes remap.T", 0, "remap.float\n*from-start*T: float vec2*" },
  { "node-misspelt", "keyloom nodes transfrom", 1, "", "*did you mean 'transform'?\n" },
  { "eval-clip", "keyloom eval ../../data/hero.yaml hips.position --clip 0 --at=-1,1,9 --format csv", 0,
    "*\n-1,0,1,0\n1,0,0.98,0\n9,0,1,0\n" },
  { "eval-unknown-clip", "keyloom eval ../../data/hero.yaml --clip rum --at 0", 1, "",
    "*no clip 'rum'; did you mean 'run'?\n" },
  { "play-clip", "keyloom play ../../data/hero.yaml hand.scale --clip attack --until 0.9 --fps 2", 0,
    "time  hand.scale\n0     * started attack\n0     [1, 1, 1]\n0.4   * marker hit\n0.5   [1, 1, 1]\n0.8   * finished attack\n" },
  { "play-jsonl",
    "keyloom play ../../data/hero.yaml hand.scale --clip shoot --until 0.2 --fps 1 --format jsonl | tail -n 1",
    0, "{\"time\":0.2,\"event\":\"marker\",\"name\":\"fire\"}\n" },
  { "play-controller",
    "keyloom play ../../data/hero.yaml hand.scale --until 1 --fps 1 --send 12f:attack --format jsonl | grep emit",
    0, "{\"time\":0.9,\"event\":\"emit\",\"name\":\"strike\",\"payload\":{\"damage\":12}}\n" },
  { "play-unknown-event", "keyloom play ../../data/hero.yaml hand.scale --until 0 --send 0:jump", 0, "*",
    "no controller knows the event 'jump'; choose from: move, *" },
  { "play-bad-send", "keyloom play scene.yaml --until 1 --send jump", 2, "", "*T:EVENT*" },
  { "play-realtime", "printf ' shoot\\r\\n\\nmove' | keyloom play ../../data/hero.yaml hand.scale --realtime",
    0, "*started shoot\n*state-changed run\n*" },
  { "play-without-end", "keyloom play scene.yaml", 2, "", "*--until*" },
  { "bake-equals-eval",
    IN_FOLDER "for f in jsonl csv npy; do KEYLOOM_THREADS=3 keyloom bake " RUN
              " -o $d/a.$f && keyloom eval " RUN " --format $f | cmp - $d/a.$f; done; ls $d",
    0, "a.csv\na.jsonl\na.npy\n" },
  { "bake-in-chunks",
    IN_FOLDER "for i in 1 2 3 4 5 6 7; do keyloom bake " RUN
              " --chunk $i/7 -o $d/$i.jsonl; done; keyloom eval " RUN
              " --format jsonl > $d/all; cat $d/?.jsonl | cmp - $d/all",
    0, "" },
  { "bake-interrupted",
    IN_FOLDER
    "echo old > $d/a.csv; \"$KEYLOOM_COMMAND\" bake scene.yaml --range 0:1e9 -o $d/a.csv & until ls $d | grep -q partial; do sleep 0.01; done; kill $!; wait $! 2>/dev/null; echo $? $(ls $d) $(cat $d/a.csv)",
    0, "143 a.csv old\n", "*cannot write *a.csv: Interrupted*" },
  { "bake-that-fails", IN_FOLDER "keyloom bake scene.yaml --range 0:1 -o $d/a.npy; ls $d", 0, "",
    "*not made of numbers*" },
  { "bake-bad-chunk", "keyloom bake scene.yaml --range 0:1 --chunk 0/4 -o a.csv", 2, "", "*I from 1 to N*" },
  { "bake-bad-name", "keyloom bake scene.yaml --range 0:1 -o scene.yaml", 2, "", "*jsonl, csv or npy*" },
  { "profile", "keyloom profile ../../data/hero.yaml", 0,
    "A frame takes * microseconds, the mean of 120.\n*%  transform (* nodes)\n*Nodes:*%  gaze\n*" },
  { "help", "keyloom --help && keyloom eval --help", 0, "*Examples:*--range=A:B*Examples:*" },
  { "version", "keyloom --version", 0, "keyloom 0.*" },
  { "example", "keyloom eval ../../data/elevator.yaml cabin.position sign.value --at 1,3.5 --format csv", 0,
    "*\n1,0,1.5,0,first\n3.5,0,3,0,first\n" },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autofree char *script =
    g_strconcat ("keyloom () { \"$KEYLOOM_COMMAND\" \"$@\"; }; ", self->command, NULL);
  const char *arguments[] = { "/bin/sh", "-c", script, NULL };
  g_autofree char *output = NULL, *message = NULL;
  int status;

  g_assert_true (g_spawn_sync (g_test_get_filename (G_TEST_DIST, "tests", "cli", NULL), (char **) arguments,
                               NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &message, &status, NULL));
  if (WEXITSTATUS (status) != self->status || !g_pattern_match_simple (self->output, output) ||
      !g_pattern_match_simple (self->message ? self->message : "", message))
    g_test_fail_printf ("%s gave status %d, the output\n%s\nand the message\n%s", self->command,
                        WEXITSTATUS (status), output, message);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/command/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  return g_test_run ();
}
