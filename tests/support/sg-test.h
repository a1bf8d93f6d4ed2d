#pragma once

#include <json-glib/json-glib.h>

#include "model/sg-document.h"

G_BEGIN_DECLS

/* Starts GLib's test framework in an empty home, which is removed at exit. */
void sg_test_init (int *argc, char ***argv);

/* A path in the corpus, which is $SEAGLASS_CORPUS or ../shared/corpus beside the checkout. NULL if
 * it is not there. */
char *sg_test_find_corpus (const char *relative);

/* The same, but NULL also skips the running test if there is no corpus, and fails it if there is.
 */
char *sg_test_need_corpus (const char *relative);

/* A path relative to the top of the checkout. */
char *sg_test_source_path (const char *relative);

/* A path in the running test's own folder; for NULL, that folder. */
char *sg_test_scratch_path (const char *name);
char *sg_test_write_scratch (const char *name, gconstpointer data, gsize size);

/* Each asserts that it succeeds. */
SgDocument *sg_test_open (const char *path);
SgGraph *sg_test_load (SgDocument *document, guint graph_index);
JsonNode *sg_test_parse_json (const char *text);

/* The entry of a method's first graph, where @key is like "Collatz.steps(long)". */
const SgEntry *sg_test_find_method (SgDocument *document, const char *key);

typedef struct
{
  int status;
  char *out;
  char *err;
} SgTestRun;

char *sg_test_cli_path (void);

/* While set, seaglass-cli runs in a locale that writes 1.000,5. */
void sg_test_use_decimal_comma (gboolean use);

/* The next run of seaglass-cli has an address space of @mebibytes, and ten seconds of processor
 * time. Under a sanitizer, which needs more, this skips the test and returns FALSE. */
gboolean sg_test_limit_memory (guint mebibytes);

/* Runs seaglass-cli with @input, which may be NULL, and asserts that no signal ended it. */
SgTestRun *sg_test_run_cli (const char *input, ...) G_GNUC_NULL_TERMINATED;
void sg_test_run_free (SgTestRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgTestRun, sg_test_run_free)

/* Runs the main loop until @condition holds, and fails if that takes a minute. */
#define sg_test_wait_until(condition)                                                              \
  do                                                                                               \
    {                                                                                              \
      gint64 sg_test_start = g_get_monotonic_time ();                                              \
                                                                                                   \
      while (!(condition))                                                                         \
        sg_test_iterate (sg_test_start, G_STRLOC ": " #condition);                                 \
    }                                                                                              \
  while (0)
void sg_test_iterate (gint64 start_time, const char *awaited);

G_END_DECLS
