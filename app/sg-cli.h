#pragma once

#include "model/sg-document.h"
#include "util/sg-json-writer.h"

G_BEGIN_DECLS

/* What the commands of seaglass-cli share. */

/* For a numeric option that has no default. */
#define SG_CLI_NOT_GIVEN G_MININT

typedef enum
{
  SG_EXIT_SUCCESS = 0,
  SG_EXIT_NEGATIVE = 1, /* no match, a difference, a run that did not return */
  SG_EXIT_BAD_INPUT = 2,
} SgExitStatus;

typedef struct
{
  const char *operands; /* as the help shows them; untranslated, like the summary */
  const char *summary;
  guint min_operands;
  guint max_operands;
} SgCliUsage;

/* Parses a command's options, and --json for every command; @argv starts at the command's name.
 * Returns the operands, or NULL after reporting bad usage. Exits after --help. */
GStrv sg_cli_parse (char **argv, const SgCliUsage *usage, const GOptionEntry *options);
gboolean sg_cli_wants_json (void);

/* Each prints one line, in which no text from a file can act on the terminal. */
void sg_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void sg_cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* NaN and the infinities become strings. */
void sg_cli_write_number (SgJsonWriter *json, const char *key, double number);

/* Warns and returns SG_EXIT_BAD_INPUT. */
SgExitStatus sg_cli_fail (const GError *error);

/* Each returns NULL after reporting why. */
SgDocument *sg_cli_open (const char *path);
const SgEntry *sg_cli_find_graph (SgDocument *document, int graph_index);
SgGraph *sg_cli_load_graph (SgDocument *document, int graph_index);
const SgNode *sg_cli_find_node (const SgGraph *graph, int id);

/* Returns @status, unless the document is damaged: then it warns and returns SG_EXIT_BAD_INPUT. */
SgExitStatus sg_cli_finish (SgDocument *document, SgExitStatus status);

G_END_DECLS
