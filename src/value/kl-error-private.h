#pragma once

#include "value/kl-error.h"

/* Sets @error and is FALSE, so that a failure is one `return` statement. */
#define kl_fail(error, code, ...) (g_set_error ((error), KL_ERROR, (code), __VA_ARGS__), FALSE)
