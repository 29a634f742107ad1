/* Makes each act of a script a clip, once its cast has nodes. */
#pragma once

#include "script.h"

gboolean traktor_add_acts (KlGraph *graph, const TraktorScript *script, GError **error);
