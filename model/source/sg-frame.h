#pragma once

#include "model/sg-value.h"

G_BEGIN_DECLS

/* Where a frame is in the method itself, and in the program that the method interprets. Either is
 * NULL if no line is known. */
const SgSourceLocation *sg_frame_get_host_location (const SgSourcePosition *frame);
const SgSourceLocation *sg_frame_get_guest_location (const SgSourcePosition *frame);

/* The location that a user would look at: the guest's if there is one, or else the host's. */
const SgSourceLocation *sg_frame_get_location (const SgSourcePosition *frame);

/* The frame whose line stands for a whole stack, which may be NULL: the first in the guest program,
 * however deep in its interpreter the stack ends, or else the innermost with a line; or NULL. */
const SgSourcePosition *sg_frame_choose (const SgSourcePosition *stack);

/* “Map.java:41”, or the bytecode index if @location is NULL. */
char *sg_frame_describe_location (const SgSourcePosition *frame, const SgSourceLocation *location);
char *sg_frame_describe_line (const SgSourcePosition *frame);

/* “HashMap.put”: the method and its class, without the package. */
const char *sg_frame_get_short_method (const SgSourcePosition *frame);

G_END_DECLS
