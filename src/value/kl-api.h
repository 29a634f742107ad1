/* What every public header needs. */
#pragma once

#include <glib-object.h>

#define KL_API __attribute__ ((visibility ("default")))
