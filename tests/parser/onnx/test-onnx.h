#pragma once

void sg_add_shown_tests (void);
void sg_add_tensor_tests (void);
