#include "config.h"

#include "parser/v8/sg-v8-document.h"

#include <glib/gi18n.h>

#include "parser/v8/sg-v8-dialect.h"
#include "parser/v8/sg-v8-graph.h"
#include "util/sg-text.h"

#define MAX_PARTS 1000000
#define MAX_TITLE_LENGTH 256
#define NO_END G_MAXUINT64

/* Inside a string, its quotes would be escaped. */
#define HEAD_MARK "{\"function\""

typedef enum
{
  IN_HEAD,
  IN_PHASES,
  IN_TAIL,
} Place;

typedef struct
{
  guint compilation;
  guint phase; /* SG_NONE for the group */
} Locator;

struct _SgV8Document
{
  SgStreamDocument parent_instance;

  GMutex lock;
  GArray *compilations; /* of SgV8Parts */
  GHashTable *lineages; /* by entry, as far as they were needed */

  /* The indexing thread's own. */
  Place place;
  guint64 offset;
  guint n_parts;
  const SgEntry *group;
  guint64 first_loss; /* where a graph was not valid, or 0 */
};

G_DEFINE_FINAL_TYPE (SgV8Document, sg_v8_document, SG_TYPE_STREAM_DOCUMENT)

gboolean
sg_v8_sniff (const guint8 *head, gsize size)
{
  g_autofree char *text = g_strndup ((const char *) head, size);

  /* Other JSON may begin with "function" too. */
  return g_regex_match_simple ("^(\xef\xbb\xbf)?\\s*{\\s*\"function\"\\s*:\\s*"
                               "({\\s*\"sourceId\"|\".*\"\\s*, \"source\":\"|"
                               "(?s).*\"(phases|sourceLineToBytecodePosition)\"\\s*:\\s*\\[)",
                               text, G_REGEX_RAW, 0);
}

static gboolean
is_graph (SgV8PhaseKind kind)
{
  return kind == SG_V8_PHASE_TURBOFAN || kind == SG_V8_PHASE_TURBOSHAFT;
}

SgV8Parts
sg_v8_document_dup_parts (SgV8Document *self, const SgEntry *entry)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  const Locator *locator = entry->locator;
  const SgV8Parts *all = &g_array_index (self->compilations, SgV8Parts, locator->compilation);
  SgV8Parts parts = { all->head, all->tail, g_array_new (FALSE, FALSE, sizeof (SgV8Phase)) };
  gboolean is_group = sg_entry_is_group (entry);

  for (guint i = is_group ? 0 : locator->phase; i < all->phases->len; i++)
    {
      const SgV8Phase *phase = &g_array_index (all->phases, SgV8Phase, i);

      if (!is_group && i > locator->phase && is_graph (phase->kind))
        break;
      g_array_append_vals (parts.phases, phase, 1);
    }

  return parts;
}

void
sg_v8_parts_clear (SgV8Parts *self)
{
  g_clear_pointer (&self->phases, g_array_unref);
}

static SgV8Phase
get_phase (SgV8Document *self, const SgEntry *entry)
{
  g_auto (SgV8Parts) parts = sg_v8_document_dup_parts (self, entry);

  return g_array_index (parts.phases, SgV8Phase, 0);
}

/* Returns the entry's lineage, or NULL. It takes @offer, which becomes that if there is none. */
static const SgV8Lineage *
share_lineage (SgV8Document *self, const SgEntry *entry, SgV8Lineage *offer)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (offer != NULL && g_hash_table_contains (self->lineages, entry))
    sg_v8_lineage_free (offer);
  else if (offer != NULL)
    g_hash_table_insert (self->lineages, (gpointer) entry, offer);

  return g_hash_table_lookup (self->lineages, entry);
}

/* Works forwards from the nearest graph that needs none before it. */
static const SgV8Lineage *
find_lineage (SgV8Document *self, SgReader *reader, const SgEntry *entry)
{
  SgDocument *document = SG_DOCUMENT (self);
  const SgEntry *first = entry;
  const SgV8Lineage *lineage;

  while ((lineage = share_lineage (self, first, NULL)) == NULL &&
         first->index > entry->parent->index + 1 &&
         get_phase (self, first).kind == SG_V8_PHASE_TURBOSHAFT)
    first = sg_document_get_entry (document, first->index - 1);

  for (guint i = first->index + (lineage != NULL); i <= entry->index; i++)
    {
      g_autoptr (SgArena) scratch = sg_arena_new ();
      const SgEntry *step = sg_document_get_entry (document, i);
      SgV8Phase phase = get_phase (self, step);
      const SgV8Json *json = sg_v8_phase_read (reader, &phase, scratch);

      if (!sg_reader_is_ok (reader))
        return NULL;

      lineage =
          share_lineage (self, step,
                         phase.kind == SG_V8_PHASE_TURBOFAN
                             ? sg_v8_lineage_new (json)
                             : sg_v8_lineage_follow (lineage, json, i - entry->parent->index));
    }

  return lineage;
}

static SgGraph *
sg_v8_document_decode (SgStreamDocument *stream, const SgEntry *entry, SgReader *reader)
{
  SgV8Document *self = SG_V8_DOCUMENT (stream);
  gboolean is_turboshaft =
      !sg_entry_is_group (entry) && get_phase (self, entry).kind == SG_V8_PHASE_TURBOSHAFT;
  const SgV8Lineage *lineage = is_turboshaft ? find_lineage (self, reader, entry) : NULL;
  g_auto (SgV8Parts) parts = sg_v8_document_dup_parts (self, entry);
  g_autoptr (SgGraph) graph = sg_v8_graph_read (reader, entry, &parts, lineage);

  return sg_reader_is_ok (reader) ? g_steal_pointer (&graph) : NULL;
}

static SgV8Parts *
get_current (SgV8Document *self)
{
  return &g_array_index (self->compilations, SgV8Parts, self->compilations->len - 1);
}

static gboolean
go_to (SgV8Document *self, Place place, guint64 offset)
{
  self->place = place;
  self->offset = offset;
  sg_stream_document_advance (SG_STREAM_DOCUMENT (self), offset);
  return TRUE;
}

/* Each step returns FALSE if the bytes end first, and can then be taken again. */
static gboolean
scan_head (SgV8Document *self, SgReader *reader)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgV8Sources) sources = NULL;
  Locator locator = { self->compilations->len, SG_NONE };
  SgV8Parts parts = { { self->offset } };

  if (!sg_v8_json_find_member (reader, self->offset, NO_END, "\"phases\""))
    return sg_v8_json_fail_as_cut (reader);

  parts.head.end = sg_reader_tell (reader) + strlen ("[");
  sources = sg_v8_sources_read (reader, parts.head, parts.tail, arena);
  if (!sg_reader_is_ok (reader))
    return FALSE;

  parts.phases = g_array_new (FALSE, FALSE, sizeof (SgV8Phase));
  g_mutex_lock (&self->lock);
  g_array_append_val (self->compilations, parts);
  g_mutex_unlock (&self->lock);

  self->group = sg_document_add_group (SG_DOCUMENT (self), NULL, sg_v8_sources_get_name (sources),
                                       &locator, sizeof locator);
  return go_to (self, IN_PHASES, parts.head.end);
}

static SgV8PhaseKind
read_kind (const SgV8Json *phase)
{
  static const struct
  {
    const char *type;
    SgV8PhaseKind kind;
  } kinds[] = {
    { "graph", SG_V8_PHASE_TURBOFAN },
    { "turboshaft_graph", SG_V8_PHASE_TURBOSHAFT },
    { "turboshaft_custom_data", SG_V8_PHASE_PROPERTY },
    { "schedule", SG_V8_PHASE_TEXT },
    { "disassembly", SG_V8_PHASE_TEXT },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (sg_v8_json_get_text (phase, "type"), kinds[i].type) == 0)
      return kinds[i].kind;

  return SG_V8_PHASE_OTHER;
}

static guint
count_items (const SgV8Json *phase, const char *key)
{
  const SgV8Json *list = sg_v8_json_get (sg_v8_json_get (phase, "data"), key);

  return list != NULL ? list->n_items : 0;
}

static void
add_phase (SgV8Document *self, SgV8Phase phase, const SgV8Json *json)
{
  Locator locator = { self->compilations->len - 1, get_current (self)->phases->len };
  const char *name = sg_v8_json_get_text (json, "name");
  g_autofree char *title = sg_text_to_line (name != NULL ? name : "", MAX_TITLE_LENGTH);

  g_mutex_lock (&self->lock);
  g_array_append_val (get_current (self)->phases, phase);
  g_mutex_unlock (&self->lock);

  if (is_graph (phase.kind))
    sg_document_add_graph (SG_DOCUMENT (self), self->group, title, count_items (json, "nodes"),
                           count_items (json, "edges"), &locator, sizeof locator);
}

/* Moves on from the phase at @start, which is not valid, to whatever follows it. */
static gboolean
skip_phase (SgReader *reader, guint64 start)
{
  static const char *const marks[] = {
    "\n{\"name\":\"", "],\n\"nodePositions\"", "],\r\n\"nodePositions\"", HEAD_MARK, NULL,
  };

  return sg_v8_json_find (reader, start + 1, NO_END, marks) != NULL;
}

static gboolean
scan_phase (SgV8Document *self, SgReader *reader)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  const SgV8Json *json;
  SgV8Phase phase;
  gboolean is_valid;
  guint64 start;
  int first;

  sg_reader_seek (reader, self->offset);
  first = sg_v8_json_peek (reader, ',');
  start = sg_reader_tell (reader);
  if (first < 0) /* as when the process exits during a compilation */
    return FALSE;
  if (first == ']')
    return go_to (self, IN_TAIL, start);
  if (sg_v8_json_find (reader, start, start + strlen (HEAD_MARK),
                       (const char *[]){ HEAD_MARK, NULL }))
    return go_to (self, IN_HEAD, start);

  sg_reader_seek (reader, start);
  is_valid = sg_v8_json_read (reader, 2, arena, &json);
  if (!is_valid && !skip_phase (reader, start))
    return sg_v8_json_fail_as_cut (reader);

  phase = (SgV8Phase){ read_kind (json), { start, sg_reader_tell (reader) } };
  if (is_valid || phase.kind == SG_V8_PHASE_PROPERTY)
    add_phase (self, phase, json);
  else if (is_graph (phase.kind) && self->first_loss == 0)
    self->first_loss = start;

  return go_to (self, IN_PHASES, phase.range.end);
}

static gboolean
scan_tail (SgV8Document *self, SgReader *reader)
{
  guint64 size = sg_reader_query_size (reader);
  gboolean has_next =
      sg_v8_json_find (reader, self->offset, size, (const char *[]){ HEAD_MARK, NULL }) != NULL;
  SgV8Range tail = { self->offset, has_next ? sg_reader_tell (reader) : size };

  g_mutex_lock (&self->lock);
  get_current (self)->tail = tail;
  g_mutex_unlock (&self->lock);

  sg_stream_document_advance (SG_STREAM_DOCUMENT (self), tail.end);
  return has_next && go_to (self, IN_HEAD, tail.end);
}

static void
sg_v8_document_scan (SgStreamDocument *stream, SgReader *reader)
{
  static gboolean (*const steps[]) (SgV8Document *, SgReader *) = {
    [IN_HEAD] = scan_head,
    [IN_PHASES] = scan_phase,
    [IN_TAIL] = scan_tail,
  };
  SgV8Document *self = SG_V8_DOCUMENT (stream);

  while (sg_reader_is_ok (reader) && steps[self->place](self, reader))
    if (++self->n_parts > MAX_PARTS)
      sg_reader_fail (reader, SG_ERROR_LIMIT, self->offset, _ ("it holds more than %u phases"),
                      MAX_PARTS);
}

/* A lost graph is reported last, so that those after it are kept. */
static void
sg_v8_document_end_scan (SgStreamDocument *stream)
{
  SgV8Document *self = SG_V8_DOCUMENT (stream);
  g_autoptr (SgReader) reader = NULL;

  if (self->first_loss == 0)
    return;

  reader = sg_reader_new (sg_stream_document_get_source (stream), NULL);
  sg_reader_fail (reader, SG_ERROR_DAMAGED, self->first_loss,
                  _ ("a graph that is not valid JSON, or is nested too deeply, was left out"));
  sg_document_stop (SG_DOCUMENT (self), g_steal_pointer (&reader->error));
}

static void
sg_v8_document_finalize (GObject *object)
{
  g_array_unref (SG_V8_DOCUMENT (object)->compilations);
  g_hash_table_unref (SG_V8_DOCUMENT (object)->lineages);
  g_mutex_clear (&SG_V8_DOCUMENT (object)->lock);

  G_OBJECT_CLASS (sg_v8_document_parent_class)->finalize (object);
}

/* A graph's parameters and schedule follow it, and the inlined functions come last of all. */
static guint64
sg_v8_document_get_revision (SgDocument *document, const SgEntry *entry)
{
  g_auto (SgV8Parts) parts = sg_v8_document_dup_parts (SG_V8_DOCUMENT (document), entry);

  return parts.tail.end + parts.phases->len;
}

static void
sg_v8_document_class_init (SgV8DocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_v8_document_finalize;
  SG_DOCUMENT_CLASS (klass)->get_revision = sg_v8_document_get_revision;
  SG_DOCUMENT_CLASS (klass)->title_dialect = &sg_turbofan_dialect;
  SG_STREAM_DOCUMENT_CLASS (klass)->scan = sg_v8_document_scan;
  SG_STREAM_DOCUMENT_CLASS (klass)->decode = sg_v8_document_decode;
  SG_STREAM_DOCUMENT_CLASS (klass)->end_scan = sg_v8_document_end_scan;
}

static void
sg_v8_document_init (SgV8Document *self)
{
  g_mutex_init (&self->lock);
  self->lineages = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) sg_v8_lineage_free);
  self->compilations = g_array_new (FALSE, FALSE, sizeof (SgV8Parts));
  g_array_set_clear_func (self->compilations, (GDestroyNotify) sg_v8_parts_clear);
}
