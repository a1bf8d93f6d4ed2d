#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

extern const SgDialect sg_graal_dialect; /* the sea of nodes */
extern const SgDialect sg_tree_dialect;  /* Truffle's syntax trees and call trees */
extern const SgDialect sg_bgv_dialect;   /* whatever else a dump holds */

G_END_DECLS
