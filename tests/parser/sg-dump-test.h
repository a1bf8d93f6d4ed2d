#pragma once

#include "parser/sg-open.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

G_BEGIN_DECLS

/* What the tests of dumps share. */

/* Opens what was written, which may be damaged. */
SgDocument *sg_dump_test_open (SgBgvWriter *writer);

/* The first graph of what was written, which must be sound. */
SgGraph *sg_dump_test_load (SgBgvWriter *writer);

/* All that a graph holds, as text to compare. */
char *sg_dump_test_describe (const SgGraph *graph);

/* The same for a document's graph, with the groups it is in. */
char *sg_dump_test_describe_entry (SgDocument *document, guint graph_index);

void sg_dump_test_assert_same (SgDocument *one,
                               guint one_index,
                               SgDocument *other,
                               guint other_index);
void sg_dump_test_assert_says (const GError *error, const char *words);

/* A method "a.b.Map.NAME(I, J)" that returns void. */
void sg_dump_test_write_method (SgBgvWriter *writer, const char *name);

/* A source position with @depth callers, which it shares with shallower ones. */
void sg_dump_test_write_position (SgBgvWriter *writer, guint depth);

/* Graphs in nested groups with every kind of pool entry. They differ by @seed alone, however small
 * the writer's pool is. */
void sg_dump_test_write_random (SgBgvWriter *writer, guint32 seed, guint n_graphs);

GBytes *sg_dump_test_gzip (const guint8 *data, gsize size);

void sg_add_bgv_damage_tests (void);
void sg_add_bgv_format_tests (void);
void sg_add_bgv_meaning_tests (void);
void sg_add_bgv_save_tests (void);

G_END_DECLS
