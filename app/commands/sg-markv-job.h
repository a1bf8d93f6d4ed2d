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

/* The files under @folder whose names end in one of @suffixes, or NULL after reporting why there
 * are none. */
GPtrArray *sg_markv_job_list (const char *folder, const char *const *suffixes);

/* Reports an error about a file, and returns SG_EXIT_BAD_INPUT. */
SgExitStatus sg_markv_job_fail (const char *path, const GError *error);

/* Writes the output file. */
SgExitStatus sg_markv_job_save (const SgMarkvJob *self, GBytes *contents);

SgExitStatus sg_markv_job_encode (const SgMarkvJob *self);
SgExitStatus sg_markv_job_decode (const SgMarkvJob *self);
SgExitStatus sg_markv_job_test (const SgMarkvJob *self);
SgExitStatus sg_markv_job_trace (const SgMarkvJob *self);
SgExitStatus sg_markv_job_train (const SgMarkvJob *self);

G_END_DECLS
