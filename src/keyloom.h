/* Keyloom, for applications. To describe new node and value types, include <keyloom-plugin.h>. */
#pragma once

#include "animate/kl-animate.h"
#include "animate/kl-character.h"
#include "animate/kl-key-tools.h"
#include "animate/kl-parents.h"
#include "animate/kl-selection.h"
#include "eval/kl-request.h"
#include "graph/kl-graph.h"
#include "graph/kl-library.h"
#include "graph/kl-properties.h"
#include "graph/kl-undo.h"
#include "io/kl-scene.h"
#include "kl-enums.h"
#include "node/kl-host-types.h"
#include "node/kl-node-builder.h"
#include "value/kl-error.h"
#include "value/kl-mesh.h"
