#pragma once

void sg_add_tensor_tests (void);
