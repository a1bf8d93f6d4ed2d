#pragma once

#include <gio/gio.h>

#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* A document is the index of one file or connection: a list of groups and graphs in file order
 * that only ever grows. Graphs are decoded on request and not kept. Any thread may call any
 * function.
 *
 * Signal "changed", emitted in the default main context once sg_document_watch() has been called:
 * entries were added or revised, or the state or progress moved. Changes that come close together
 * are reported once. */

/* For news from other threads. It is the priority at which GTK paints, so that the two take turns:
 * an idle source never runs while slow frames follow one another, and a higher one would hold the
 * frames up. */
#define SG_PRIORITY_NEWS (G_PRIORITY_HIGH_IDLE + 20)

typedef struct _SgEntry SgEntry;

/* A group or a graph. It never changes or moves while its document lives. */
struct _SgEntry
{
  const SgEntry *parent; /* the enclosing group, or NULL */
  const char *title;
  const char *name;  /* the title without its number, which shifts when a phase is added */
  int number;        /* of a title such as “12: Inlining”, or -1 */
  const char *run;   /* of its producer, or NULL; in a document, equal ones are the same pointer */
  guint index;       /* among the document's entries */
  guint graph_index; /* among the document's graphs; SG_NONE for a group */
  guint n_nodes;
  guint n_edges;
  gpointer locator; /* lets the format find it again */
};

typedef enum
{
  SG_DOCUMENT_LOADING, /* bytes that are already there are being indexed */
  SG_DOCUMENT_WAITING, /* more bytes may come */
  SG_DOCUMENT_COMPLETE,
  SG_DOCUMENT_STOPPED, /* by damage or by the user; the entries so far are usable */
} SgDocumentState;

#define SG_TYPE_DOCUMENT (sg_document_get_type ())
G_DECLARE_DERIVABLE_TYPE (SgDocument, sg_document, SG, DOCUMENT, GObject)

/* An entry with the document that keeps it alive. No entry means all of the document. */
typedef struct
{
  SgDocument *document;
  const SgEntry *entry;
  SgGraph *graph; /* the entry's if it is at hand, to spare decoding it again; or NULL */
} SgEntryRef;

struct _SgDocumentClass
{
  GObjectClass parent_class;

  /* The one that reads the titles of entries, whose graphs are not at hand. May be NULL. */
  const SgDialect *title_dialect;

  /* Called from any thread, several at once. */
  SgGraph *(*load) (SgDocument *self,
                    const SgEntry *entry,
                    GCancellable *cancellable,
                    GError **error);

  /* For a format in which what follows a graph adds to it. May be NULL. */
  guint64 (*get_revision) (SgDocument *self, const SgEntry *entry);
};

/* Construct-only properties. The name is valid UTF-8; the path is NULL for a connection. */
const char *sg_document_get_name (SgDocument *self);
const char *sg_document_get_path (SgDocument *self);

/* What all streams from one run of a producer have in common, or NULL. Known, if ever, before the
 * first entry. */
const char *sg_document_get_run (SgDocument *self);

SgDocumentState sg_document_get_state (SgDocument *self);
double sg_document_get_progress (SgDocument *self);

/* Why the document stopped, or NULL. */
const GError *sg_document_get_error (SgDocument *self);

guint sg_document_get_n_entries (SgDocument *self);
const SgEntry *sg_document_get_entry (SgDocument *self, guint index);
guint sg_document_get_n_graphs (SgDocument *self);
const SgEntry *sg_document_get_graph_entry (SgDocument *self, guint graph_index);

/* The graph entries of the compilation that @entry belongs to, in order: all graphs under its
 * outermost group, or all those outside any group. */
GPtrArray *sg_document_list_phases (SgDocument *self, const SgEntry *entry);

/* Decodes a graph. A group gives a graph without nodes that carries the group's properties. */
SgGraph *sg_document_load (SgDocument *self,
                           const SgEntry *entry,
                           GCancellable *cancellable,
                           GError **error);

/* Changes when more has been read that bears on a graph, so that loading it again gives more. */
guint64 sg_document_get_revision (SgDocument *self, const SgEntry *entry);

void sg_document_watch (SgDocument *self);

/* For formats. Titles must be valid UTF-8 and are copied, as is the locator. */
const SgEntry *sg_document_add_group (SgDocument *self,
                                      const SgEntry *parent,
                                      const char *title,
                                      gconstpointer locator,
                                      gsize locator_size);
const SgEntry *sg_document_add_graph (SgDocument *self,
                                      const SgEntry *parent,
                                      const char *title,
                                      guint n_nodes,
                                      guint n_edges,
                                      gconstpointer locator,
                                      gsize locator_size);

/* The entries that follow are from @run, which may be NULL: a saved file can hold several. */
void sg_document_begin_run (SgDocument *self, const char *run);

/* Gives the document a run unless it has one. */
void sg_document_set_run (SgDocument *self, const char *run);
void sg_document_set_progress (SgDocument *self, double fraction);
void sg_document_set_state (SgDocument *self, SgDocumentState state);

/* Takes @error. Stopping is final, and the first error stands. */
void sg_document_stop (SgDocument *self, GError *error);

/* Has "changed" emitted for news that adds no entry, such as a new revision. */
void sg_document_touch (SgDocument *self);

static inline gboolean
sg_entry_is_group (const SgEntry *self)
{
  return self->graph_index == SG_NONE;
}

/* Says whether @self is @outer or lies in it. Everything lies in NULL. */
gboolean sg_entry_is_within (const SgEntry *self, const SgEntry *outer);

/* The outermost group around @self, which may be itself; NULL for a graph outside any group. */
const SgEntry *sg_entry_get_compilation (const SgEntry *self);

/* A new reference to the graph. Blocks. */
SgGraph *sg_entry_ref_load (const SgEntryRef *self, GCancellable *cancellable, GError **error);

/* An SgEntryRef borrows what it points to unless it is such a copy, which must be cleared. */
SgEntryRef sg_entry_ref_copy (const SgEntryRef *self);
void sg_entry_ref_clear (SgEntryRef *self);

G_END_DECLS
