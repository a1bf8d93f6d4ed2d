#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* An address names a graph in a way that can be stored: by its file, its number there, and its
 * numbers of nodes and edges, which tell whether it is still the same graph. */
#define SG_ADDRESS "(ayuuu)"

/* Makes @document a member of the investigation at @path, whose graphs are numbered throughout. */
void sg_document_set_container (SgDocument *document, const char *path, guint first_graph);
gboolean sg_document_is_member (SgDocument *document);

/* The file that opens @document, and the number there of its first graph; @first_graph may be NULL.
 * The path is absolute, except that for a connection it is a token that means nothing elsewhere. */
const char *sg_document_locate (SgDocument *document, guint *first_graph);

/* Floating. A group, or no entry, stands for its first graph. Without a document it is the address
 * of nothing. */
GVariant *sg_address_new (SgEntryRef ref);

/* The graph among @documents, or no document if it is not there. */
SgEntryRef sg_address_resolve (GVariant *address, GListModel *documents);

/* The same for whichever graph now has this number. */
SgEntryRef sg_address_find_graph (const char *path, guint number, GListModel *documents);

/* Floating: the same graph at another place. */
GVariant *sg_address_move (GVariant *address, const char *path, guint number);

/* Returns a floating address. */
typedef GVariant *(*SgMoveAddressFunc) (GVariant *address, gpointer user_data);

/* A copy of @state for another computer, or from one. Each address is replaced, and every other
 * byte string, which is how paths are stored, is emptied. */
GVariant *sg_address_move_all (GVariant *state, SgMoveAddressFunc move, gpointer user_data);

/* The addresses anywhere in @state. */
GPtrArray *sg_address_list_all (GVariant *state);

G_END_DECLS
