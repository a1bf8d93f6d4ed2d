#include "config.h"

#include "model/notes/sg-address.h"

#include <string.h>

typedef struct
{
  gboolean is_member;
  guint first_graph;
  char path[];
} Location;

static GQuark
get_location_quark (void)
{
  return g_quark_from_static_string ("sg-location");
}

static Location *
set_location (SgDocument *document, const char *path)
{
  gsize size = strlen (path) + 1;
  Location *location = g_malloc0 (sizeof *location + size);

  memcpy (location->path, path, size);
  g_object_set_qdata_full (G_OBJECT (document), get_location_quark (), location, g_free);
  return location;
}

static const Location *
get_location (SgDocument *document)
{
  const Location *location = g_object_get_qdata (G_OBJECT (document), get_location_quark ());
  g_autofree char *token = NULL;

  if (location != NULL)
    return location;
  if (sg_document_get_path (document) != NULL)
    return set_location (document, sg_document_get_path (document));

  token = g_uuid_string_random ();
  return set_location (document, token);
}

void
sg_document_set_container (SgDocument *document, const char *path, guint first_graph)
{
  Location *location = set_location (document, path);

  location->is_member = TRUE;
  location->first_graph = first_graph;
}

gboolean
sg_document_is_member (SgDocument *document)
{
  return get_location (document)->is_member;
}

const char *
sg_document_locate (SgDocument *document, guint *first_graph)
{
  if (first_graph != NULL)
    *first_graph = get_location (document)->first_graph;

  return get_location (document)->path;
}

GVariant *
sg_address_new (SgEntryRef ref)
{
  const SgEntry *entry = NULL;
  const Location *location;

  for (guint i = ref.entry != NULL ? ref.entry->index : 0; ref.document != NULL; i++)
    {
      entry = sg_document_get_entry (ref.document, i);
      if (entry == NULL || !sg_entry_is_group (entry))
        break;
    }

  if (entry == NULL)
    return g_variant_new ("(^ayuuu)", "", SG_NONE, 0, 0);

  location = get_location (ref.document);
  return g_variant_new ("(^ayuuu)", location->path, location->first_graph + entry->graph_index,
                        entry->n_nodes, entry->n_edges);
}

SgEntryRef
sg_address_find_graph (const char *path, guint number, GListModel *documents)
{
  /* A file that has been read anew comes after its earlier self. */
  for (guint i = g_list_model_get_n_items (documents); i-- > 0;)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);
      const Location *location = get_location (document);
      const SgEntry *entry =
          number >= location->first_graph && g_str_equal (location->path, path)
              ? sg_document_get_graph_entry (document, number - location->first_graph)
              : NULL;

      if (entry != NULL)
        return (SgEntryRef){ document, entry };
    }

  return (SgEntryRef){ NULL };
}

SgEntryRef
sg_address_resolve (GVariant *address, GListModel *documents)
{
  guint number, n_nodes, n_edges;
  const char *path;
  SgEntryRef found;

  g_variant_get (address, "(^&ayuuu)", &path, &number, &n_nodes, &n_edges);
  found = sg_address_find_graph (path, number, documents);
  if (found.entry == NULL || found.entry->n_nodes != n_nodes || found.entry->n_edges != n_edges)
    return (SgEntryRef){ NULL };

  return found;
}

GVariant *
sg_address_move (GVariant *address, const char *path, guint number)
{
  guint n_nodes, n_edges;

  g_variant_get (address, "(@ayuuu)", NULL, NULL, &n_nodes, &n_edges);
  return g_variant_new ("(^ayuuu)", path, number, n_nodes, n_edges);
}

static gboolean
is_address (GVariant *value)
{
  return g_variant_is_of_type (value, G_VARIANT_TYPE (SG_ADDRESS));
}

/* GVariant bounds the depth of this recursion and of the next. */
GVariant *
sg_address_move_all (GVariant *state, SgMoveAddressFunc move, gpointer user_data)
{
  GVariantBuilder builder;

  if (is_address (state))
    return g_variant_ref_sink (move (state, user_data));
  if (g_variant_is_of_type (state, G_VARIANT_TYPE_BYTESTRING))
    return g_variant_ref_sink (g_variant_new_bytestring (""));
  if (!g_variant_is_container (state))
    return g_variant_ref (state);

  g_variant_builder_init (&builder, g_variant_get_type (state));
  for (gsize i = 0; i < g_variant_n_children (state); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (state, i);
      g_autoptr (GVariant) moved = sg_address_move_all (child, move, user_data);

      g_variant_builder_add_value (&builder, moved);
    }

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

static void
collect (GVariant *value, GPtrArray *addresses)
{
  if (is_address (value))
    {
      g_ptr_array_add (addresses, g_variant_ref (value));
      return;
    }

  for (gsize i = 0; g_variant_is_container (value) && i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);

      collect (child, addresses);
    }
}

GPtrArray *
sg_address_list_all (GVariant *state)
{
  GPtrArray *addresses = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

  collect (state, addresses);
  return addresses;
}
