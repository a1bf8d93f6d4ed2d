#include "config.h"

#include <string.h>

#include "model/notes/sg-notes.h"
#include "model/notes/sg-state.h"
#include "parser/investigation/sg-investigation.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static GVariant *
move_address (GVariant *address, gpointer user_data)
{
  return sg_address_move (address, "/here", 0);
}

/* The notes of a state that was read can be stored and read again. */
static void
check_state (GVariant *state, const GPtrArray *members)
{
  g_autoptr (GVariant) moved = sg_address_move_all (state, move_address, NULL);
  g_autoptr (GListStore) documents = g_list_store_new (SG_TYPE_DOCUMENT);
  g_autoptr (SgNotes) notes = sg_notes_new ();
  g_autoptr (GVariant) saved = NULL;
  g_autoptr (GVariant) again = NULL;
  g_autofree char *text = NULL;

  g_list_store_splice (documents, 0, 0, members->pdata, members->len);
  sg_notes_add_guests (notes, state, G_LIST_MODEL (documents));
  sg_notes_restore (notes, moved);

  saved = g_variant_ref_sink (sg_notes_save (notes));
  text = sg_state_to_text (saved, NULL);
  again = text != NULL ? sg_state_from_text (text, strlen (text), "state", NULL) : NULL;
  g_assert_true (text == NULL || again != NULL);
}

/* An archive or, since a checksum guards the state in one, a bare state. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;

  if (sg_investigation_sniff (data, size))
    document = sg_investigation_new ("investigation", "/here", bytes, NULL, &error);
  else
    state = sg_state_from_text ((const char *) data, size, "state", &error);

  if (document != NULL)
    check_state (sg_investigation_get_state (SG_INVESTIGATION (document)),
                 sg_investigation_get_members (SG_INVESTIGATION (document)));
  else if (state != NULL)
    check_state (state, &(GPtrArray){ NULL });
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));

  return 0;
}
