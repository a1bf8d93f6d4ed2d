#include "config.h"

#include "model/source/sg-inlining.h"

#include <glib/gi18n.h>
#include <string.h>

/* A site while the tree grows. Chains can be very long, so nothing here recurses. */
typedef struct _Branch Branch;

struct _Branch
{
  Branch *parent;
  gboolean is_method;
  const char *text; /* the method, or the file */
  int line;

  const SgSourcePosition *frame;
  Branch *first_child;
  Branch *next_sibling;
  guint n_own_nodes;
  guint next_slot; /* in the array of nodes */
  guint site;
};

typedef struct
{
  SgArena *arena;
  Branch root;
  GPtrArray *branches;
  GHashTable *branch_set;
  GHashTable *branch_by_frame;
  GPtrArray *frames;
} Grower;

const SgSourceLocation *
sg_frame_get_location (const SgSourcePosition *frame)
{
  const SgSourceLocation *best = NULL;

  for (guint i = 0; i < frame->n_locations; i++)
    if (frame->locations[i].line > 0 && (best == NULL || best->is_host))
      best = &frame->locations[i];

  return best;
}

char *
sg_frame_describe_line (const SgSourcePosition *frame)
{
  const SgSourceLocation *location = sg_frame_get_location (frame);
  const char *slash;

  if (location == NULL && frame->bci < 0)
    return g_strdup (_ ("no line"));

  if (location == NULL)
    /* Translators: %d is an offset into a method's bytecode. */
    return g_strdup_printf (_ ("bytecode %d"), frame->bci);

  slash = strrchr (location->uri, '/');
  return g_strdup_printf ("%s:%d", slash != NULL ? slash + 1 : location->uri, location->line);
}

static guint
hash_branch (gconstpointer data)
{
  const Branch *branch = data;

  return (g_direct_hash (branch->parent) * 31 + g_str_hash (branch->text)) * 31 + branch->line;
}

static gboolean
branches_equal (gconstpointer a, gconstpointer b)
{
  const Branch *x = a, *y = b;

  return x->parent == y->parent && x->line == y->line && g_str_equal (x->text, y->text);
}

static Branch *
ensure_branch (Grower *self, const Branch *wanted)
{
  Branch *branch = g_hash_table_lookup (self->branch_set, wanted);

  if (branch == NULL)
    {
      branch = sg_arena_memdup (self->arena, wanted, sizeof *wanted);
      g_hash_table_add (self->branch_set, branch);
      g_ptr_array_add (self->branches, branch);
    }

  return branch;
}

static Branch *
add_frame (Grower *self, Branch *call, const SgSourcePosition *frame)
{
  const SgSourceLocation *location = sg_frame_get_location (frame);
  Branch method = { call, TRUE, frame->method->text[SG_TEXT_FULL], 0, frame };
  Branch line = {
    .parent = ensure_branch (self, &method),
    .text = location != NULL ? location->uri : "",
    .line = location != NULL ? location->line : MAX (frame->bci, -1),
    .frame = frame,
  };

  return ensure_branch (self, &line);
}

static Branch *
add_stack (Grower *self, const SgSourcePosition *frame)
{
  Branch *branch = NULL;

  while (frame != NULL && (branch = g_hash_table_lookup (self->branch_by_frame, frame)) == NULL)
    {
      g_ptr_array_add (self->frames, (gpointer) frame);
      frame = frame->caller;
    }

  while (self->frames->len > 0)
    {
      frame = g_ptr_array_remove_index (self->frames, self->frames->len - 1);
      branch = add_frame (self, branch != NULL ? branch : &self->root, frame);
      g_hash_table_insert (self->branch_by_frame, (gpointer) frame, branch);
    }

  return branch;
}

static int
compare_branches (gconstpointer a, gconstpointer b)
{
  const Branch *x = *(Branch *const *) a, *y = *(Branch *const *) b;

  return (x->line > y->line) - (x->line < y->line);
}

static void
link_children (GPtrArray *branches)
{
  g_ptr_array_sort (branches, compare_branches);
  for (guint i = branches->len; i-- > 0;)
    {
      Branch *branch = branches->pdata[i];

      branch->next_sibling = branch->parent->first_child;
      branch->parent->first_child = branch;
    }
}

static void
list_sites (SgInlining *self, Branch *root)
{
  guint n_slots = 0;

  for (Branch *branch = root->first_child; branch != NULL;)
    {
      guint parent = branch->parent->site;
      Branch *next = branch->first_child;

      branch->site = self->n_sites++;
      branch->next_slot = n_slots;
      self->sites[branch->site] = (SgSite){
        .is_method = branch->is_method,
        .frame = branch->frame,
        .parent = parent,
        .depth = parent != SG_NONE ? self->sites[parent].depth + 1 : 0,
        .nodes.items = self->nodes + n_slots,
        .n_own_nodes = branch->n_own_nodes,
      };
      n_slots += branch->n_own_nodes;

      for (; next == NULL && branch != root; branch = branch->parent)
        {
          SgSite *site = &self->sites[branch->site];

          site->end = self->n_sites;
          site->nodes.n_items = self->nodes + n_slots - site->nodes.items;
          next = branch->next_sibling;
        }

      branch = next;
    }
}

SgInlining *
sg_inlining_new (SgGraph *graph)
{
  SgInlining *self = g_atomic_rc_box_new0 (SgInlining);
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GPtrArray) branches = g_ptr_array_new ();
  g_autoptr (GPtrArray) frames = g_ptr_array_new ();
  g_autoptr (GHashTable) branch_set = g_hash_table_new (hash_branch, branches_equal);
  g_autoptr (GHashTable) branch_by_frame = g_hash_table_new (NULL, NULL);
  g_autofree Branch **origins = g_new (Branch *, graph->n_nodes);
  Grower grower = { arena, { .site = SG_NONE }, branches, branch_set, branch_by_frame, frames };

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      origins[i] = add_stack (&grower, graph->nodes[i].position);
      if (origins[i] != NULL)
        origins[i]->n_own_nodes++;
    }

  self->graph = sg_graph_ref (graph);
  self->sites = g_new (SgSite, branches->len);
  self->nodes = g_new (guint, graph->n_nodes);
  self->site_of_node = g_new (guint, graph->n_nodes);
  link_children (branches);
  list_sites (self, &grower.root);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      self->site_of_node[i] = origins[i] != NULL ? origins[i]->site : SG_NONE;
      if (origins[i] != NULL)
        self->nodes[origins[i]->next_slot++] = i;
    }

  return self;
}

SgInlining *
sg_inlining_ref (SgInlining *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_inlining_clear (gpointer data)
{
  SgInlining *self = data;

  sg_graph_unref (self->graph);
  g_free (self->sites);
  g_free (self->site_of_node);
  g_free (self->nodes);
}

void
sg_inlining_unref (SgInlining *self)
{
  g_atomic_rc_box_release_full (self, sg_inlining_clear);
}
