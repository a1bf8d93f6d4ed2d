#pragma once

#include "layout/sg-scene.h"

G_BEGIN_DECLS

/* Makes a graph and view options of any bytes, lays them out, and asserts that the scene is sound
 * and can be painted and described. */
void sg_scene_check_bytes (const guint8 *data, gsize size);

/* Asserts that no node touches a shade deeper than its loop. Returns how many lack their own, as
 * they may where a loop is in several unconnected parts. */
guint sg_scene_check_shades (const SgScene *scene);

/* Lays out with the layered engine, and asserts that it succeeds. */
SgScene *sg_test_lay_out (SgGraph *graph, SgViewOptions options);

void sg_add_export_tests (void);
void sg_add_fold_tests (void);
void sg_add_loop_tests (void);
void sg_add_paint_tests (void);
void sg_add_reduction_tests (void);
void sg_add_simplify_tests (void);
void sg_add_view_tests (void);

G_END_DECLS
