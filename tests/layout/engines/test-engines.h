#pragma once

void add_dot_tests (void);
void add_layered_tests (void);
