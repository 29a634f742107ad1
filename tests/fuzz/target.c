/* A libFuzzer target, built once for each reader's EXTENSION. It works in the present folder. */
#include "exercise.h"
#include "random-graph.h"

#include <stdint.h>

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t most, unsigned seed);
int LLVMFuzzerInitialize (const int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* The fuzzer follows only the plugins that are loaded when it starts. */
int
LLVMFuzzerInitialize (const int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  kl_registry_get ();
  return 0;
}

typedef struct {
  gsize start, length;
} Word;

static gboolean
is_in_word (uint8_t c)
{
  return g_ascii_isalnum (c) || c == '.' || c == '-';
}

static Word
pick_word (GRand *random, const uint8_t *data, gsize size)
{
  Word word = { random_below (random, size) };

  while (word.start < size && !is_in_word (data[word.start]))
    word.start++;
  while (word.start > 0 && is_in_word (data[word.start - 1]))
    word.start--;
  while (word.start + word.length < size && is_in_word (data[word.start + word.length]))
    word.length++;
  return word;
}

static gboolean
is_number (const uint8_t *data, Word word)
{
  return word.length > 0 && (g_ascii_isdigit (data[word.start]) || data[word.start] == '-');
}

/* Few changes of bytes leave a file that opens. So half the changes put an awkward number in place of a
 * number, or another of the file's words in place of a word. */
size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t most, unsigned seed)
{
  static const char *const numbers[] = { "0",     "-0.0",  "1",      "-1",        "2",    "3",
                                         "0.5",   "1e-9",  "1e-45",  "5e-324",    "1e18", "3e38",
                                         "-3e38", "1e308", "-1e308", "4294967295" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = NULL;
  Word old, other;

  if (size == 0 || g_rand_boolean (random))
    return LLVMFuzzerMutate (data, size, most);
  old = pick_word (random, data, size);
  other = pick_word (random, data, size);
  text = g_string_erase (g_string_new_len ((const char *) data, (gssize) size), (gssize) old.start,
                         (gssize) old.length);
  if (is_number (data, old))
    g_string_insert (text, (gssize) old.start, numbers[random_below (random, G_N_ELEMENTS (numbers))]);
  else
    g_string_insert_len (text, (gssize) old.start, (const char *) data + other.start, (gssize) other.length);
  memcpy (data, text->str, MIN (text->len, most));
  return MIN (text->len, most);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;

  g_file_set_contents ("input" EXTENSION, (const char *) data, (gssize) size, &error);
  g_assert_no_error (error);
  exercise_file ("input" EXTENSION, ".");
  return 0;
}
