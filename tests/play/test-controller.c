/* Numbers in names are the scenarios of an action controller's guide, with data of our own. */
#include "play/stage.h"
#include "random-graph.h"

#define Y_RAMP(name, from, to, length) \
  name ": {channels: {" LINEAR ("y.value", \
                                "{at: 0, value: " #from "}, {at: " #length ", value: " #to "}") "}},"
#define CLIPS \
  RAMP ("idle", 0, 0, 1, "") \
  RAMP ("run", 10, 10, 1, "") \
  RAMP ("attack", 20, 28, 0.8, "markers: {hit: 0.3, end: 0.8},") \
  RAMP ("legs", 0, 1, 1, "") \
  Y_RAMP ("aim", 0, 1, 2) \
  Y_RAMP ("shoot", 5, 5, 0.5) "none: {}, pose: {channels: {x.value: {keys: [{at: 0, value: 4}]}}}"
#define LOOP(clip) "steps: [{play: " clip ", repeat: 0}]"

typedef struct {
  Stage *stage;
  KlController *controller;
} Show;

static void
on_state (Stage *stage, const char *state)
{
  stage_note (stage, "state", state ? state : "-");
}

static void
on_completion (Stage *stage, const char *state)
{
  stage_note (stage, "completed", state);
}

static void
on_emission (Stage *stage, const char *name)
{
  stage_note (stage, "emit", name);
}

/* Only the controller is logged. */
static Show
direct (Stage *stage, KlController *controller)
{
  g_signal_handlers_disconnect_by_data (stage->player, stage);
  g_signal_connect_swapped (controller, "state-changed", G_CALLBACK (on_state), stage);
  g_signal_connect_swapped (controller, "state-completed", G_CALLBACK (on_completion), stage);
  g_signal_connect_swapped (controller, "emitted", G_CALLBACK (on_emission), stage);
  g_assert_true (kl_controller_start (controller, NULL));
  return (Show){ stage, controller };
}

static char *
spell_scene (const char *script)
{
  return g_strdup_printf (
    "keyloom: 1\nnodes: {x: {type: value.float, value: 100}, y: {type: value.float, value: 100}}\nclips: {%s}\ncontrollers: {c: {%s}}\n",
    CLIPS, script);
}

static Show
show_of (const char *script)
{
  g_autofree char *text = spell_scene (script);
  Stage *stage = stage_new_for (load_text (text));

  return direct (stage, kl_controller_new (stage->player, "c", NULL));
}

static void
clear_show (Show *self)
{
  g_clear_object (&self->controller);
  stage_free (self->stage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Show, clear_show)

static KlDispatch
send_at (const Show *self, double time, const char *event)
{
  g_autoptr (GError) error = NULL;
  KlDispatch result;

  stage_run_to (self->stage, time);
  result = kl_controller_dispatch (self->controller, event, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static void
test_one_loop (void)
{
  g_auto (Show) show = show_of ("states: {walk: {" LOOP ("legs") "}}");

  assert_at (show.stage, 7.25, "x.value", "0.25");
  kl_controller_stop (show.controller, 1);
  assert_at (show.stage, 7.75, "x.value", "50.375");
  assert_log (show.stage, "0:state:walk 7.25:state:-");
}

static void
test_switching (void)
{
  g_auto (Show) show = show_of ("states: {idle: {transition: 0.2, " LOOP (
    "idle") ", responses: [{event: move, state: run}]},"
            "run: {transition: 0.4, " LOOP ("run") ", responses: [{event: halt, state: idle}]}}");

  g_assert_cmpint (send_at (&show, 1, "halt"), ==, KL_DISPATCH_NONE);
  g_assert_cmpint (send_at (&show, 1, "move"), ==, KL_DISPATCH_TRANSITION);
  assert_at (show.stage, 1.1, "x.value", "2.5");
  send_at (&show, 1.2, "halt");
  assert_at (show.stage, 1.3, "x.value", "2.5");
  assert_at (show.stage, 1.4, "x.value", "0");
  assert_log (show.stage, "0:state:idle 1:state:run 1.2:state:idle");
}

static void
test_one_shot_returns (void)
{
  g_auto (Show) show = show_of ("states: {run: {" LOOP (
    "run") ", responses: [{event: attack, state: attack, return: true, return-transition: 0.2, fade-out: 0.1}]},"
           "attack: {transition: 0.1, steps: [{play: attack, wait: true}], responses: [{event: fire, state: fire, return: true}, {event: rest, state: fire}]},"
           "fire: {steps: [{play: shoot}]}}");

  send_at (&show, 1, "attack");
  assert_at (show.stage, 1.05, "x.value", "15.25");
  assert_at (show.stage, 1.9, "x.value", "19");
  assert_log (show.stage, "0:state:run 1:state:attack 1.8:completed:attack 1.8:state:run");

  /* Returns nest, and a plain change drops them. */
  send_at (&show, 3, "attack");
  send_at (&show, 3.5, "fire");
  send_at (&show, 6, "attack");
  assert_log (
    show.stage,
    "3:state:attack 3.5:state:fire 4:completed:fire 4:state:attack 4.8:completed:attack 4.8:state:run 6:state:attack");
  send_at (&show, 6.5, "rest");
  stage_run_to (show.stage, 20);
  assert_log (show.stage, "6.5:state:fire 7:completed:fire");
}

static void
go_to_idle (KlController *controller, const char *state)
{
  g_assert_true (kl_controller_set_state (controller, "idle", NULL));
}

static void
test_serial_and_parallel (void)
{
  g_auto (Show) show = show_of (
    "states: {intro: {steps: [{parallel: [{play: aim, wait: true}, {sequence: [{wait: 0.4}, {play: legs, wait: true}, {emit: waved}]}]}, {emit: over}]},"
    "idle: {steps: [{play: idle, repeat: 0}, {play: run, repeat: 0}]}}");

  g_signal_connect (show.controller, "state-completed", G_CALLBACK (go_to_idle), NULL);
  assert_at (show.stage, 1, "x.value", "0.6");
  g_assert_true (kl_controller_set_state (show.controller, "intro", NULL));
  assert_at (show.stage, 1, "y.value", "0.5");
  g_assert_true (
    kl_controller_enter (show.controller, "intro", KL_ENTRY_FORCE, KL_STATE_TRANSITION, 0, NULL));
  assert_at (show.stage, 1, "y.value", "0");
  assert_at (show.stage, 5, "x.value", "5");
  assert_log (show.stage,
              "0:state:intro 1:state:intro 2.4:emit:waved 3:emit:over 3:completed:intro 3:state:idle");
}

static void
test_markers_and_frames (void)
{
  g_auto (Show) show = show_of ("states: {idle: {" LOOP (
    "idle") ", responses: [{event: cancel, active: keep, steps: [{stop: swing}]}, {event: attack, active: keep, steps: ["
            "{play: attack, id: swing, fade-in: 0.08}, {wait-marker: hit, target: swing}, {emit: hit}, {wait-frame: 12}, {emit: frame}, {wait-marker: end, target: swing}, {emit: end}]}]}}");

  send_at (&show, 1, "attack");
  send_at (&show, 3, "attack");
  send_at (&show, 3.2, "cancel");
  assert_at (show.stage, 9, "x.value", "0");
  assert_log (show.stage, "0:state:idle 1.3:emit:hit 1.5:emit:frame 1.8:emit:end");
}

static void
test_dispositions (void)
{
  g_auto (Show) show = show_of (
    "states: {s: {steps: [{play: legs, wait: true}, {emit: walked}], responses: ["
    "{event: flinch, active: keep, steps: [{play: shoot, wait: true}, {emit: flinched}]}, {event: queue, enqueue: true, steps: [{play: attack, wait: true}, {emit: attacked}]},"
    "{event: cut, fade-out: 1, steps: [{emit: cut}]}, {event: eat, consume: true}, {event: skip, ignore: true}]}}");

  g_assert_cmpint (send_at (&show, 0.1, "queue"), ==, KL_DISPATCH_ENQUEUED);
  g_assert_cmpint (send_at (&show, 0.2, "flinch"), ==, KL_DISPATCH_STEPS);
  g_assert_cmpint (send_at (&show, 0.3, "eat"), ==, KL_DISPATCH_CONSUMED);
  g_assert_cmpint (send_at (&show, 0.3, "skip"), ==, KL_DISPATCH_IGNORED);
  send_at (&show, 2, "queue");
  assert_log (show.stage, "0:state:s 0.7:emit:flinched 1:emit:walked 1.8:emit:attacked 1.8:completed:s");
  send_at (&show, 2.1, "cut");
  assert_at (show.stage, 2.6, "x.value", "63");
  assert_log (show.stage, "2.1:emit:cut 2.1:completed:s");
}

#define LAYERED \
  "steps: [{play: legs, id: lower, repeat: 0}, {play: aim, id: upper, repeat: 0, sync: {target: lower, mode: normalized}}]"

static void
test_layered_loops (void)
{
  g_auto (Show) show = show_of ("states: {s: {" LAYERED "}}");

  assert_at (show.stage, 5.3, "x.value", "0.3");
  assert_at (show.stage, 5.3, "y.value", "0.3");
}

static void
test_half_body_insert (void)
{
  g_auto (Show) show = show_of (
    "states: {s: {" LAYERED
    ", responses: [{event: shoot, active: keep, steps: [{stop: upper, fade-out: 0.08},"
    "{parallel: [{play: shoot, fade-in: 0.08, wait: true}, {sequence: [{wait: 0.35}, {emit: fire}]}]},"
    "{play: aim, id: upper, repeat: 0, fade-in: 0.12, sync: {target: lower, mode: time}}]}]}}");

  send_at (&show, 1.1, "shoot");
  assert_at (show.stage, 1.3, "y.value", "5");
  assert_at (show.stage, 1.9, "y.value", "0.45");
  send_at (&show, 2.1, "shoot");
  assert_at (show.stage, 2.3, "y.value", "5");
  assert_at (show.stage, 2.5, "x.value", "0.5");
  assert_log (show.stage, "0:state:s 1.45:emit:fire 2.45:emit:fire");
}

static void
test_sync_across_states (void)
{
  for (guint i = 0; i < 2; i++) {
    g_autofree char *script =
      g_strdup_printf ("states: {a: {steps: [{play: legs, repeat: 0}], responses: [{event: go, state: b}]},"
                       "b: {transition: %g, steps: [{play: aim, repeat: 0, sync: {target: legs}}]}}",
                       i * 0.2);
    g_auto (Show) show = show_of (script);

    send_at (&show, 1.3, "go");
    assert_at (show.stage, 1.9, "y.value", i ? "0.7" : "0.6");
  }
}

static void
test_replay_at_the_end (void)
{
  g_auto (Show) show = show_of (
    "states: {s: {steps: [{parallel: [{sequence: [{wait: 1}, {play: legs, range: {end: 1}}]}, {play: legs}]}]}}");

  assert_at (show.stage, 1.25, "x.value", "0.25");
}

static void
test_transition_to_a_pose (void)
{
  g_auto (Show) show = show_of ("states: {a: {" LOOP (
    "idle") ", responses: [{event: go, state: b}]}, b: {transition: 1, steps: [{play: pose}]}}");

  send_at (&show, 1, "go");
  assert_at (show.stage, 1.25, "x.value", "1");
  assert_at (show.stage, 3, "x.value", "4");
  assert_log (show.stage, "0:state:a 1:state:b 2:completed:b");
}

static void
test_cut_during_a_transition (void)
{
  g_auto (Show) show = show_of (
    "responses: [{event: aim, state: aim}, {event: run, state: run}, {event: cut, state: cut}], states: {cut: {" LOOP (
      "idle") "},"
              "aim: {transition: 1, " LOOP (
                "aim") ", responses: [{event: fire, steps: [{play: shoot}]}]}, run: {transition: 1, " LOOP ("run") "}}");

  send_at (&show, 1, "aim");
  send_at (&show, 1.5, "fire");
  assert_at (show.stage, 1.75, "x.value", "75");
  send_at (&show, 3, "run");
  send_at (&show, 5, "aim");
  send_at (&show, 5.25, "run");
  send_at (&show, 5.5, "cut");
  assert_at (show.stage, 5.5, "x.value", "0");
}

static void
answer (KlController *controller, const char *name, GVariant *payload)
{
  g_autofree char *text = payload ? g_variant_print (payload, FALSE) : NULL;

  if (!text)
    return;
  g_assert_cmpstr (text, ==, "{'damage': <12.0>, 'tags': <[<'007'>, <true>]>}");
  g_assert_cmpint (kl_controller_dispatch (controller, "go", g_variant_new_int32 (7), NULL), ==,
                   KL_DISPATCH_CONSUMED);
}

static void
on_dispatch (Stage *stage, const char *event, GVariant *payload, KlDispatch result)
{
  g_autofree char *text = g_strdup_printf ("%d,%d", payload ? g_variant_get_int32 (payload) : 0, result);

  stage_note (stage, event, text);
}

/* An answer to an `emit` is not lost, and one event passes one `wait-event`. */
static void
test_events_and_payloads (void)
{
  g_auto (Show) show = show_of (
    "states: {s: {steps: [{wait: 1}, {emit: ask, payload: {damage: 12, tags: ['007', true]}}, {wait-event: go}, {wait-event: go}, {emit: done}]}}");

  g_signal_connect (show.controller, "emitted", G_CALLBACK (answer), NULL);
  g_signal_connect_swapped (show.controller, "dispatched", G_CALLBACK (on_dispatch), show.stage);
  send_at (&show, 0.5, "go");
  send_at (&show, 2, "go");
  assert_log (show.stage, "0:state:s 0.5:go:0,0 1:emit:ask 1:go:7,2 2:emit:done 2:go:0,2 2:completed:s");
}

static void
test_spinning_is_stopped (void)
{
  static const char *const scripts[] = { "steps: [{emit: again}]", "steps: [{play: none, wait: true}]" };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++) {
    g_autofree char *script =
      g_strdup_printf ("states: {s: {steps: [{wait: 1}], next: spin}, spin: {%s, next: spin}}", scripts[i]);
    g_auto (Show) show = show_of (script);
    g_autoptr (GError) error = NULL;

    g_assert_false (kl_player_advance (show.stage->player, 2, &error));
    assert_failed (&error, KL_ERROR_LIMIT, "*at the time 1, and no time passes*");
  }
}

static void
test_data_driven_character (void)
{
  g_auto (Show) show = show_of ("start: idle, loop: [idle, run], hold: legs, blend: 0.2");

  send_at (&show, 1, "run");
  assert_at (show.stage, 1.05, "x.value", "2.5");
  g_assert_true (kl_controller_set_state (show.controller, "run", NULL));
  send_at (&show, 5, "shoot");
  assert_at (show.stage, 5.4, "y.value", "5");
  assert_at (show.stage, 5.7, "y.value", "100");
  assert_at (show.stage, 5.7, "x.value", "0");
  send_at (&show, 6, "legs");
  assert_at (show.stage, 9, "x.value", "1");
  assert_log (
    show.stage,
    "0:state:idle 1:state:run 5:state:shoot 5.5:completed:shoot 5.5:state:idle 6:state:legs 7:completed:legs");
}

static void
test_built_through_the_api (void)
{
  g_autoptr (KlScript) script = kl_script_new ();
  Stage *stage = stage_new ("", CLIPS);
  KlScript *state = kl_script_add_state (script, "no: \"yaml\""),
           *both = kl_script_add_step (state, "parallel", NULL), *response;
  g_auto (Show) show = { stage };
  g_autoptr (KlGraph) loaded = NULL;
  g_autofree char *text = NULL;

  kl_script_set_bool (kl_script_add_step (both, "play", "legs"), "wait", TRUE);
  kl_script_set_number (kl_script_add_step (both, "wait", NULL), "wait", 1.5);
  kl_script_set_text (kl_script_get_part (kl_script_add_step (state, "emit", "done"), "payload"), "who",
                      "#1");
  response = kl_script_add_response (state, "poke");
  kl_script_set_list (kl_script_add_step (response, "play", "attack"), "range",
                      (const char *const[]){ "hit", "0.5", NULL });
  g_assert_true (kl_graph_set_script (stage->graph, "c", script, NULL));
  loaded = load_text (text = save_text (stage->graph));
  assert_saves_as (loaded, text);

  show = direct (stage, kl_controller_new_for_script (stage->player, script, NULL));
  send_at (&show, 2, "poke");
  assert_at (stage, 2.1, "x.value", "24");
  assert_log (stage, "0:state:no: \"yaml\" 1.5:emit:done 1.5:completed:no: \"yaml\"");
}

#define USING(clip) "states: {s: {steps: [{play: " clip "}, {wait-marker: hit, target: " clip "}]}}"

static void
test_scripts_always_fit_their_clips (void)
{
  g_autofree char *given = spell_scene (USING ("attack")), *renamed = NULL;
  g_autoptr (KlGraph) graph = load_text (given);
  g_autofree char *text = save_text (graph);
  KlClip *clip = clip_of (graph, "attack");
  g_autoptr (GError) error = NULL;

  g_assert_false (kl_graph_remove_node (graph, KL_NODE (clip), &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND,
                 "that would break the controller 'c': there is no clip 'attack'*");
  g_assert_false (kl_clip_remove_marker (clip, 0, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*no marker 'hit'*");
  assert_saves_as (graph, text);
  g_assert_true (kl_node_rename (KL_NODE (clip), "swing", NULL));
  g_assert_nonnull (strstr (renamed = save_text (graph), USING ("swing")));
  g_assert_true (kl_graph_undo (graph, NULL, NULL));
  assert_saves_as (graph, text);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "states: {s: {steps: [{play: atack}]}}",
      "scene:4:47: there is no clip 'atack'; did you mean 'attack'?" },
    { "start: t, states: {s: {}}", "*there is no state 't'*" },
    { "states: {s: {responses: [{event: e, state: gone}]}}", "*there is no state 'gone'*" },
    { "states: {s: {steps: [{play: attack, id: swing}, {wait-marker: hti, target: swing}]}}",
      "*has no marker 'hti'*" },
    { "states: {s: {steps: [{play: attack, id: swing}, {stop: swig}]}}",
      "*the id 'swig'; did you mean 'swing'?" },
    { "states: {s: {steps: [{play: idle, sync: {target: run}}]}}", "*the id 'run'*" },
    { "states: {s: {steps: [{wait-frame: 3}]}}", "*needs a 'target'" },
    { "states: {s: {steps: [{plya: idle}]}}", "*plya*" },
    { "states: {s: {steps: [{play: idle, emit: e}]}}", "*unknown field 'emit'*" },
    { "states: {s: {steps: [{play: idle, repeat: 1.5}]}}", "*whole number" },
    { "states: {s: {steps: [{wait: -1}]}}", "*cannot be negative" },
    { "states: {s: {steps: [{play: idle, range: [1, 0]}]}}", "*ends before it starts*" },
    { "states: {s: {responses: [{event: e}]}}", "*one of 'state', 'steps', 'consume' and 'ignore'" },
    { "states: {s: {responses: [{event: e, steps: [], return: true}]}}", "*'return' has no effect*" },
    { "states: {s: {}, s: {}}", "*given twice" },
    { "states: {s: {}}, loop: [idle]", "*no 'states' of its own" },
    { "start: idle, loop: [rum]", "*did you mean 'run'?" },
    { "blend: 1", "*a clip to 'start' with" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    char *text = spell_scene (cases[i][0]);
    g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
    g_autoptr (GError) error = NULL;

    g_assert_null (kl_graph_new_from_bytes (bytes, "scene", &error));
    check_message (cases[i][0], &error, cases[i][1]);
  }
}

static void
append_steps (GRand *random, GString *text, guint depth)
{
  static const char *const clips[] = { "idle", "run", "attack", "legs", "aim", "shoot", "none" };
  static const char *const options[] = { "wait: true",     "repeat: 0",      "speed: -1.5",
                                         "layer: 1",       "weight: 0.4",    "fade-in: 0.3",
                                         "fade-out: 0.25", "additive: true", "range: [0.1, 0.6]",
                                         "id: a" };
  static const char *const modes[] = { "normalized", "time", "blended" };
  static const char *const others[] = { "{wait: 0.37}",
                                        "{emit: e}",
                                        "{stop: a, fade-out: 0.2}",
                                        "{stop: a}",
                                        "{wait-event: b}",
                                        "{wait-marker: hit, target: a}",
                                        "{wait-frame: 6, target: a}" };

  g_string_append_c (text, '[');
  for (guint n = 1 + random_below (random, 4); n > 0; n--) {
    const guint kind = random_below (random, depth < 2 ? 8 : 6);

    g_string_append (text, kind < 3    ? "{play: "
                           : kind < 6  ? others[random_below (random, G_N_ELEMENTS (others))]
                           : kind == 6 ? "{parallel: "
                                       : "{sequence: ");
    if (kind >= 6)
      append_steps (random, text, depth + 1);
    if (kind < 3)
      g_string_append (text, clips[random_below (random, G_N_ELEMENTS (clips))]);
    for (guint i = 0; kind < 3 && i < G_N_ELEMENTS (options); i++)
      if (random_below (random, 4) == 0)
        g_string_append_printf (text, ", %s", options[i]);
    if (kind < 3 && random_below (random, 3) == 0)
      g_string_append_printf (text, ", sync: {target: a, mode: %s}",
                              modes[random_below (random, G_N_ELEMENTS (modes))]);
    g_string_append (text, kind < 3 || kind >= 6 ? "}, " : ", ");
  }
  g_string_append_c (text, ']');
}

static char *
make_script (GRand *random)
{
  static const char *const dispositions[] = { "active: keep", "enqueue: true", "fade-out: 0.3",
                                              "active: stop" };
  GString *text = g_string_new ("responses: [{event: unused, steps: [{play: attack, id: a}]}], states: {");

  for (guint i = 0; i < 3; i++) {
    g_string_append_printf (text, "s%u: {transition: %g, steps: ", i, random_below (random, 3) * 0.25);
    append_steps (random, text, 0);
    g_string_append_printf (
      text, ", responses: [{event: a, state: s%u, force: true, return: %s}, {event: b, %s, steps: ",
      random_below (random, 3), g_rand_boolean (random) ? "true" : "false",
      dispositions[random_below (random, 4)]);
    append_steps (random, text, 1);
    g_string_append (text, "}]}, ");
  }
  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

static void
on_marker (KlPlayer *player, KlPlayback *playback, const char *name, Stage *stage)
{
  stage_note (stage, "marker", name);
}

/* With @cutter, time goes in random steps, and is read at some of them. */
static char *
perform (const char *script, guint seed, GRand *cutter)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_auto (Show) show = show_of (script);
  double time = 0;

  if (seed % 2)
    g_signal_connect (show.stage->player, "marker", G_CALLBACK (on_marker), show.stage);
  for (guint i = 0; i < 14; i++) {
    const double next =
      time + (g_rand_boolean (random) ? 0.1 * (1 + random_below (random, 10)) : g_rand_double (random) * 2);

    for (double step; cutter && (step = g_rand_double (cutter) * 0.2) < next - time; time += step) {
      g_assert_true (kl_player_advance (show.stage->player, step, NULL));
      if (g_rand_boolean (cutter))
        float_at (show.stage->graph, "x.value", 0);
    }
    stage_run_to (show.stage, time = next);
    g_string_append_printf (show.stage->log, " (%.5f %.5f)",
                            float_at (show.stage->graph, "x.value", 0) + 1e-7 * G_PI,
                            float_at (show.stage->graph, "y.value", 0) + 1e-7 * G_PI);
    send_at (&show, time, g_rand_boolean (random) ? "a" : "b");
  }
  return g_strdup (show.stage->log->str);
}

static void
test_any_frame_rate (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 5000 : 200); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autofree char *script = make_script (random), *jumped = perform (script, seed, NULL),
                    *stepped = perform (script, seed, random);

    if (!g_str_equal (jumped, stepped))
      g_error ("%s\ngives\n%s\nand in steps\n%s", script, jumped, stepped);
  }
}

static void
test_hero (void)
{
  Stage *stage = stage_new_for (load_example ("hero"));
  g_auto (Show) show = direct (stage, kl_controller_new (stage->player, "hero", NULL));

  send_at (&show, 1, "move");
  send_at (&show, 2.05, "shoot");
  assert_at (stage, 2.2, "arm.rotation", "{euler: [-90, 0, 0]}");
  assert_at (stage, 2.2, "left-leg.rotation", "{euler: [-40, 0, 0]}");
  send_at (&show, 3, "attack");
  g_assert_cmpint (send_at (&show, 3.1, "shoot"), ==, KL_DISPATCH_IGNORED);
  stage_run_to (stage, 5);
  assert_log (
    stage,
    "0:state:idle 1:state:run 2.25:emit:bullet 3:state:attack 3.4:emit:strike 3.8:completed:attack 3.8:state:run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/controller/1-one-loop", test_one_loop);
  g_test_add_func ("/controller/2-switching", test_switching);
  g_test_add_func ("/controller/3-one-shot-returns", test_one_shot_returns);
  g_test_add_func ("/controller/4-serial-and-parallel", test_serial_and_parallel);
  g_test_add_func ("/controller/5-markers-and-frames", test_markers_and_frames);
  g_test_add_func ("/controller/6-dispositions", test_dispositions);
  g_test_add_func ("/controller/7-layered-loops", test_layered_loops);
  g_test_add_func ("/controller/8-half-body-insert", test_half_body_insert);
  g_test_add_func ("/controller/9-events-and-payloads", test_events_and_payloads);
  g_test_add_func ("/controller/sync-across-states", test_sync_across_states);
  g_test_add_func ("/controller/replay-at-the-end", test_replay_at_the_end);
  g_test_add_func ("/controller/transition-to-a-pose", test_transition_to_a_pose);
  g_test_add_func ("/controller/cut-during-a-transition", test_cut_during_a_transition);
  g_test_add_func ("/controller/spinning-is-stopped", test_spinning_is_stopped);
  g_test_add_func ("/controller/data-driven-character", test_data_driven_character);
  g_test_add_func ("/controller/built-through-the-api", test_built_through_the_api);
  g_test_add_func ("/controller/scripts-always-fit-their-clips", test_scripts_always_fit_their_clips);
  g_test_add_func ("/controller/refusals", test_refusals);
  g_test_add_func ("/controller/any-frame-rate", test_any_frame_rate);
  g_test_add_func ("/controller/hero", test_hero);
  return g_test_run ();
}
