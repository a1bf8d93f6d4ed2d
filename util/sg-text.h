#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Appends bytes as UTF-8: NUL becomes U+2400 (␀), and a byte that is not UTF-8 becomes U+FFFD. */
void sg_text_append_valid (GString *out, const char *tainted, gsize length);

/* Makes text safe for a terminal or a one-line label: control characters become their visible
 * symbols, and what lies beyond @max_chars (0 for no limit) becomes an ellipsis. */
char *sg_text_to_line (const char *text, gsize max_chars);

/* A copy of what a user typed or pasted, without a byte order mark or surrounding blanks. */
char *sg_text_trim (const char *typed);

/* Append a number as Java prints it, in any locale: the shortest digits that read back the same. */
void sg_text_append_double (GString *out, double number);
void sg_text_append_float (GString *out, float number);

/* Appends a number with at most two decimals, in any locale. */
void sg_text_append_coordinate (GString *out, double number);

/* The same for pictures, which have millions. Returns the end, and does not terminate the text. */
#define SG_COORDINATE_SIZE 24
char *sg_text_write_coordinate (char *out, double number);

G_END_DECLS
