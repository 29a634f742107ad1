/* Writes samples to a file. Threads take turns at blocks of them, each with a pinned instance. */
#include "sampler.h"
#include "target.h"
#include "times.h"

#include <unistd.h>

#define BLOCK_BYTES 262144
#define SECONDS_BETWEEN_REPORTS 0.2

typedef struct {
  CliSampler sampler;
  const CliTimes *times;
  guint64 first, end; /* its block */
  GError *error;
  GAsyncQueue *done;
} Worker;

typedef struct {
  CliSampler sampler;
  CliTimes times;
  CliTarget target;
  guint64 first, end; /* of the samples */
  GTimer *timer;
} Bake;

static void
clear_bake (Bake *self)
{
  cli_target_clear (&self->target);
  cli_times_clear (&self->times);
  cli_sampler_clear (&self->sampler);
  g_timer_destroy (self->timer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bake, clear_bake)

static void
free_worker (gpointer data)
{
  Worker *self = data;

  cli_sampler_clear (&self->sampler);
  g_async_queue_unref (self->done);
  g_clear_error (&self->error);
  g_free (self);
}

static void
fill_block (gpointer data, G_GNUC_UNUSED gpointer unused)
{
  Worker *self = data;

  g_string_truncate (self->sampler.output.line, 0);
  for (guint64 i = self->first;
       i < self->end && cli_sampler_write (&self->sampler, cli_times_get (self->times, i), &self->error); i++)
    continue;
  g_async_queue_push (self->done, self);
}

/* Each writes the first sample, which fixes its columns. That line stays in the worker's output. */
static gboolean
add_worker (Bake *self, GPtrArray *workers, GError **error)
{
  Worker *worker = g_new0 (Worker, 1);

  worker->times = &self->times;
  worker->done = g_async_queue_new ();
  g_ptr_array_add (workers, worker);
  if (!cli_sampler_fork (&self->sampler, &worker->sampler, self->end - self->first, error) ||
      !cli_sampler_hold_clip (&worker->sampler, error))
    return FALSE;
  worker->sampler.output.keeps_lines = TRUE;
  return self->first == self->end ||
         cli_sampler_write (&worker->sampler, cli_times_get (&self->times, self->first), error);
}

static void
show_progress (Bake *self, guint64 reached)
{
  if (g_timer_elapsed (self->timer, NULL) < SECONDS_BETWEEN_REPORTS || !isatty (STDERR_FILENO))
    return;
  g_timer_start (self->timer);
  g_printerr ("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " samples\r", reached - self->first,
              self->end - self->first);
}

static gboolean
write_blocks (Bake *self, const GPtrArray *workers, guint64 block, GThreadPool *pool, GError **error)
{
  guint64 next = self->first + 1, written = next;

  for (guint turn = 0; written < self->end; turn = turn + 1 < workers->len ? turn + 1 : 0) {
    Worker *worker = workers->pdata[turn];

    if (worker->end > written) {
      g_async_queue_pop (worker->done);
      if (worker->error)
        g_propagate_error (error, g_steal_pointer (&worker->error));
      if (*error || !cli_target_write (&self->target, worker->sampler.output.line, error))
        return FALSE;
      show_progress (self, written = worker->end);
    }
    if (next < self->end) {
      worker->first = next;
      worker->end = next = MIN (next + block, self->end);
      g_thread_pool_push (pool, worker, NULL);
    }
  }
  return TRUE;
}

static gboolean
bake (Bake *self, const char *path, GError **error)
{
  g_autoptr (GPtrArray) workers = g_ptr_array_new_with_free_func (free_worker);
  const GString *first_line;
  GThreadPool *pool;
  gboolean is_done;
  guint64 block;

  if (!add_worker (self, workers, error))
    return FALSE;
  first_line = ((Worker *) workers->pdata[0])->sampler.output.line;
  block = BLOCK_BYTES / (first_line->len + 1) + 1;
  if (!cli_target_open (&self->target, path, error) || !cli_target_write (&self->target, first_line, error))
    return FALSE;
  while (workers->len < MIN (kl_get_n_threads (), (self->end - self->first) / block))
    if (!add_worker (self, workers, error))
      return FALSE;
  for (guint i = 0; i < workers->len; i++)
    kl_instance_pin (((Worker *) workers->pdata[i])->sampler.instance);
  pool = g_thread_pool_new (fill_block, NULL, (int) workers->len, FALSE, NULL);
  is_done = write_blocks (self, workers, block, pool, error);
  g_thread_pool_free (pool, TRUE, TRUE);
  if (isatty (STDERR_FILENO))
    g_printerr ("\033[K");
  return is_done && cli_target_finish (&self->target, error);
}

/* The first chunks get the samples that are left over. */
static gboolean
choose_chunk (Bake *self, const char *chunk, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (chunk ? chunk : "1/1", "/", 0);
  const guint64 total = self->times.n;
  guint64 number, n;

  if (g_strv_length (parts) != 2 || !g_ascii_string_to_unsigned (parts[1], 10, 1, G_MAXUINT, &n, NULL) ||
      !g_ascii_string_to_unsigned (parts[0], 10, 1, n, &number, NULL))
    return cli_fail_call (error, "--chunk takes I/N with I from 1 to N, such as 3/8, and not '%s'", chunk);
  self->first = (number - 1) * (total / n) + MIN (number - 1, total % n);
  self->end = number * (total / n) + MIN (number, total % n);
  return self->end > self->first || self->sampler.format == &cli_jsonl_format ||
         cli_fail_call (error, "--chunk %s has no samples, and so no columns", chunk);
}

static gboolean
check_options (CliSampler *sampler, const char *path, const char *range, GError **error)
{
  const char *extension = path ? strrchr (path, '.') : NULL;

  if (!path || !range)
    return cli_fail_call (error, "give both --range and --output");
  if (!sampler->format_name)
    sampler->format = extension ? cli_find_format (extension + 1) : NULL;
  if (!sampler->format || sampler->format == &cli_table_format)
    return cli_fail_call (error,
                          "a bake is jsonl, csv or npy; end its name in one of those, or give --format");
  return !sampler->trace ||
         cli_fail_call (error, "what runs depends on how a bake is split, so it has no --trace");
}

int
cli_bake (char ***arguments)
{
  g_auto (Bake) self = { .sampler.has_own_file = TRUE, .timer = g_timer_new () };
  g_autofree char *path = NULL, *range = NULL, *chunk = NULL;
  CliSampler *sampler = &self.sampler;
  g_autoptr (GError) error = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The file to write: .jsonl, .csv or .npy", "OUT" },
    { "range", 0, 0, G_OPTION_ARG_FILENAME, &range, "Sample each frame from A to B", "A:B" },
    { "chunk", 0, 0, G_OPTION_ARG_FILENAME, &chunk, "Write only part I of N, counted from 1", "I/N" },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &sampler->clip_name,
      "Hold this clip at each time, over the rest pose", "NAME|INDEX" },
    G_OPTION_ENTRY_NULL,
  };

  if (cli_sampler_parse (
        sampler, arguments, "Writes ports' values over time to a file, on all processors.",
        "Examples:\n"
        "  keyloom bake scene.yaml --range 0:60 -o shot.npy\n"
        "  keyloom bake scene.yaml cabin.world --range 1f:9000f --chunk 3/8 -o part-3.jsonl\n",
        entries, &error) &&
      check_options (sampler, path, range, &error) && cli_sampler_load (sampler, &error) &&
      cli_times_parse_range (&self.times, range, sampler->fps, kl_graph_get_rate (sampler->graph), &error) &&
      choose_chunk (&self, chunk, &error))
    bake (&self, path, &error);
  return cli_sampler_finish (sampler, error);
}
