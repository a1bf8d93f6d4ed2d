#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A program that does what can neither be interrupted nor trusted not to crash. */
typedef struct
{
  const char *path;
  const char *argument; /* or NULL */
  double max_seconds;
  gsize max_reply_size;
  GCancellable *cancellable;
  void (*pulse) (gconstpointer data); /* called often while it works; or NULL */
  gconstpointer data;

  /* Translated messages. */
  const char *too_slow;
  const char *too_large;
  const char *crashed;
  const char *not_started; /* goes before the system's reason */
} SgChild;

/* Gives it @input and returns its unchecked reply. It has ended by the time that this returns. */
GBytes *sg_child_ask (const SgChild *self, const char *input, GError **error);

G_END_DECLS
