#pragma once

#include "app/sg-cli.h"
#include "codec/sg-markv.h"

G_BEGIN_DECLS

/* What the actions of the markv command share. */
typedef struct
{
  char **inputs;
  const char *output;
  SgMarkvOptions options;
  SgMarkvListener listener;
  SgMarkvModel *model;
} SgMarkvJob;

/* Returns NULL after reporting why. */
GBytes *sg_markv_job_read (const char *path);

/* Reports an error about a file, and returns SG_EXIT_BAD_INPUT. */
SgExitStatus sg_markv_job_fail (const char *path, const GError *error);

/* Writes the output file. */
SgExitStatus sg_markv_job_save (const SgMarkvJob *self, GBytes *contents);

SgExitStatus sg_markv_job_test (const SgMarkvJob *self);
SgExitStatus sg_markv_job_trace (const SgMarkvJob *self);
SgExitStatus sg_markv_job_train (const SgMarkvJob *self);

G_END_DECLS
