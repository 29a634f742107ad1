#pragma once

#include "support.h"

/* Opens a file, and if that works evaluates it, plays it, saves it and opens what was saved. Aborts if
 * anything that holds for every file does not. Returns whether the file opened. */
gboolean exercise_file (const char *path, const char *scratch_folder);
