#pragma once

#include "value/kl-easing.h"

/* In the order of KlEasing, and NULL-terminated. */
extern const char *const kl_easing_names[];
