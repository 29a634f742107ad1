/* What the help and the manual both say about node types. */
#pragma once

#include <keyloom.h>

/* Takes the first type out of @types, with all that differ from it only in their value type. */
GPtrArray *cli_take_members (GPtrArray *types);
char *cli_name_members (const GPtrArray *members);
char *cli_list_members (const GPtrArray *members);

/* The first is NULL for an output, and the second is empty for a port with no range. */
char *cli_describe_default (const KlPortSpec *port);
char *cli_describe_range (const KlPortSpec *port);

/* Uses up @types. */
void cli_print_node_pages (GPtrArray *types);
