#pragma once

#include <gtk/gtk.h>
#include <keyloom.h>

G_BEGIN_DECLS

#define KLG_TYPE_CLOCK (klg_clock_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgClock, klg_clock, KLG, CLOCK, GObject)

KL_API KlgClock *klg_clock_new (KlGraph *graph, GtkWidget *widget);
KL_API GtkWidget *klg_clock_get_widget (KlgClock *self);
KL_API void klg_clock_set_widget (KlgClock *self, GtkWidget *widget);
KL_API KlPlayer *klg_clock_get_player (KlgClock *self);
KL_API void klg_clock_set_player (KlgClock *self, KlPlayer *player);

KL_API double klg_clock_get_time (KlgClock *self);
KL_API void klg_clock_set_time (KlgClock *self, double time);
KL_API gboolean klg_clock_get_playing (KlgClock *self);
KL_API void klg_clock_set_playing (KlgClock *self, gboolean playing);
KL_API void klg_clock_set_range (KlgClock *self, double start, double end);

KL_API gboolean klg_clock_is_ticking (KlgClock *self);
KL_API void klg_clock_wake (KlgClock *self);

G_END_DECLS
