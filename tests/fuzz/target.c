/* A libFuzzer target, built once for each reader's EXTENSION. It works in the present folder. */
#include "exercise.h"

#include <stdint.h>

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

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;

  g_file_set_contents_full ("input" EXTENSION, (const char *) data, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600,
                            &error);
  g_assert_no_error (error);
  exercise_file ("input" EXTENSION, ".");
  return 0;
}
