/* Tells ThreadSanitizer what GLib's locks, queues and counts put in order, which it cannot see for itself:
 * they are made of futexes and atomics in a library that is not instrumented. This is preloaded. */
#include <dlfcn.h>
#include <glib-object.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__ (name) *) dlsym (RTLD_NEXT, #name))

#define WRAP_LOCK(Type, prefix) \
  void prefix##_lock (__typeof__ (Type) *mutex) \
  { \
    REAL (prefix##_lock) (mutex); \
    __tsan_acquire (mutex); \
  } \
  void prefix##_unlock (__typeof__ (Type) *mutex) \
  { \
    __tsan_release (mutex); \
    REAL (prefix##_unlock) (mutex); \
  }

WRAP_LOCK (GMutex, g_mutex)
WRAP_LOCK (GRecMutex, g_rec_mutex)

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  const gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (data);
  REAL (g_async_queue_push) (queue, data);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_pop) (queue);

  __tsan_acquire (data);
  return data;
}

static void
run_job (gpointer job, gpointer func)
{
  __tsan_acquire (job);
  ((GFunc) func) (job, NULL);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive, GError **error)
{
  g_assert_null (user_data);
  return REAL (g_thread_pool_new) (run_job, (gpointer) func, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  __tsan_release (data);
  return REAL (g_thread_pool_push) (pool, data, error);
}

gboolean
g_atomic_ref_count_dec (gatomicrefcount *arc)
{
  __tsan_release (arc);
  if (!REAL (g_atomic_ref_count_dec) (arc))
    return FALSE;
  __tsan_acquire (arc);
  return TRUE;
}

gboolean
g_atomic_ref_count_compare (gatomicrefcount *arc, gint val)
{
  if (!REAL (g_atomic_ref_count_compare) (arc, val))
    return FALSE;
  __tsan_acquire (arc);
  return TRUE;
}

static _Thread_local GDestroyNotify clear_box;

static void
clear_in_order (gpointer box)
{
  __tsan_acquire (box);
  if (clear_box)
    clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  __tsan_release (mem_block);
  clear_box = clear_func;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_in_order);
}
