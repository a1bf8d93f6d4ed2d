#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* What is resumed, the notes, and the contents of an investigation are each a dictionary, a{sv}, in
 * GVariant's text syntax. docs/investigations.md lists the keys. A reader passes over a key that it
 * does not know or that has another type, so the version goes up only when a meaning changes. */

#define SG_STATE_VERSION 1
#define SG_MAX_STATE_SIZE (8 << 20) /* bytes of text */

/* Adds the version, and puts each key on a line. Fails if it is too long to be read again. */
char *sg_state_to_text (GVariant *state, GError **error);

/* Messages give @name. A newer version is SG_ERROR_UNSUPPORTED. */
GVariant *sg_state_from_text (const char *text, gsize length, const char *name, GError **error);

/* Both block. A file that is not there is an empty state; its folder is made as needed. */
GVariant *sg_state_load (const char *path, GError **error);
gboolean sg_state_save (GVariant *state, const char *path, GError **error);

/* The array of this @type under @key, or else an empty one. */
GVariant *sg_state_get_array (GVariant *state, const char *key, const char *type);

/* For properties that are booleans, unsigned integers, strings or enumerations; @names ends in NULL
 * and may be NULL. A stored value that a property cannot have is passed over. */
void sg_state_add_properties (GVariantDict *state, gpointer object, const char *const *names);
void sg_state_apply_properties (GVariant *state, gpointer object, const char *const *names);

G_END_DECLS
