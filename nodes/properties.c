/* Where a graph meets its host's objects. The graph itself reads and writes their properties. */
#include "kl-nodes-private.h"

static void
get_property (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const gboolean is_found = kl_batch_get_bool (batch, lane, KL_PROPERTY_IS_FOUND);

    kl_batch_set (batch, lane, KL_PROPERTY_VALUE,
                  kl_batch_get (batch, lane, is_found ? KL_PROPERTY_PRESENT : KL_PROPERTY_DEFAULT));
  }
}

#define NAMES \
  { "object", "string", "the name by which the host knows the object", KL_PORT_NAMES_HOST }, \
  { \
    "property", "string", "the name of its property", KL_PORT_NAMES_HOST \
  }

const KlNodeInfo kl_property_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "set-property", .help = "Writes a value to a property of a host's object.",
    .types = KL_EVERY_TYPE, PORTS (NAMES, { "value", "T", "what to write" }) },
  { KL_NODE_INFO_INIT, .name = "get-property", .help = "Follows a property of a host's object.",
    .types = KL_EVERY_TYPE, .compute = get_property,
    PORTS (NAMES, RESULT ("T", "the property's value"),
           { "default", "T", "the value while the object is missing" },
           { "present", "T", .flags = KL_PORT_HIDDEN }, { "is-found", "bool", .flags = KL_PORT_HIDDEN }) },
  { 0 },
};
