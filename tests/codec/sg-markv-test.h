#pragma once

#include "codec/sg-markv.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/support/sg-test.h"

G_BEGIN_DECLS

#define SG_MARKV_TEST_SAMPLE "data/samples/shader.spv"

/* Each asserts that it succeeds. */
GBytes *sg_markv_test_read (const char *path);
GBytes *sg_markv_test_read_source (const char *relative);
GBytes *sg_markv_test_encode (GBytes *spirv);

/* Asserts that a module comes back the same, and returns its size as MARK-V. */
gsize sg_markv_test_round_trip (GBytes *spirv, const SgMarkvModel *model);

void sg_markv_test_add_damage (void);
void sg_markv_test_add_trace (void);

G_END_DECLS
