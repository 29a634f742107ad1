/* What dragging a key or a handle does to a curve. */
#pragma once

#include "draw/curve.h"
#include "gtk/klg-editor-private.h"

/* Adds @amount to the part that @grabbed shows, in each KlgKeyPlace of @keys. */
gboolean klg_raise_keys (const GArray *keys, const DrawSpot *grabbed, double amount, GError **error);

/* Puts a handle's tip at a time and a number. The opposite one stays in line, unless the key has a corner
 * or @breaks makes one. */
gboolean klg_aim_handle (const DrawSpot *handle, double time, double number, gboolean breaks, GError **error);
