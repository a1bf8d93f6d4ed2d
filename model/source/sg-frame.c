#include "config.h"

#include "model/source/sg-frame.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_NAME_LENGTH 1024
#define MAX_FRAMES 512

/* Old dumps name no language, and have the host's locations alone. */
static const SgSourceLocation *
find_location (const SgSourcePosition *frame, gboolean is_host)
{
  for (guint i = 0; i < frame->n_locations; i++)
    {
      const SgSourceLocation *location = &frame->locations[i];

      if (location->line > 0 && (location->is_host || location->language == NULL) == is_host)
        return location;
    }

  return NULL;
}

const SgSourceLocation *
sg_frame_get_host_location (const SgSourcePosition *frame)
{
  return find_location (frame, TRUE);
}

const SgSourceLocation *
sg_frame_get_guest_location (const SgSourcePosition *frame)
{
  return find_location (frame, FALSE);
}

const SgSourceLocation *
sg_frame_get_location (const SgSourcePosition *frame)
{
  const SgSourceLocation *guest = sg_frame_get_guest_location (frame);

  return guest != NULL ? guest : sg_frame_get_host_location (frame);
}

const SgSourcePosition *
sg_frame_choose (const SgSourcePosition *stack)
{
  const SgSourcePosition *host = NULL;

  for (guint i = 0; stack != NULL && i < MAX_FRAMES; i++, stack = stack->caller)
    {
      if (sg_frame_get_guest_location (stack) != NULL)
        return stack;

      if (host == NULL && sg_frame_get_host_location (stack) != NULL)
        host = stack;
    }

  return host;
}

char *
sg_frame_describe_location (const SgSourcePosition *frame, const SgSourceLocation *location)
{
  g_autofree char *uri = NULL;
  const char *slash;

  if (location == NULL && frame->bci < 0)
    return g_strdup (_ ("no line"));

  if (location == NULL)
    /* Translators: %d is an offset into a method's bytecode. */
    return g_strdup_printf (_ ("bytecode %d"), frame->bci);

  /* Every frame may name the same very long file. */
  uri = g_utf8_make_valid (location->uri, (gssize) strnlen (location->uri, MAX_NAME_LENGTH));
  slash = strrchr (uri, '/');
  return g_strdup_printf ("%s:%d", slash != NULL ? slash + 1 : uri, location->line);
}

char *
sg_frame_describe_line (const SgSourcePosition *frame)
{
  return sg_frame_describe_location (frame, sg_frame_get_location (frame));
}

const char *
sg_frame_get_short_method (const SgSourcePosition *frame)
{
  const char *text = frame->method->text[SG_TEXT_MEDIUM];
  const char *name = text, *class_name = text;

  for (gsize i = 0; text[i] != '\0' && i < MAX_NAME_LENGTH; i++)
    if (text[i] == '.')
      {
        class_name = name;
        name = text + i + 1;
      }

  return class_name;
}
