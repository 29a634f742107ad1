/* An animator's edits at random places of a short and of a long track, each followed by a read. */
#include "bench.h"

enum { N_EDITS = 200, N_SELECTED = 10000 };

typedef struct {
  KlGraph *graph;
  KlNode *object;
  KlTrack *track;
  KlSelection *selection;
  guint n_keys;
  double sum;
} Editor;

static double
between_keys (const Editor *self, uint32_t step, uint32_t stream)
{
  return (floor (noise (step, stream) * self->n_keys) + 0.1 + 0.8 * noise (step, stream + 1)) / 24;
}

static void
look (Editor *self)
{
  g_autoptr (KlValue) value = kl_node_read (self->object, "world", NULL);

  self->sum += ((const float *) kl_value_get_data (value))[12];
}

static void
set_key (void *editor, uint32_t step)
{
  Editor *self = editor;

  kl_graph_update (self->graph, between_keys (self, step, 1));
  must (kl_node_edit_numbers (self->object, "position", (const double[]){ step, 1, 2 }, 3, NULL));
  look (self);
}

static void
move_key (void *editor, uint32_t step)
{
  Editor *self = editor;

  kl_selection_clear (self->selection);
  kl_selection_add (self->selection, self->track, 1 + (guint) (noise (step, 3) * self->n_keys));
  must (
    kl_selection_move (self->selection, between_keys (self, step, 4) - between_keys (self, step, 6), NULL));
  look (self);
}

static void
undo (void *editor, uint32_t step)
{
  Editor *self = editor;

  must (kl_graph_undo (self->graph, NULL, NULL));
  look (self);
}

static void
move_selection (void *editor, uint32_t step)
{
  Editor *self = editor;

  must (kl_selection_move (self->selection, 100.3 + noise (step, 8), NULL));
  look (self);
}

static void
time_edit (Editor *self, const char *edit, const char *size, guint n_steps, void (*action) (void *, uint32_t))
{
  g_autofree char *row = g_strjoin ("-", "key", edit, size, NULL);
  const double time = time_steps (N_ROUNDS, n_steps, action, self);

  report (row, time, self->sum);
}

static void
bench_track (guint n_keys, const char *size)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlSelection) selection = kl_selection_new (graph);
  Editor editor = { graph, add_node (graph, "transform"), .selection = selection, .n_keys = n_keys };

  editor.track = kl_node_animate (editor.object, "position", NULL, NULL, NULL, NULL);
  for (guint i = 0; i < n_keys; i++)
    must (kl_track_add_key_numbers (editor.track, i / 24.0, (const double[]){ noise (i, 9), 0, 0 }, 3,
                                    NULL) != 0);
  must (kl_selection_add_range (selection, editor.track, 0, 1, NULL) &&
        kl_selection_set_handles (selection, KL_HANDLE_EASE, KL_HANDLE_EASE, NULL));
  kl_graph_set_auto_key (graph, TRUE);
  kl_graph_set_undo_limit (graph, 2 * N_ROUNDS * N_EDITS);

  time_edit (&editor, "move", size, N_EDITS, move_key);
  time_edit (&editor, "set", size, N_EDITS, set_key);
  time_edit (&editor, "undo", size, N_EDITS, undo);
  if (n_keys < N_SELECTED)
    return;
  kl_selection_clear (selection);
  for (guint i = 0; i < N_SELECTED; i++)
    kl_selection_add (selection, editor.track, 1 + i * (n_keys / N_SELECTED));
  time_edit (&editor, "move", "selection", 4, move_selection);
}

void
bench_key_edits (void)
{
  bench_track (100, "100");
  bench_track (100000, "100k");
}
