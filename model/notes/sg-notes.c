#include "config.h"

#include "model/notes/sg-notes.h"

#include "model/notes/sg-state.h"
#include "util/sg-text.h"

#define NOTES_TYPE "a(" SG_ADDRESS "mis)"
#define SHARED_NAMES_TYPE "a(" SG_ADDRESS "s)"

struct _SgNotes
{
  GObject parent_instance;

  GPtrArray *notes;

  /* By the key of a run. Any thread may read them, so a name lasts as long as the notes. */
  GMutex names_lock;
  GHashTable *names;
  GHashTable *guest_names;
  GStringChunk *name_texts;
};

G_DEFINE_FINAL_TYPE (SgNotes, sg_notes, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_note (gpointer data)
{
  SgNote *note = data;

  g_variant_unref (note->address);
  g_free (note->text);
  g_free (note);
}

static void
sg_notes_finalize (GObject *object)
{
  SgNotes *self = SG_NOTES (object);

  g_ptr_array_unref (self->notes);
  g_mutex_clear (&self->names_lock);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->guest_names);
  g_string_chunk_free (self->name_texts);

  G_OBJECT_CLASS (sg_notes_parent_class)->finalize (object);
}

static void
sg_notes_class_init (SgNotesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_notes_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_NOTES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
sg_notes_init (SgNotes *self)
{
  self->notes = g_ptr_array_new_with_free_func (free_note);
  g_mutex_init (&self->names_lock);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->guest_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->name_texts = g_string_chunk_new (SG_MAX_RUN_NAME_CHARS);
}

SgNotes *
sg_notes_new (void)
{
  return g_object_new (SG_TYPE_NOTES, NULL);
}

const GPtrArray *
sg_notes_list (SgNotes *self)
{
  return self->notes;
}

static SgNote *
find (SgNotes *self, GVariant *address, int id)
{
  for (guint i = 0; i < self->notes->len; i++)
    {
      SgNote *note = self->notes->pdata[i];

      if (note->id == id && g_variant_equal (note->address, address))
        return note;
    }

  return NULL;
}

const SgNote *
sg_notes_find (SgNotes *self, SgEntryRef graph, int id)
{
  g_autoptr (GVariant) address = g_variant_ref_sink (sg_address_new (graph));

  return find (self, address, id);
}

static void
put (SgNotes *self, GVariant *address, int id, const char *text, gboolean is_guest)
{
  SgNote *note = find (self, address, id);
  g_autofree char *trimmed = sg_text_trim (text);

  if (note == NULL)
    {
      note = g_memdup2 (&(SgNote){ g_variant_ref (address), id }, sizeof *note);
      g_ptr_array_add (self->notes, note);
    }
  else if (is_guest && !note->is_guest)
    return;

  g_free (note->text);
  note->text = sg_text_to_line (trimmed, SG_MAX_NOTE_CHARS);
  note->is_guest = is_guest;
}

void
sg_notes_set (SgNotes *self, SgEntryRef graph, int id, const char *text)
{
  g_autoptr (GVariant) address = g_variant_ref_sink (sg_address_new (graph));

  if (text != NULL)
    put (self, address, id, text, FALSE);
  else
    g_ptr_array_remove (self->notes, find (self, address, id));

  g_signal_emit (self, changed_signal, 0);
}

static char *
make_run_key (SgEntryRef ref)
{
  const char *run = ref.entry != NULL && ref.entry->run != NULL
                        ? ref.entry->run
                        : sg_document_get_run (ref.document);
  g_autofree char *path = NULL;
  guint first;

  if (run != NULL)
    return g_utf8_make_valid (run, -1);

  path = g_uri_escape_string (sg_document_locate (ref.document, &first), "/", TRUE);
  return g_strdup_printf ("%s#%u", path, first);
}

const char *
sg_notes_get_run_name (SgNotes *self, SgEntryRef ref)
{
  g_autofree char *key = make_run_key (ref);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->names_lock);

  return g_hash_table_lookup (self->names, key) ?: g_hash_table_lookup (self->guest_names, key);
}

/* Takes @key. */
static void
put_name (SgNotes *self, GHashTable *names, char *key, const char *name)
{
  g_autofree char *trimmed = sg_text_trim (name);
  g_autofree char *line = sg_text_to_line (trimmed, SG_MAX_RUN_NAME_CHARS);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->names_lock);

  g_hash_table_remove (names, key);
  if (*trimmed != '\0')
    g_hash_table_insert (names, key, g_string_chunk_insert_const (self->name_texts, line));
  else
    g_free (key);
}

void
sg_notes_set_run_name (SgNotes *self, SgEntryRef ref, const char *name)
{
  put_name (self, self->guest_names, make_run_key (ref), "");
  put_name (self, self->names, make_run_key (ref), name);
  g_signal_emit (self, changed_signal, 0);
}

void
sg_notes_attach (SgNotes *self, SgDocument *document)
{
  /* Its location is made on first use, which must not be in two threads at once. */
  sg_document_locate (document, NULL);
  g_object_set_data_full (G_OBJECT (document), "sg-notes", g_object_ref (self), g_object_unref);
}

const char *
sg_entry_ref_get_run_name (SgEntryRef ref)
{
  SgNotes *self = g_object_get_data (G_OBJECT (ref.document), "sg-notes");

  return self != NULL ? sg_notes_get_run_name (self, ref) : NULL;
}

static gboolean
is_to_keep (const SgNote *note)
{
  const char *path;

  g_variant_get_child (note->address, 0, "^&ay", &path);
  return !note->is_guest && g_path_is_absolute (path);
}

static void
add_notes (SgNotes *self, GVariantDict *state, gboolean takes_all)
{
  GVariantBuilder notes;

  g_variant_builder_init (&notes, G_VARIANT_TYPE (NOTES_TYPE));
  for (guint i = 0; i < self->notes->len; i++)
    {
      const SgNote *note = self->notes->pdata[i];

      if (takes_all || is_to_keep (note))
        g_variant_builder_add (&notes, "(@" SG_ADDRESS "mis)", note->address,
                               note->id != SG_WHOLE_GRAPH, note->id, note->text);
    }

  g_variant_dict_insert_value (state, "notes", g_variant_builder_end (&notes));
}

static void
read_notes (SgNotes *self, GVariant *state, gboolean are_guests)
{
  g_autoptr (GVariant) notes = sg_state_get_array (state, "notes", NOTES_TYPE);

  for (gsize i = 0; i < g_variant_n_children (notes) && (!are_guests || i < SG_MAX_GUEST_NOTES);
       i++)
    {
      g_autoptr (GVariant) address = NULL;
      gboolean has_id;
      const char *text;
      int id;

      g_variant_get_child (notes, i, "(@" SG_ADDRESS "mi&s)", &address, &has_id, &id, &text);
      put (self, address, has_id ? id : SG_WHOLE_GRAPH, text, are_guests);
    }
}

GVariant *
sg_notes_save (SgNotes *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  GVariantBuilder names;
  GHashTableIter iter;
  gpointer key, name;

  g_variant_builder_init (&names, G_VARIANT_TYPE ("a{ss}"));
  g_hash_table_iter_init (&iter, self->names);
  while (g_hash_table_iter_next (&iter, &key, &name))
    g_variant_builder_add (&names, "{ss}", key, name);

  g_variant_dict_insert_value (state, "runs", g_variant_builder_end (&names));
  add_notes (self, state, FALSE);
  return g_variant_dict_end (state);
}

void
sg_notes_restore (SgNotes *self, GVariant *state)
{
  g_autoptr (GVariant) names = sg_state_get_array (state, "runs", "a{ss}");
  const char *key, *name;
  GVariantIter iter;

  g_variant_iter_init (&iter, names);
  while (g_variant_iter_loop (&iter, "{&s&s}", &key, &name))
    put_name (self, self->names, g_strdup (key), name);

  read_notes (self, state, FALSE);
  g_signal_emit (self, changed_signal, 0);
}

void
sg_notes_share (SgNotes *self, const GArray *graphs, GVariantDict *state)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GVariantBuilder names;

  g_variant_builder_init (&names, G_VARIANT_TYPE (SHARED_NAMES_TYPE));
  for (guint i = 0; i < graphs->len; i++)
    {
      SgEntryRef graph = g_array_index (graphs, SgEntryRef, i);
      const char *name = sg_notes_get_run_name (self, graph);

      if (name != NULL && g_hash_table_add (seen, make_run_key (graph)))
        g_variant_builder_add (&names, "(@" SG_ADDRESS "s)", sg_address_new (graph), name);
    }

  g_variant_dict_insert_value (state, "runs", g_variant_builder_end (&names));
  add_notes (self, state, TRUE);
}

void
sg_notes_add_guests (SgNotes *self, GVariant *state, GListModel *documents)
{
  g_autoptr (GVariant) names = sg_state_get_array (state, "runs", SHARED_NAMES_TYPE);

  for (gsize i = 0; i < MIN (g_variant_n_children (names), SG_MAX_GUEST_NOTES); i++)
    {
      g_autoptr (GVariant) address = NULL;
      const char *name;
      SgEntryRef graph;

      g_variant_get_child (names, i, "(@" SG_ADDRESS "&s)", &address, &name);
      graph = sg_address_resolve (address, documents);
      if (graph.document != NULL)
        put_name (self, self->guest_names, make_run_key (graph), name);
    }

  read_notes (self, state, TRUE);
  g_signal_emit (self, changed_signal, 0);
}
