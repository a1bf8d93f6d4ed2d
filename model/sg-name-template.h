#pragma once

#include "model/sg-value.h"

G_BEGIN_DECLS

/* Appends the ids of the nodes on an input port; nothing if the port is empty or unknown. */
typedef void (*SgAppendPortFunc) (const char *port, GString *out, gpointer user_data);

/* Appends @pattern, a template, with its placeholders replaced: {p#key} by a property, at the
 * length that an optional /s, /m or /l asks for, and {i#port} by a port's ids. {p#id} is @node_id.
 * Angle brackets may stand for the braces. Anything else is literal, and inserted text is not
 * looked at again. */
void sg_name_template_expand (const char *pattern,
                              int node_id,
                              const SgProperties *properties,
                              SgAppendPortFunc append_port,
                              gpointer user_data,
                              GString *out);

/* Appends the name that stands in for an empty template. */
void sg_name_template_append_fallback (const char *class_name, GString *out);

G_END_DECLS
