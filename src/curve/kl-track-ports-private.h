/* The ports of the `track` family, which its kernels and the tools that edit it both go by. */
#pragma once

#include <glib.h>

enum {
  KL_TRACK_DRIVER,
  KL_TRACK_INTERPOLATOR,
  KL_TRACK_DEFAULT,
  KL_TRACK_ENABLED,
  KL_TRACK_BEFORE,
  KL_TRACK_AFTER,
  KL_TRACK_FROZEN,
  KL_TRACK_IS_FROZEN,
  KL_TRACK_STATE,
  KL_TRACK_DISPLAY,
  KL_TRACK_RATE,
  KL_TRACK_SOURCE,
  KL_TRACK_VALUE,
};

/* An instance gives a track a current state by overriding KL_TRACK_STATE with this, and KL_TRACK_FROZEN
 * with the value. So whatever samples the track at another time still sees its keys. */
typedef struct {
  double at;
  gint64 is_present;
} KlTrackState;
