#pragma once

#include <zlib.h>

#include "model/sg-document.h"
#include "parser/sg-reader.h"

G_BEGIN_DECLS

#define SG_FORMAT_HEAD_SIZE 4096

typedef struct _SgSaveSet SgSaveSet;

typedef struct
{
  gzFile stream; /* NULL for a trial; zlib ignores writes to that */
  gboolean has_header;
} SgSaveFile;

/* A row in the table of formats. A file is either read whole or indexed as a stream. */
typedef struct
{
  const char *name;         /* for a list of formats; not translated */
  const char *patterns;     /* of file names, each "*.SUFFIX", with spaces between */
  gboolean shares_patterns; /* with all sorts of other files */

  /* Says whether a file that begins with these bytes, at most SG_FORMAT_HEAD_SIZE, is one. */
  gboolean (*sniff) (const guint8 *head, gsize size);

  /* Returns a complete or stopped document. Its own error names the file; @error need not. */
  SgDocument *(*read_whole) (const char *name,
                             const char *path,
                             GBytes *contents,
                             GCancellable *cancellable,
                             GError **error);
  gsize max_whole_size;

  /* A subclass of SgStreamDocument. Such a format can be received, and followed as it grows. */
  GType (*get_stream_type) (void);
  const char *suffix;   /* of the files that are received or saved, without the dot */
  const char *greeting; /* what its producer waits for on connecting, or NULL */

  /* Optional. Says whether a producer that falls silent after @tail wants to be greeted again. */
  gboolean (*may_await_greeting) (const char *tail);

  /* If a stream can be saved: appends what @set has of @document, or fails @reader. */
  void (*save) (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file);
  void (*end_save) (SgSaveFile *file);
  const char *save_title; /* for a file chooser; marked with N_() */
} SgFormat;

/* The format of a file that begins with these bytes, or NULL. */
const SgFormat *sg_format_sniff (const guint8 *head, gsize size);

/* The same, but NULL unless it is a stream. */
const SgFormat *sg_format_sniff_stream (SgPagedFile *source);

/* For a connection that begins with these bytes. If they are unknown it is the first format, whose
 * document then says what is wrong. */
const SgFormat *sg_format_for_connection (const guint8 *head, gsize size);

/* The one whose producer waits for a greeting, and so needs a port of its own. */
const SgFormat *sg_format_get_greeted (void);

/* Says whether @path is named like a stream, and like nothing else. */
gboolean sg_format_is_stream_name (const char *path);

/* The names, and the patterns, of all formats. */
char *sg_format_join_names (void);
char *sg_format_join_patterns (void);

G_END_DECLS
