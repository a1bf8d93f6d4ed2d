#include "config.h"

#include "parser/investigation/sg-investigation.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "model/notes/sg-address.h"
#include "model/notes/sg-state.h"
#include "parser/sg-open.h"
#include "parser/sg-spool.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define ZIP_MAGIC "PK\3\4"
#define ZIP_NAME_OFFSET 30
#define CHUNK_SIZE ((gsize) 65536)
#define MAX_NAME_CHARS 255

struct _SgInvestigation
{
  SgDocument parent_instance;

  GPtrArray *members;
  GVariant *state;
};

G_DEFINE_FINAL_TYPE (SgInvestigation, sg_investigation, SG_TYPE_DOCUMENT)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

typedef struct
{
  SgInvestigation *investigation;
  Archive *archive;
  GCancellable *cancellable;
  guint64 n_unpacked;
} Reading;

static SgGraph *
sg_investigation_load (SgDocument *document,
                       const SgEntry *entry,
                       GCancellable *cancellable,
                       GError **error)
{
  return sg_entry_ref_load (entry->locator, cancellable, error);
}

static void
sg_investigation_finalize (GObject *object)
{
  SgInvestigation *self = SG_INVESTIGATION (object);

  g_ptr_array_unref (self->members);
  g_clear_pointer (&self->state, g_variant_unref);

  G_OBJECT_CLASS (sg_investigation_parent_class)->finalize (object);
}

static void
sg_investigation_class_init (SgInvestigationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_investigation_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_investigation_load;
}

static void
sg_investigation_init (SgInvestigation *self)
{
  self->members = g_ptr_array_new_with_free_func (g_object_unref);
}

gboolean
sg_investigation_sniff (const guint8 *head, gsize size)
{
  gsize length = strlen (SG_INVESTIGATION_FIRST_NAME);

  return size >= ZIP_NAME_OFFSET + length && memcmp (head, ZIP_MAGIC, strlen (ZIP_MAGIC)) == 0 &&
         memcmp (head + ZIP_NAME_OFFSET, SG_INVESTIGATION_FIRST_NAME, length) == 0;
}

static gboolean
fail (GError **error, const char *cause)
{
  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_autofree char *line = sg_text_to_line (g_strchomp (valid), MAX_NAME_CHARS);

  g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED, line);
  return FALSE;
}

static gboolean
fail_in_archive (Reading *self, GError **error)
{
  return fail (error, archive_error_string (self->archive) ?: _ ("The archive ends too early"));
}

/* The names in the archive are never used, but one that would lead elsewhere shows ill will. */
static gboolean
begin_entry (Reading *self, GError **error)
{
  struct archive_entry *entry;
  const char *name;
  int status = archive_read_next_header (self->archive, &entry);

  if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || archive_entry_pathname (entry) == NULL)
    return fail_in_archive (self, error);

  name = archive_entry_pathname (entry);
  if (archive_entry_filetype (entry) != AE_IFREG || strpbrk (name, "/\\") != NULL ||
      g_str_equal (name, ".."))
    return fail (error, _ ("The archive holds a link, a folder or a path, and not just files"));

  return TRUE;
}

/* Returns 0 at the entry's end, and -1 on failure. */
static gssize
read_chunk (Reading *self, guint8 *chunk, GError **error)
{
  gssize length = archive_read_data (self->archive, chunk, CHUNK_SIZE);

  self->n_unpacked += MAX (length, 0);
  if (length < 0)
    fail_in_archive (self, error);
  else if (self->n_unpacked > SG_MAX_UNPACKED_INVESTIGATION_SIZE)
    g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("It unpacks to more than the limit of %u GiB"),
                 (guint) (SG_MAX_UNPACKED_INVESTIGATION_SIZE >> 30));
  else if (!g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return length;

  return -1;
}

static GVariant *
move_here (GVariant *address, gpointer path)
{
  guint number;

  g_variant_get_child (address, 1, "u", &number);
  return sg_address_move (address, path, number);
}

static gboolean
read_state (Reading *self, GError **error)
{
  SgDocument *document = SG_DOCUMENT (self->investigation);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  g_autoptr (GVariant) state = NULL;
  gssize length = 0;

  if (!begin_entry (self, error))
    return FALSE;

  while (text->len <= SG_MAX_STATE_SIZE && (length = read_chunk (self, chunk, error)) > 0)
    g_string_append_len (text, (const char *) chunk, length);
  if (length >= 0)
    state = sg_state_from_text (text->str, text->len, SG_INVESTIGATION_FIRST_NAME, error);
  if (state == NULL)
    return FALSE;

  self->investigation->state =
      sg_address_move_all (state, move_here, (gpointer) sg_document_locate (document, NULL));
  return TRUE;
}

/* Returns the path of a file in the spool. */
static char *
unpack_entry (Reading *self, GError **error)
{
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  g_autofree char *path = NULL;
  int fd = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, error);
  gssize length;

  if (fd < 0)
    return NULL;

  do
    length = read_chunk (self, chunk, error);
  while (length > 0 && sg_spool_write (fd, chunk, length));

  if (length > 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
                 _ ("Cannot make a file in the cache folder: %s"), g_strerror (errno));

  close (fd);
  if (length == 0)
    return g_steal_pointer (&path);

  g_unlink (path);
  return NULL;
}

/* Takes @member. */
static void
add_member (SgInvestigation *self, SgDocument *member)
{
  SgDocument *document = SG_DOCUMENT (self);
  guint first = sg_document_get_n_entries (document);

  g_ptr_array_add (self->members, member);
  sg_document_set_container (member, sg_document_locate (document, NULL),
                             sg_document_get_n_graphs (document));

  for (guint i = 0; i < sg_document_get_n_entries (member); i++)
    {
      const SgEntry *entry = sg_document_get_entry (member, i);
      const SgEntry *parent = entry->parent != NULL
                                  ? sg_document_get_entry (document, first + entry->parent->index)
                                  : NULL;
      SgEntryRef ref = { member, entry };

      sg_document_begin_run (document, entry->run);
      if (sg_entry_is_group (entry))
        sg_document_add_group (document, parent, entry->title, &ref, sizeof ref);
      else
        sg_document_add_graph (document, parent, entry->title, entry->n_nodes, entry->n_edges, &ref,
                               sizeof ref);
    }

  if (sg_document_get_error (member) != NULL)
    sg_document_stop (document, g_error_copy (sg_document_get_error (member)));
}

static gboolean
read_members (Reading *self, GError **error)
{
  g_autoptr (GVariant) names = sg_state_get_array (self->investigation->state, "members", "as");

  if (g_variant_n_children (names) > SG_MAX_MEMBERS)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("It holds more than the limit of %u files"),
                   SG_MAX_MEMBERS);
      return FALSE;
    }

  for (gsize i = 0; i < g_variant_n_children (names); i++)
    {
      g_autofree char *path = begin_entry (self, error) ? unpack_entry (self, error) : NULL;
      g_autofree char *name = NULL;
      const char *tainted;
      SgDocument *member;

      g_variant_get_child (names, i, "&s", &tainted);
      name = sg_text_to_line (tainted, MAX_NAME_CHARS);
      member = path != NULL ? sg_open_member (name, path, self->cancellable, error) : NULL;
      if (member == NULL)
        return FALSE;

      add_member (self->investigation, member);
    }

  return TRUE;
}

SgDocument *
sg_investigation_new (const char *name,
                      const char *path,
                      GBytes *contents,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (SgInvestigation) self =
      g_object_new (SG_TYPE_INVESTIGATION, "name", name, "path", path, NULL);
  g_autoptr (Archive) archive = archive_read_new ();
  Reading reading = { self, archive, cancellable };

  /* Only the directory at the end says which entries are links. */
  archive_read_support_format_zip_seekable (archive);
  if (archive_read_open_memory (archive, g_bytes_get_data (contents, NULL),
                                g_bytes_get_size (contents)) != ARCHIVE_OK)
    {
      fail (error, _ ("The archive ends too early"));
      return NULL;
    }

  if (!read_state (&reading, error) || !read_members (&reading, error))
    return NULL;

  sg_document_set_state (SG_DOCUMENT (self), SG_DOCUMENT_COMPLETE);
  return SG_DOCUMENT (g_steal_pointer (&self));
}

const GPtrArray *
sg_investigation_get_members (SgInvestigation *self)
{
  return self->members;
}

GVariant *
sg_investigation_get_state (SgInvestigation *self)
{
  return self->state;
}
