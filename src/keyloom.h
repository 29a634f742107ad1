/* Keyloom, for applications. To describe new node and value types, include <keyloom-plugin.h>. */
#pragma once

#include "eval/kl-request.h"
#include "graph/kl-graph.h"
#include "graph/kl-library.h"
#include "graph/kl-properties.h"
#include "io/kl-scene.h"
#include "kl-enums.h"
#include "node/kl-host-types.h"
#include "node/kl-node-builder.h"
#include "value/kl-error.h"
#include "value/kl-mesh.h"
