#pragma once

void sg_add_call_tests (void);
void sg_add_conformance_tests (void);
void sg_add_operator_tests (void);
