#include "config.h"

#include "parser/investigation/sg-investigation-writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "model/notes/sg-address.h"
#include "model/notes/sg-state.h"
#include "parser/sg-open.h"
#include "parser/sg-save.h"
#include "parser/sg-spool.h"
#include "util/sg-atomic-file.h"

#define CHUNK_SIZE ((gsize) 65536)

struct _SgInvestigationWriter
{
  GListStore *documents;
  GHashTable *graphs; /* the entries that were added */
  GVariant *state;
};

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_write_free)

typedef struct
{
  Archive *archive;
  GCancellable *cancellable;
  guint64 n_unpacked;
} Writing;

SgInvestigationWriter *
sg_investigation_writer_new (void)
{
  SgInvestigationWriter *self = g_new0 (SgInvestigationWriter, 1);

  self->documents = g_list_store_new (SG_TYPE_DOCUMENT);
  self->graphs = g_hash_table_new (NULL, NULL);
  return self;
}

void
sg_investigation_writer_free (SgInvestigationWriter *self)
{
  g_object_unref (self->documents);
  g_hash_table_unref (self->graphs);
  g_clear_pointer (&self->state, g_variant_unref);
  g_free (self);
}

SgEntryRef
sg_investigation_get_part (SgEntryRef ref)
{
  gboolean is_divisible = ref.entry != NULL && sg_document_get_save_format (ref.document) != NULL;

  return (SgEntryRef){ ref.document, is_divisible ? sg_entry_get_compilation (ref.entry) : NULL };
}

void
sg_investigation_writer_add (SgInvestigationWriter *self, SgEntryRef ref)
{
  SgEntryRef part = sg_investigation_get_part (ref);

  for (guint i = 0; i < sg_document_get_n_graphs (part.document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (part.document, i);

      if (sg_entry_is_within (entry, part.entry))
        g_hash_table_add (self->graphs, (gpointer) entry);
    }

  if (!g_list_store_find (self->documents, part.document, NULL))
    g_list_store_append (self->documents, part.document);
}

static void
list_graphs_of (SgInvestigationWriter *self, SgDocument *document, GArray *graphs)
{
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      SgEntryRef graph = { document, sg_document_get_graph_entry (document, i) };

      if (g_hash_table_contains (self->graphs, graph.entry))
        g_array_append_val (graphs, graph);
    }
}

static guint
count_members (SgInvestigationWriter *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->documents));
}

static SgDocument *
get_member (SgInvestigationWriter *self, guint index)
{
  g_autoptr (SgDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), index);

  return document;
}

GArray *
sg_investigation_writer_list_graphs (SgInvestigationWriter *self)
{
  GArray *graphs = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  for (guint i = 0; i < count_members (self); i++)
    list_graphs_of (self, get_member (self, i), graphs);

  return graphs;
}

typedef struct
{
  GListModel *documents;
  GHashTable *numbers; /* by entry */
} Numbering;

static GVariant *
renumber (GVariant *address, gpointer user_data)
{
  Numbering *numbering = user_data;
  SgEntryRef graph = sg_address_resolve (address, numbering->documents);
  gpointer number;

  if (!g_hash_table_lookup_extended (numbering->numbers, graph.entry, NULL, &number))
    return sg_address_new ((SgEntryRef){ NULL });

  return sg_address_move (address, "", GPOINTER_TO_UINT (number));
}

/* A row that begins with the address of a graph that was left out, such as a note on it, is none of
 * the reader's business. */
static gboolean
is_left_out (GVariant *row)
{
  g_autoptr (GVariant) first = NULL;
  guint number;

  if (!g_variant_is_of_type (row, G_VARIANT_TYPE_TUPLE) || g_variant_n_children (row) == 0)
    return FALSE;

  first = g_variant_get_child_value (row, 0);
  if (!g_variant_is_of_type (first, G_VARIANT_TYPE (SG_ADDRESS)))
    return FALSE;

  g_variant_get_child (first, 1, "u", &number);
  return number == SG_NONE;
}

static GVariant *
prune (GVariant *value)
{
  GVariantBuilder builder;

  if (!g_variant_is_container (value))
    return g_variant_ref (value);

  g_variant_builder_init (&builder, g_variant_get_type (value));
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      g_autoptr (GVariant) pruned = prune (child);

      if (!g_variant_is_of_type (value, G_VARIANT_TYPE_ARRAY) || !is_left_out (child))
        g_variant_builder_add_value (&builder, pruned);
    }

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

/* Of a good run's file and a bad one's, often only the folders differ. */
static char *
name_member (SgInvestigationWriter *self, guint index)
{
  const char *name = sg_document_get_name (get_member (self, index));
  const char *path = sg_document_get_path (get_member (self, index));

  for (guint i = 0; path != NULL && i < count_members (self); i++)
    if (i != index && g_str_equal (sg_document_get_name (get_member (self, i)), name))
      {
        g_autofree char *folder = g_path_get_dirname (path);
        g_autofree char *last = g_filename_display_basename (folder);

        return g_build_filename (last, name, NULL);
      }

  return g_strdup (name);
}

void
sg_investigation_writer_set_state (SgInvestigationWriter *self, GVariant *state)
{
  g_autoptr (GArray) graphs = sg_investigation_writer_list_graphs (self);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GVariant) given = g_variant_ref_sink (state);
  g_autoptr (GVariant) moved = NULL;
  g_autoptr (GVariant) pruned = NULL;
  g_autoptr (GVariantDict) whole = NULL;
  GVariantBuilder names;

  g_return_if_fail (self->state == NULL);

  for (guint i = 0; i < graphs->len; i++)
    g_hash_table_insert (numbers, (gpointer) g_array_index (graphs, SgEntryRef, i).entry,
                         GUINT_TO_POINTER (i));

  g_variant_builder_init (&names, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < count_members (self); i++)
    g_variant_builder_add_value (&names, g_variant_new_take_string (name_member (self, i)));

  moved = sg_address_move_all (given, renumber,
                               &(Numbering){ G_LIST_MODEL (self->documents), numbers });
  pruned = prune (moved);
  whole = g_variant_dict_new (pruned);
  g_variant_dict_insert_value (whole, "members", g_variant_builder_end (&names));
  self->state = g_variant_ref_sink (g_variant_dict_end (whole));
}

static gboolean
check (Writing *self, gboolean has_succeeded, GError **error)
{
  int code = archive_errno (self->archive);

  if (!has_succeeded)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_FAILED,
                         code > 0 ? g_strerror (code) : archive_error_string (self->archive) ?: "?");
  else if (self->n_unpacked > SG_MAX_UNPACKED_INVESTIGATION_SIZE ||
           (guint64) archive_filter_bytes (self->archive, -1) > SG_MAX_INVESTIGATION_SIZE)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                         _ ("It would be too large to open. Choose fewer compilations."));
  else
    return !g_cancellable_set_error_if_cancelled (self->cancellable, error);

  return FALSE;
}

static gboolean
begin_entry (Writing *self, const char *name, guint64 size, GError **error)
{
  struct archive_entry *entry = archive_entry_new ();
  int status;

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, (la_int64_t) size);
  status = archive_write_header (self->archive, entry);
  archive_entry_free (entry);

  self->n_unpacked += size;
  return check (self, status == ARCHIVE_OK, error);
}

static gboolean
write_data (Writing *self, gconstpointer data, gsize size, GError **error)
{
  return check (self, archive_write_data (self->archive, data, size) == (la_ssize_t) size, error);
}

static gboolean
write_entry (Writing *self, const char *name, gconstpointer data, gsize size, GError **error)
{
  return begin_entry (self, name, size, error) && write_data (self, data, size, error);
}

static gboolean
copy_entry (Writing *self, const char *name, SgPagedFile *source, GError **error)
{
  g_autoptr (SgReader) reader = sg_reader_new (source, self->cancellable);
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  guint64 n_left = sg_reader_query_size (reader);

  if (!begin_entry (self, name, n_left, error))
    return FALSE;

  while (n_left > 0 && sg_reader_is_ok (reader))
    {
      gsize size = MIN (n_left, CHUNK_SIZE);

      sg_reader_read (reader, chunk, size);
      if (sg_reader_is_ok (reader) && !write_data (self, chunk, size, error))
        return FALSE;
      n_left -= size;
    }

  if (sg_reader_is_ok (reader))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&reader->error));
  return FALSE;
}

static SgPagedFile *
spool_chosen (SgInvestigationWriter *self,
              SgDocument *document,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GArray) graphs = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));
  g_autoptr (SgSaveSet) set = sg_save_set_new ();
  g_autoptr (SgPagedFile) spooled = NULL;
  g_autofree char *path = NULL;
  int fd = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, error);

  if (fd < 0)
    return NULL;

  close (fd);
  spooled = sg_paged_file_new_owned (sg_document_get_name (document), path);
  list_graphs_of (self, document, graphs);
  for (guint i = 0; i < graphs->len; i++)
    sg_save_set_add (set, document, g_array_index (graphs, SgEntryRef, i).entry);

  return sg_save_set_save (set, path, cancellable, error) ? g_steal_pointer (&spooled) : NULL;
}

static gboolean
write_member (SgInvestigationWriter *self, Writing *writing, guint index, GError **error)
{
  SgDocument *document = get_member (self, index);
  g_autofree char *name = g_strdup_printf ("%u-%.100s", index, sg_document_get_name (document));
  GBytes *contents = sg_open_get_contents (document);
  g_autoptr (SgPagedFile) source = NULL;

  /* For whoever unpacks it by hand. */
  g_strcanon (name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS ".-", '_');
  if (g_str_has_suffix (name, ".gz"))
    name[strlen (name) - strlen (".gz")] = '\0';

  if (contents != NULL)
    return write_entry (writing, name, g_bytes_get_data (contents, NULL),
                        g_bytes_get_size (contents), error);

  source = sg_document_get_save_format (document) != NULL
               ? spool_chosen (self, document, writing->cancellable, error)
               : sg_paged_file_ref (sg_stream_document_get_source (SG_STREAM_DOCUMENT (document)));
  return source != NULL && copy_entry (writing, name, source, error);
}

static gboolean
write_all (SgInvestigationWriter *self, FILE *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (Archive) archive = archive_write_new ();
  g_autofree char *text = sg_state_to_text (self->state, error);
  Writing writing = { archive, cancellable };

  if (text == NULL)
    return FALSE;

  if (count_members (self) > SG_MAX_MEMBERS)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("It holds more than the limit of %u files"),
                   SG_MAX_MEMBERS);
      return FALSE;
    }

  archive_write_set_format_zip (archive);
  archive_write_set_bytes_in_last_block (archive, 1);
  if (!check (&writing, archive_write_open_FILE (archive, stream) == ARCHIVE_OK, error) ||
      !write_entry (&writing, SG_INVESTIGATION_FIRST_NAME, text, strlen (text), error))
    return FALSE;

  for (guint i = 0; i < count_members (self); i++)
    if (!write_member (self, &writing, i, error))
      return FALSE;

  return check (&writing, archive_write_close (archive) == ARCHIVE_OK, error);
}

gboolean
sg_investigation_writer_save (SgInvestigationWriter *self,
                              const char *path,
                              GCancellable *cancellable,
                              GError **error)
{
  g_autoptr (SgAtomicFile) file = sg_atomic_file_new (path, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) failure = NULL;

  if (file == NULL)
    return FALSE;
  if (write_all (self, sg_atomic_file_get_stream (file), cancellable, &failure))
    return sg_atomic_file_commit (file, error);

  /* Translators: a file name, then the system's reason. */
  g_set_error (error, failure->domain, failure->code, _ ("Cannot write “%s”: %s"), name,
               failure->message);
  return FALSE;
}
