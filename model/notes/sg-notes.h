#pragma once

#include "model/notes/sg-address.h"

G_BEGIN_DECLS

/* The user's notes and names for runs, whether or not their files are open. Those that came with an
 * investigation are guests: they yield to the user's own, and are not stored with them. It belongs
 * to the main thread, but any thread may ask for the name of an attached document's run.
 *
 * Signal: "changed". */
#define SG_TYPE_NOTES (sg_notes_get_type ())
G_DECLARE_FINAL_TYPE (SgNotes, sg_notes, SG, NOTES, GObject)

#define SG_MAX_NOTE_CHARS 1000
#define SG_MAX_RUN_NAME_CHARS 60
#define SG_MAX_GUEST_NOTES 2000 /* in one investigation */

/* In place of a node's id. */
#define SG_WHOLE_GRAPH G_MININT

typedef struct
{
  GVariant *address;
  int id;
  char *text; /* one line; empty for a bare bookmark */
  gboolean is_guest;
} SgNote;

SgNotes *sg_notes_new (void);

/* Of SgNote, the oldest first. */
const GPtrArray *sg_notes_list (SgNotes *self);
const SgNote *sg_notes_find (SgNotes *self, SgEntryRef graph, int id);

/* No @text removes the note. */
void sg_notes_set (SgNotes *self, SgEntryRef graph, int id, const char *text);

/* Of the run that @ref is from, or of its file if that names no run. NULL if it has none. */
const char *sg_notes_get_run_name (SgNotes *self, SgEntryRef ref);

/* An empty @name removes it. */
void sg_notes_set_run_name (SgNotes *self, SgEntryRef ref, const char *name);

/* Lets those who have only @document ask for the names of its runs, with the second function. */
void sg_notes_attach (SgNotes *self, SgDocument *document);
const char *sg_entry_ref_get_run_name (SgEntryRef ref);

/* The user's own, as a floating state. Those on connections are left out. */
GVariant *sg_notes_save (SgNotes *self);
void sg_notes_restore (SgNotes *self, GVariant *state);

/* For an investigation: all notes, and the names of the runs of @graphs, an array of SgEntryRef. */
void sg_notes_share (SgNotes *self, const GArray *graphs, GVariantDict *state);
void sg_notes_add_guests (SgNotes *self, GVariant *state, GListModel *documents);

G_END_DECLS
