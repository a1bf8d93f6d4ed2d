/* The trees that come from inlining stacks. Each frame takes one step down from its caller's
 * scope, and the kinds differ only in that step. */

#include "config.h"

#include <string.h>

#include "model/diff/sg-digest.h"
#include "model/scope/sg-scopes-private.h"
#include "model/source/sg-frame.h"

/* Without being asked for positions, a compiler may still record a few. */
#define MIN_SHARE_WITH_POSITIONS 0.1

#define MAX_HASHED_LENGTH 1024

typedef struct
{
  guint scope;
  guint64 path; /* tells this copy of the frame's method from the others */
} Visit;

typedef struct
{
  SgScopeBuilder *builder;
  SgArena *scratch;
  GHashTable *visit_by_frame;
  GHashTable *hash_by_text;
  GPtrArray *stack;
} Grower;

typedef guint (*Step) (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path);

/* Frames are many, and share few texts. */
static guint64
hash_text (Grower *self, const char *text)
{
  const guint64 *known = g_hash_table_lookup (self->hash_by_text, text);
  guint64 hash;

  if (known != NULL)
    return *known;

  hash = sg_hash_bytes (text, strnlen (text, MAX_HASHED_LENGTH));
  g_hash_table_insert (self->hash_by_text, (gpointer) text,
                       sg_arena_memdup (self->scratch, &hash, sizeof hash));
  return hash;
}

static guint64
hash_line (Grower *self, const SgSourcePosition *frame, const SgSourceLocation *location)
{
  if (location == NULL)
    return MAX (frame->bci, -1);

  return sg_hash_mix (hash_text (self, location->uri), location->line);
}

/* An interpreter calls all the statements of a block from one unrolled loop, so the place in the
 * guest program counts too. */
static guint64
extend_path (Grower *self, guint64 path, const SgSourcePosition *frame)
{
  const SgSourceLocation *guest = sg_frame_get_guest_location (frame);

  path = sg_hash_mix (path, hash_text (self, frame->method->text[SG_TEXT_MEDIUM]));
  path = sg_hash_mix (path, frame->caller != NULL ? frame->caller->bci : 0);
  if (guest != NULL)
    path = sg_hash_mix (path + guest->start_offset, hash_line (self, frame, guest));

  return path;
}

static guint
add_method (Grower *self, guint parent, SgScopeKind kind, const SgSourcePosition *frame, guint64 id)
{
  guint index = sg_scope_builder_ensure (self->builder, parent, kind, id);
  SgScope *scope = sg_scope_builder_get (self->builder, index);

  if (scope->name == NULL)
    {
      scope->frame = frame;
      scope->full_name = frame->method->text[SG_TEXT_MEDIUM];
      scope->name = sg_frame_get_short_method (frame);
    }

  return index;
}

static guint
add_line (Grower *self,
          guint parent,
          SgScopeKind kind,
          const SgSourcePosition *frame,
          const SgSourceLocation *location,
          guint64 id)
{
  guint index = sg_scope_builder_ensure (self->builder, parent, kind,
                                         sg_hash_mix (id, hash_line (self, frame, location)));
  SgScope *scope = sg_scope_builder_get (self->builder, index);

  if (scope->name == NULL)
    {
      g_autofree char *name = sg_frame_describe_location (frame, location);

      scope->frame = frame;
      scope->location = location;
      scope->name = scope->full_name = sg_arena_strdup (self->builder->arena, name);
      if (location == NULL || location->is_host || location->language == NULL)
        scope->detail = frame->method->text[SG_TEXT_MEDIUM];
    }

  return index;
}

static guint
step_to_method (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path)
{
  return add_method (self, parent, SG_SCOPE_METHOD, frame, path);
}

static guint
step_to_line (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path)
{
  return add_line (self, parent, SG_SCOPE_LINE, frame, sg_frame_get_host_location (frame), path);
}

static guint
step_to_site (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path)
{
  guint method = add_method (self, parent, SG_SCOPE_METHOD, frame,
                             hash_text (self, frame->method->text[SG_TEXT_FULL]));

  return add_line (self, method, SG_SCOPE_LINE, frame, sg_frame_get_location (frame), 0);
}

static gboolean
begins_function (Grower *self, const SgSourcePosition *frame)
{
  const SgScopeRules *rules = self->builder->rules;

  return frame->caller != NULL && rules->calls_guest != NULL &&
         rules->calls_guest (frame->caller->method);
}

/* A frame repeats the guest locations of its callers after its own. That of a function may come a
 * frame early, with the method that calls it. */
static const SgSourceLocation *
find_own_guest_location (Grower *self, const SgSourcePosition *frame)
{
  const SgSourcePosition *before = frame->caller;

  if (begins_function (self, frame))
    before = before->caller;
  if (before != NULL && frame->n_locations <= before->n_locations)
    return NULL;

  return sg_frame_get_guest_location (frame);
}

/* A dump does not name guest functions, so one goes by its first line, or by the method that
 * runs it if it is built in. */
static guint
step_to_function (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path)
{
  const SgSourceLocation *location = find_own_guest_location (self, frame);

  if (!begins_function (self, frame))
    return parent;
  if (location == NULL)
    return add_method (self, parent, SG_SCOPE_FUNCTION, frame, path);

  return add_line (self, parent, SG_SCOPE_FUNCTION, frame, location, path);
}

static gboolean
is_same_file (Grower *self, const SgSourceLocation *a, const SgSourceLocation *b)
{
  return hash_text (self, a->uri) == hash_text (self, b->uri);
}

static gboolean
encloses (const SgSourceLocation *outer, const SgSourceLocation *inner)
{
  return outer->line <= inner->line && outer->end_offset >= inner->end_offset;
}

static guint
step_to_guest_line (Grower *self, guint parent, const SgSourcePosition *frame, guint64 path)
{
  const SgSourceLocation *location = find_own_guest_location (self, frame);
  const SgSourceLocation *outer = sg_scope_builder_get (self->builder, parent)->location;

  if (location == NULL)
    return parent;

  if (outer != NULL && is_same_file (self, location, outer))
    {
      /* A helper that has no place of its own gives that of the whole function. */
      if (location->line == outer->line ||
          (encloses (location, outer) && !begins_function (self, frame)))
        return parent;

      /* A statement is one copy, by however many ways the interpreter reaches its parts. */
      if (encloses (outer, location))
        path = 0;
    }

  return add_line (self, parent, SG_SCOPE_LINE, frame, location, path);
}

static guint
add_stack (Grower *self, Step step, const SgSourcePosition *frame)
{
  const Visit *known = NULL;
  Visit visit = { SG_ROOT_SCOPE };

  while (frame != NULL && (known = g_hash_table_lookup (self->visit_by_frame, frame)) == NULL)
    {
      g_ptr_array_add (self->stack, (gpointer) frame);
      frame = frame->caller;
    }

  if (known != NULL)
    visit = *known;

  while (self->stack->len > 0)
    {
      frame = g_ptr_array_remove_index (self->stack, self->stack->len - 1);
      visit.path = extend_path (self, visit.path, frame);
      visit.scope = step (self, visit.scope, frame, visit.path);
      g_hash_table_insert (self->visit_by_frame, (gpointer) frame,
                           sg_arena_memdup (self->scratch, &visit, sizeof visit));
    }

  return visit.scope;
}

static int
get_line_number (const SgScope *scope)
{
  if (scope->kind != SG_SCOPE_LINE)
    return 0;

  return scope->location != NULL ? scope->location->line : MAX (scope->frame->bci, -1);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  int x = get_line_number (a), y = get_line_number (b);

  return (x > y) - (x < y);
}

const SgSourcePosition **
sg_scope_builder_list_frames (SgScopeBuilder *self, gboolean may_estimate)
{
  const SgGraph *graph = self->graph;
  const SgSourcePosition **frames = g_new0 (const SgSourcePosition *, graph->n_nodes);
  guint n_known = 0;

  for (guint i = 0; i < graph->n_nodes; i++)
    n_known += graph->nodes[i].position != NULL;

  if (may_estimate && self->rules->estimate_frames != NULL &&
      n_known < graph->n_nodes * MIN_SHARE_WITH_POSITIONS)
    self->rules->estimate_frames (graph, self->arena, frames);

  for (guint i = 0; i < graph->n_nodes && !self->is_estimate; i++)
    self->is_estimate = frames[i] != NULL;

  for (guint i = 0; i < graph->n_nodes && !self->is_estimate; i++)
    frames[i] = graph->nodes[i].position;

  return frames;
}

void
sg_scope_builder_add_calls (SgScopeBuilder *self, SgScopesKind kind)
{
  static const Step steps[SG_N_SCOPES_KINDS] = {
    [SG_SCOPES_METHODS] = step_to_method, [SG_SCOPES_FUNCTIONS] = step_to_function,
    [SG_SCOPES_LINES] = step_to_line,     [SG_SCOPES_GUEST_LINES] = step_to_guest_line,
    [SG_SCOPES_SITES] = step_to_site,
  };
  g_autofree const SgSourcePosition **frames =
      sg_scope_builder_list_frames (self, kind != SG_SCOPES_SITES);
  g_autoptr (SgArena) scratch = sg_arena_new ();
  g_autoptr (GHashTable) visit_by_frame = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) hash_by_text = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  Grower grower = { self, scratch, visit_by_frame, hash_by_text, stack };

  for (guint i = 0; i < self->graph->n_nodes; i++)
    if (frames[i] != NULL)
      self->scope_of_node[i] = add_stack (&grower, steps[kind], frames[i]);

  if (kind == SG_SCOPES_SITES)
    self->compare_siblings = compare_lines;
  else
    sg_spread_places (self->graph, self->scope_of_node);
}
