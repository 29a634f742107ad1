/* Gives each entity of a script its nodes. */
#pragma once

#include "script.h"

gboolean traktor_add_cast (KlGraph *graph, const TraktorScript *script, GError **error);

/* The input of a `choose` node that stands for @option among @options. */
char *traktor_name_choice (GPtrArray *options, const TraktorEntity *option);
