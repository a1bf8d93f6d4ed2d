#include "config.h"

#include "ui/page/sg-page-private.h"

#include "model/notes/sg-address.h"
#include "model/notes/sg-state.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-node-keys.h"
#include "ui/page/sg-scene-provider.h"

#define MAX_IDS 10000

static void
add_keys (SgPage *self, GVariantDict *state, const char *key, GArray *keys)
{
  g_autoptr (GArray) ids = sg_node_keys_resolve (keys, self->entry_graph);

  if (ids != NULL && ids->len > 0)
    g_variant_dict_insert_value (state, key,
                                 g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, ids->data,
                                                            MIN (ids->len, MAX_IDS), sizeof (int)));
}

static GArray *
read_keys (GVariant *state, const char *key)
{
  g_autoptr (GVariant) stored = sg_state_get_array (state, key, "ai");
  gsize n_ids;
  const int *items = g_variant_get_fixed_array (stored, &n_ids, sizeof (int));

  return sg_node_keys_new (items, n_ids);
}

void
sg_page_save (SgPage *self, GVariantDict *state)
{
  g_return_if_fail (SG_IS_PAGE (self));

  g_variant_dict_insert_value (state, "graph",
                               sg_address_new ((SgEntryRef){ self->document, self->entry }));
  sg_state_add_properties (state, self, sg_page_list_options (self));
  if (self->is_guest)
    sg_state_add_properties (state, self, (const char *[]){ "rules", NULL });

  if (sg_page_has_foreign_ids (self))
    return;

  add_keys (self, state, "selection", self->selected_keys);
  add_keys (self, state, "focus", sg_scene_provider_get_focus (sg_page_get_scene_provider (self)));
  g_variant_dict_insert_value (state, "fold", sg_fold_state_serialize (&self->options.fold));
}

/* The settings follow a page's options, but should stay as the user changed them last. */
static void
restore_options (SgPage *self, GVariant *state)
{
  for (const char *const *name = sg_page_list_options (self); *name != NULL; name++)
    {
      g_autoptr (GVariant) before = g_settings_get_value (sg_settings_get (), *name);
      g_autoptr (GVariant) stored = g_variant_lookup_value (state, *name, NULL);

      if (stored == NULL || g_variant_equal (stored, before))
        continue;

      sg_state_apply_properties (state, self, (const char *[]){ *name, NULL });
      if (!self->is_guest)
        g_settings_set_value (sg_settings_get (), *name, before);
    }
}

gboolean
sg_page_restore (SgPage *self, GVariant *state)
{
  g_autoptr (GVariant) address =
      g_variant_lookup_value (state, "graph", G_VARIANT_TYPE (SG_ADDRESS));
  g_autoptr (GVariant) stored_fold = g_variant_lookup_value (state, "fold", NULL);
  g_autoptr (GArray) focus = read_keys (state, "focus");
  g_auto (SgFoldState) fold = { 0 };
  SgEntryRef graph = { NULL };

  if (address != NULL)
    graph = sg_address_resolve (address, sg_workspace_get_documents (self->workspace));
  if (graph.document == NULL)
    return FALSE;

  if (sg_document_is_member (graph.document))
    {
      sg_page_become_guest (self);
      sg_state_apply_properties (state, self, (const char *[]){ "rules", NULL });
    }

  restore_options (self, state);
  sg_page_show (self, graph.document, graph.entry);

  g_array_unref (self->selected_keys);
  self->selected_keys = read_keys (state, "selection");
  sg_page_resolve_selection (self);
  if (focus->len > 0)
    sg_scene_provider_restore_focus (sg_page_get_scene_provider (self), focus);
  if (stored_fold != NULL && sg_fold_state_deserialize (&fold, stored_fold))
    sg_page_set_fold_state (self, &fold);

  sg_page_emit (self, SG_PAGE_SELECTION_CHANGED);
  return TRUE;
}

static void
guest_moved_cb (SgPage *self)
{
  if (self->document == NULL || sg_document_is_member (self->document))
    return;

  self->is_guest = FALSE;
  g_signal_handlers_disconnect_by_func (self, guest_moved_cb, self);
  sg_page_bind_settings (self);
}

void
sg_page_become_guest (SgPage *self)
{
  if (self->is_guest)
    return;

  self->is_guest = TRUE;
  g_settings_unbind (self, "rules");
  for (const char *const *name = sg_page_list_options (self); *name != NULL; name++)
    g_settings_unbind (self, *name);

  sg_connect (self, "entry-changed", guest_moved_cb, self);
}
