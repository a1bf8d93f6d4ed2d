#pragma once

#include "executor/graal/sg-graal-machine.h"
#include "executor/sg-debugger.h"
#include "tests/support/sg-altered-sample.h"
#include "tests/support/sg-test.h"

G_BEGIN_DECLS

void sg_add_clue_tests (void);
void sg_add_debugger_tests (void);
void sg_add_java_tests (void);
void sg_add_jvm_tests (void);
void sg_add_memory_tests (void);
void sg_add_node_tests (void);
void sg_add_verdict_tests (void);

/* A machine for a method, which can call the others in the file. @relative is a source path, and
 * the arguments are separated by semicolons. */
SgMachine *sg_run_test_load (const char *relative, const char *key, const char *arguments);

/* Each row of a file of tab-separated values, as a GStrv. */
GPtrArray *sg_run_test_read_table (const char *path);

/* The first node with this name in the machine's own graph. */
SgPlace sg_run_test_find_node (SgMachine *machine, const char *name);

void sg_run_test_assert_value (SgMachine *machine, SgPlace place, const char *expected);
void sg_run_test_assert_result (SgMachine *machine, SgRunStatus status, const char *expected);

G_END_DECLS
