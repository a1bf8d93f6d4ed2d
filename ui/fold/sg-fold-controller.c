#include "config.h"

#include "ui/fold/sg-fold-controller.h"

#include "ui/common/sg-widgets.h"

struct _SgFoldController
{
  SgTool parent_instance;

  SgFoldState before_showing_all;
  guint id_space; /* in which that state was left */
};

G_DEFINE_FINAL_TYPE (SgFoldController, sg_fold_controller, SG_TYPE_TOOL)

static GParamSpec *mode_spec;

static SgFoldState
copy_state (SgFoldController *self)
{
  return sg_fold_state_copy (&sg_page_get_options (sg_tool_get_page (self))->fold);
}

static void
set_state (SgFoldController *self, const SgFoldState *state)
{
  sg_page_set_fold_state (sg_tool_get_page (self), state);
}

static const SgScene *
get_scene (SgFoldController *self)
{
  return sg_page_get_scene (sg_tool_get_page (self));
}

SgFoldController *
sg_page_get_fold_controller (SgPage *page)
{
  return sg_page_get_tool (page, SG_TYPE_FOLD_CONTROLLER);
}

const SgFolding *
sg_fold_controller_get_folding (SgFoldController *self)
{
  g_return_val_if_fail (SG_IS_FOLD_CONTROLLER (self), NULL);

  return get_scene (self) != NULL ? get_scene (self)->folding : NULL;
}

static const SgScopes *
get_tree (SgFoldController *self)
{
  return sg_fold_controller_get_folding (self) != NULL
             ? sg_fold_controller_get_folding (self)->scopes
             : NULL;
}

static const SgItem *
get_selected_item (SgFoldController *self)
{
  if (sg_fold_controller_get_folding (self) == NULL)
    return NULL;

  return sg_scene_get_node_item (get_scene (self),
                                 sg_page_get_selected_node (sg_tool_get_page (self)));
}

const SgFold *
sg_fold_controller_get_selected_box (SgFoldController *self)
{
  return get_selected_item (self) != NULL ? get_selected_item (self)->fold : NULL;
}

const SgFold *
sg_fold_controller_get_selected_frame (SgFoldController *self)
{
  const SgFolding *folding = sg_fold_controller_get_folding (self);
  const SgItem *item = get_selected_item (self);
  guint frame = item != NULL ? sg_folding_find_frame (folding, item->node) : SG_NONE;

  return frame != SG_NONE ? &folding->frames[frame] : NULL;
}

static void
choose (SgFoldController *self, const GPtrArray *scopes, gboolean is_open)
{
  g_auto (SgFoldState) state = copy_state (self);

  sg_fold_state_choose (&state, scopes, is_open);
  set_state (self, &state);
}

/* Opens @scope and all around it, and widens the entered scope until it holds them. */
static void
open_down_to (SgFoldController *self, SgFoldState *state, guint scope)
{
  const SgScopes *tree = get_tree (self);
  g_autoptr (GPtrArray) way = g_ptr_array_new ();
  guint entered = sg_fold_controller_get_folding (self)->entered;

  while (!sg_scopes_contains (tree, entered, scope))
    {
      entered = tree->scopes[entered].parent;
      state->entered = entered != 0 ? tree->scopes[entered].key : 0;
    }

  if (tree->scopes[scope].depth - tree->scopes[entered].depth > SG_MAX_NESTED_FRAMES)
    state->entered = tree->scopes[scope].key;

  g_ptr_array_add (way, (gpointer) &tree->scopes[scope]);
  for (guint parent; scope != entered; scope = parent)
    {
      parent = tree->scopes[scope].parent;
      if (sg_fold_controller_get_folding (self)->ways[parent] != scope && parent != entered)
        g_ptr_array_add (way, (gpointer) &tree->scopes[parent]);
    }
  sg_fold_state_choose (state, way, TRUE);
}

void
sg_fold_controller_open (SgFoldController *self, const SgFold *box)
{
  g_auto (SgFoldState) state = copy_state (self);

  if (box->scope != NULL)
    open_down_to (self, &state, box->scope - get_tree (self)->scopes);
  else if (!sg_scene_provider_is_busy (sg_page_get_scene_provider (sg_tool_get_page (self))))
    sg_fold_state_remove_group (&state, box->group);

  set_state (self, &state);
}

void
sg_fold_controller_close (SgFoldController *self, const SgFold *frame)
{
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  g_ptr_array_add (scopes, (gpointer) frame->scope);
  choose (self, scopes, FALSE);
}

void
sg_fold_controller_open_level (SgFoldController *self)
{
  const SgFolding *folding = sg_fold_controller_get_folding (self);
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  for (guint i = 0; folding != NULL && i < folding->n_boxes; i++)
    if (folding->boxes[i].scope != NULL)
      g_ptr_array_add (scopes, (gpointer) folding->boxes[i].scope);

  choose (self, scopes, TRUE);
}

void
sg_fold_controller_close_level (SgFoldController *self)
{
  const SgFolding *folding = sg_fold_controller_get_folding (self);
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  for (guint i = 0; folding != NULL && i < folding->n_frames; i++)
    if (i + 1 == folding->n_frames || folding->frames[i + 1].frame != i)
      g_ptr_array_add (scopes, (gpointer) folding->frames[i].scope);

  choose (self, scopes, FALSE);
}

void
sg_fold_controller_enter_scope (SgFoldController *self, const SgScope *scope)
{
  g_auto (SgFoldState) state = copy_state (self);

  state.entered = scope->parent != SG_NONE ? scope->key : 0;
  set_state (self, &state);
}

void
sg_fold_controller_leave_scope (SgFoldController *self)
{
  const SgScopes *tree = get_tree (self);
  g_auto (SgFoldState) state = copy_state (self);
  guint parent =
      tree != NULL ? tree->scopes[sg_fold_controller_get_folding (self)->entered].parent : SG_NONE;

  state.entered = parent != SG_NONE && parent != 0 ? tree->scopes[parent].key : 0;
  set_state (self, &state);
}

static gboolean
holds_id (const GArray *ids, int id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, int, i) == id)
      return TRUE;

  return FALSE;
}

void
sg_fold_controller_open_way (SgFoldController *self, guint node)
{
  g_auto (SgFoldState) state = copy_state (self);

  if (sg_fold_controller_get_folding (self) == NULL)
    return;

  if (get_tree (self) != NULL)
    open_down_to (self, &state, get_tree (self)->scope_of_node[node]);

  for (guint i = state.groups != NULL ? state.groups->len : 0; i-- > 0;)
    if (holds_id (state.groups->pdata[i], get_scene (self)->graph->nodes[node].id))
      sg_fold_state_remove_group (&state, i);

  set_state (self, &state);
}

void
sg_fold_controller_fold_selection (SgFoldController *self)
{
  const SgScene *scene = get_scene (self);
  SgIndexes selection = sg_page_get_selection (sg_tool_get_page (self));
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_auto (SgFoldState) state = copy_state (self);

  if (scene == NULL || selection.n_items == 0)
    return;

  for (guint i = 0; i < selection.n_items; i++)
    {
      const SgItem *item = sg_scene_get_node_item (scene, selection.items[i]);

      if (item == NULL || item->merged == NULL)
        g_array_append_vals (nodes, &selection.items[i], 1);
      else if (g_hash_table_add (seen, (gpointer) item->merged))
        g_array_append_vals (nodes, item->merged->members.items, item->merged->members.n_items);
    }

  sg_fold_state_add_group (&state, scene->graph,
                           (SgIndexes){ (const guint *) nodes->data, nodes->len });
  set_state (self, &state);
}

void
sg_fold_controller_toggle (SgFoldController *self)
{
  guint id_space = sg_page_get_id_space (sg_tool_get_page (self));
  g_auto (SgFoldState) state = copy_state (self);
  g_auto (SgFoldState) before = self->before_showing_all;

  self->before_showing_all = (SgFoldState){ SG_FOLD_OFF };
  if (sg_fold_controller_get_folding (self) != NULL &&
      (state.mode != SG_FOLD_OFF || state.groups != NULL))
    {
      self->before_showing_all = sg_fold_state_copy (&state);
      self->id_space = id_space;
      set_state (self, &(SgFoldState){ SG_FOLD_OFF });
    }
  else if (self->id_space == id_space && (before.mode != SG_FOLD_OFF || before.groups != NULL))
    set_state (self, &before);
  else
    set_state (self, &(SgFoldState){ state.mode == SG_FOLD_OFF ? SG_FOLD_AUTO : SG_FOLD_SCOPES });
}

static void
sg_fold_controller_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_static_string (
      value, sg_fold_mode_to_string (sg_page_get_options (sg_tool_get_page (object))->fold.mode));
}

static void
sg_fold_controller_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SgFoldState state = { 0 };

  state.groups = sg_page_get_options (sg_tool_get_page (object))->fold.groups;
  if (sg_fold_mode_parse (g_value_get_string (value), &state.mode))
    set_state (SG_FOLD_CONTROLLER (object), &state);
}

static void
state_changed_cb (SgFoldController *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), mode_spec);
}

static void
sg_fold_controller_constructed (GObject *object)
{
  G_OBJECT_CLASS (sg_fold_controller_parent_class)->constructed (object);

  sg_connect (sg_tool_get_page (object), "options-changed", state_changed_cb, object);
  sg_connect (sg_tool_get_page (object), "graph-changed", state_changed_cb, object);
}

static void
sg_fold_controller_finalize (GObject *object)
{
  sg_fold_state_clear (&SG_FOLD_CONTROLLER (object)->before_showing_all);

  G_OBJECT_CLASS (sg_fold_controller_parent_class)->finalize (object);
}

static void
sg_fold_controller_class_init (SgFoldControllerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->constructed = sg_fold_controller_constructed;
  object_class->finalize = sg_fold_controller_finalize;
  object_class->get_property = sg_fold_controller_get_property;
  object_class->set_property = sg_fold_controller_set_property;

  mode_spec =
      g_param_spec_string ("mode", NULL, NULL, "auto",
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, mode_spec);
}

static void
sg_fold_controller_init (SgFoldController *self)
{
}
