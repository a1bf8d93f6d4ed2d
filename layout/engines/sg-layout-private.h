#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* What is asked of an engine. */
typedef struct
{
  const SgLayoutInput *input;
  SgLayoutProgressFunc progress;
  gpointer user_data;
  GCancellable *cancellable;
  const char *helper; /* the program that runs dot */
} SgLayoutJob;

static inline SgLayoutCluster
sg_layout_get_cluster (const SgLayoutInput *input, guint cluster)
{
  return input->clusters != NULL ? input->clusters[cluster] : (SgLayoutCluster){ G_MAXUINT, 0 };
}

/* The innermost cluster that is or holds both. Here and below, G_MAXUINT is the whole picture. */
guint sg_layout_find_common_cluster (const SgLayoutInput *input, guint a, guint b);

/* The outermost cluster that is or holds @cluster, and neither is nor holds @other. */
guint sg_layout_find_cluster_apart (const SgLayoutInput *input, guint cluster, guint other);

char *sg_layout_find_helper (void);

SgLayout *sg_layout_job_run (const SgLayoutJob *self, SgEngine engine, GError **error);
void sg_layout_job_report (const SgLayoutJob *self, double fraction);

/* A layout whose boxes have their sizes but no places yet. */
SgLayout *sg_layout_new (const SgLayoutInput *input, SgEngine engine);

/* Takes @points, moves the picture to the origin and measures it. */
void sg_layout_finish (SgLayout *self, const SgLayoutInput *input, GArray *points);

G_END_DECLS
