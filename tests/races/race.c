/* A race through a thread pool, to show that ThreadSanitizer still sees one. */
#include <glib.h>

static void
count (gpointer total, gpointer unused)
{
  ++*(volatile int *) total;
}

int
main (void)
{
  GThreadPool *pool = g_thread_pool_new (count, NULL, 1, FALSE, NULL);
  static int total;

  g_thread_pool_push (pool, &total, NULL);
  g_usleep (G_USEC_PER_SEC / 10);
  count (&total, NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return 0;
}
