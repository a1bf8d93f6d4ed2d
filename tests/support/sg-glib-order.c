#include "config.h"

#include <dlfcn.h>
#include <glib-object.h>
#include <sanitizer/tsan_interface.h>

/* ThreadSanitizer cannot see how the system's GLib orders threads, with futexes and atomics in code
 * that was not instrumented. This library is linked in front of GLib, and tells it. It catches the
 * calls of our programs, GIO and GTK, but not those within libglib. A way to hand over data that is
 * not among these needs a function here, or else it is reported as a race. */

#define REAL(name)                                                                                 \
  ({                                                                                               \
    static gpointer known;                                                                         \
    (__typeof__ (name) *) find_real (#name, &known);                                               \
  })

static gpointer
find_real (const char *name, gpointer *known)
{
  if (__atomic_load_n (known, __ATOMIC_RELAXED) == NULL)
    __atomic_store_n (known, dlsym (RTLD_NEXT, name), __ATOMIC_RELAXED);

  return __atomic_load_n (known, __ATOMIC_RELAXED);
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((gpointer) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((gpointer) location);
  REAL (g_once_init_leave) (location, result);
}

typedef struct
{
  GOnce *once;
  GThreadFunc func;
  gpointer data;
} Once;

static gpointer
once_cb (gpointer data)
{
  const Once *once = data;
  gpointer result = once->func (once->data);

  __tsan_release ((gpointer) &once->once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer data)
{
  gpointer result = REAL (g_once_impl) (once, once_cb, &(Once){ once, func, data });

  __tsan_acquire ((gpointer) &once->status);
  return result;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  __tsan_release (item);
  REAL (g_async_queue_push) (queue, item);
}

static gpointer
receive (gpointer item)
{
  if (item != NULL)
    __tsan_acquire (item);

  return item;
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  return receive (REAL (g_async_queue_pop) (queue));
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  return receive (REAL (g_async_queue_try_pop) (queue));
}

/* It is never freed, since a pool's threads may outlive the pool. */
typedef struct
{
  GFunc func;
  gpointer data;
} Pool;

static void
pool_worker (gpointer item, gpointer data)
{
  Pool *pool = data;

  pool->func (receive (item), pool->data);
  __tsan_release (pool);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer data, int max_threads, gboolean exclusive, GError **error)
{
  return REAL (g_thread_pool_new) (pool_worker, g_memdup2 (&(Pool){ func, data }, sizeof (Pool)),
                                   max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  __tsan_release (item);
  return REAL (g_thread_pool_push) (pool, item, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait)
{
  gpointer data = pool->user_data;

  REAL (g_thread_pool_free) (pool, immediate, wait);
  if (wait)
    __tsan_acquire (data);
}

guint
g_source_attach (GSource *source, GMainContext *context)
{
  __tsan_release (source);
  return REAL (g_source_attach) (source, context);
}

guint
g_idle_add_full (int priority, GSourceFunc func, gpointer data, GDestroyNotify notify)
{
  if (data != NULL)
    __tsan_release (data);

  return REAL (g_idle_add_full) (priority, func, data, notify);
}

static GSourceFuncs real_idle_funcs;
static GSourceFuncs real_timeout_funcs;

static gboolean
dispatch (GSource *source, GSourceFunc func, gpointer data)
{
  const GSourceFuncs *real =
      source->source_funcs == &g_idle_funcs ? &real_idle_funcs : &real_timeout_funcs;

  return real->dispatch (receive (source), func, receive (data));
}

static __attribute__ ((constructor)) void
watch_sources (void)
{
  real_idle_funcs = g_idle_funcs;
  real_timeout_funcs = g_timeout_funcs;
  g_idle_funcs.dispatch = g_timeout_funcs.dispatch = dispatch;
}

/* Whoever drops the last reference comes after all who dropped theirs before. */
void
g_object_unref (gpointer object)
{
  __tsan_release (object);
  REAL (g_object_unref) (receive (object));
}

static _Thread_local GDestroyNotify real_clear;

static void
clear_box (gpointer box)
{
  if (real_clear != NULL)
    real_clear (receive (box));
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  real_clear = clear;
  __tsan_release (box);
  REAL (g_atomic_rc_box_release_full) (box, clear_box);
}
