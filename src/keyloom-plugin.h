/* Keyloom, for those who describe new node types, value types and interpolators. */
#pragma once

#include "keyloom.h"
#include "node/kl-plugin.h"
#include "value/kl-geometry.h"
