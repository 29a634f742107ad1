/* A scene's text, as its graph keeps it. Long lists of numbers take half their size. */
#pragma once

#include <glib.h>

#define KL_PACKED_BLOCK_SIZE 2048

/* Gives the text of packed bytes, a little at a time. */
typedef struct {
  const guint8 *packed;
  gsize n_left;  /* of the text, after this block */
  gsize at, end; /* what has not been read of this block */
  guint8 block[KL_PACKED_BLOCK_SIZE];
} KlUnpacker;

GBytes *kl_pack_text (GBytes *text);
char *kl_unpack_text (GBytes *packed);

/* The caller keeps @packed alive. */
void kl_unpacker_init (KlUnpacker *self, GBytes *packed);

/* Returns how much of @buffer it has filled, which is 0 only at the end. */
gsize kl_unpacker_read (KlUnpacker *self, guint8 *buffer, gsize size);
