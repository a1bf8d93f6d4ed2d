#pragma once

#include "tests/parser/sg-dump-test.h"

G_BEGIN_DECLS

/* The document may have stopped. */
SgDocument *sg_c2_test_open (const char *text);

void sg_add_c2_meaning_tests (void);

G_END_DECLS
