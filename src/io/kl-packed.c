/* Lists of numbers need just sixteen characters, so two of those fit in a byte. zlib saves little more, and
 * takes as long as parsing the text.
 *
 * Packed text is its size, and then its blocks. A block is a word, and then its pieces. The word has a bit
 * for each piece that has been halved; the others are as they were. */
#include "io/kl-packed-private.h"

#include <string.h>

typedef guint8 Half __attribute__ ((vector_size (16), aligned (1)));
typedef guint64 Words __attribute__ ((vector_size (16)));

#define PIECE_SIZE (2 * sizeof (Half))
#define N_PIECES (KL_PACKED_BLOCK_SIZE / PIECE_SIZE)

G_STATIC_ASSERT (N_PIECES == 64);

/* Most characters keep their low four bits. The codes are those of "0123456789 [,-.]". */
static Half
encode (Half text)
{
  return (text & 15) ^ ((Half) (text == ' ') & 10) ^ ((Half) (text == ']') & 2);
}

static Half
decode (Half codes)
{
  return (codes | '0') ^ ((Half) (codes >= 10) & 0x10) ^ ((Half) (codes == 10) & ('*' ^ ' ')) ^
         ((Half) (codes == 11) & ('+' ^ '[')) ^ ((Half) (codes == 15) & ('/' ^ ']'));
}

/* Returns the end of what it has written. */
static guint8 *
pack_block (const guint8 *text, guint8 *packed)
{
  guint8 *next = packed + sizeof (guint64);
  guint64 halved = 0;

  for (guint i = 0; i < N_PIECES; i++) {
    const Half *piece = (const Half *) (text + i * PIECE_SIZE);
    const Half low = encode (piece[0]), high = encode (piece[1]);
    const Words lost = (Words) ((decode (low) ^ piece[0]) | (decode (high) ^ piece[1]));

    if ((lost[0] | lost[1]) == 0) {
      *(Half *) next = low | high << 4;
      next += sizeof (Half);
      halved |= G_GUINT64_CONSTANT (1) << i;
    } else {
      memcpy (next, piece, PIECE_SIZE);
      next += PIECE_SIZE;
    }
  }
  memcpy (packed, &halved, sizeof halved);
  return next;
}

/* Returns the end of what it has read. */
static const guint8 *
unpack_block (const guint8 *packed, guint8 *text)
{
  const guint8 *next = packed + sizeof (guint64);
  guint64 halved;

  memcpy (&halved, packed, sizeof halved);
  for (guint i = 0; i < N_PIECES; i++) {
    Half *piece = (Half *) (text + i * PIECE_SIZE);

    if (halved >> i & 1) {
      piece[0] = decode (*(const Half *) next & 15);
      piece[1] = decode (*(const Half *) next >> 4);
      next += sizeof (Half);
    } else {
      memcpy (piece, next, PIECE_SIZE);
      next += PIECE_SIZE;
    }
  }
  return next;
}

GBytes *
kl_pack_text (GBytes *text)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (text, &size);
  const gsize n_whole = size / KL_PACKED_BLOCK_SIZE, rest = size % KL_PACKED_BLOCK_SIZE;
  guint8 *packed = g_malloc (sizeof size + (n_whole + 1) * (sizeof (guint64) + KL_PACKED_BLOCK_SIZE));
  guint8 *next = packed + sizeof size, last[KL_PACKED_BLOCK_SIZE] = { 0 };

  memcpy (packed, &size, sizeof size);
  for (gsize i = 0; i < n_whole; i++)
    next = pack_block (data + i * KL_PACKED_BLOCK_SIZE, next);
  if (rest > 0)
    next = pack_block (memcpy (last, data + size - rest, rest), next);
  size = (gsize) (next - packed);
  return g_bytes_new_take (g_realloc (packed, size), size);
}

void
kl_unpacker_init (KlUnpacker *self, GBytes *packed)
{
  const gsize *size = g_bytes_get_data (packed, NULL);

  *self = (KlUnpacker){ .packed = (const guint8 *) (size + 1), .n_left = *size };
}

gsize
kl_unpacker_read (KlUnpacker *self, guint8 *buffer, gsize size)
{
  if (self->at == self->end && self->n_left > 0) {
    self->packed = unpack_block (self->packed, self->block);
    self->at = 0;
    self->end = MIN (self->n_left, KL_PACKED_BLOCK_SIZE);
    self->n_left -= self->end;
  }
  size = MIN (size, self->end - self->at);
  memcpy (buffer, self->block + self->at, size);
  self->at += size;
  return size;
}

char *
kl_unpack_text (GBytes *packed)
{
  KlUnpacker unpacker;
  guint8 *text;
  gsize size;

  kl_unpacker_init (&unpacker, packed);
  size = unpacker.n_left;
  text = g_malloc (size + 1);
  for (gsize done = 0; done < size;)
    done += kl_unpacker_read (&unpacker, text + done, size - done);
  text[size] = '\0';
  return (char *) text;
}
