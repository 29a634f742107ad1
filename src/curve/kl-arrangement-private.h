/* Keys as they act, for a curve whose rows are not all active, in order and constant. All zeros is a
 * fresh arrangement. */
#pragma once

#include "curve/kl-curve-private.h"

typedef struct {
  /* For each row. */
  double *listed_times;
  guint *links;
  guint8 *derived;

  /* For each key that acts. */
  guint *rows;
  double *times;
  guint n;

  guint capacity;
  gboolean derives; /* Some link is KL_DERIVED. */
  const KlValueType *type;
} KlArrangement;

/* Lists every row. The caller may then change listed times and set links, before it finishes. With no
 * @rate, no key snaps. */
void kl_arrangement_begin (KlArrangement *self, const KlKeys *keys);
void kl_arrangement_finish (KlArrangement *self, const KlKeys *keys, const KlRate *rate);
void kl_arrangement_apply (const KlArrangement *self, KlCurve *curve);

/* Works out the values of relative keys and breakdowns, fetching the connected keys that they need. */
void kl_arrangement_derive (KlArrangement *self, const KlKeys *keys, const KlCurve *curve);

void kl_arrangement_clear (KlArrangement *self);

/* Keeps in each breakdown the value that it comes to, going by the constants of the keys around it. */
void kl_keys_settle_breakdowns (KlKeys *keys);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlArrangement, kl_arrangement_clear)
