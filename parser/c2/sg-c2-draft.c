#include "config.h"

#include "parser/c2/sg-c2-draft.h"

#define MAX_KEY_DIGITS 18
#define GOLDEN_RATIO G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

struct _SgC2Draft
{
  GHashTable *parts[SG_C2_N_PART_KINDS];
  SgC2Part open; /* the element that was last entered */
};

/* An id is any text: an index, an address in decimal, or a word. */
guint64
sg_c2_make_key (const char *id)
{
  gsize n_digits = strspn (id, "0123456789");
  gboolean is_number = n_digits > 0 && n_digits <= MAX_KEY_DIGITS && id[n_digits] == '\0';
  guint64 key = 0;

  for (; *id != '\0'; id++)
    key = is_number ? key * 10 + (*id - '0') : (key + (guint8) *id) * GOLDEN_RATIO;

  return is_number ? key : key | G_GUINT64_CONSTANT (1) << 63;
}

static guint
hash_part (gconstpointer data)
{
  const SgC2Part *part = data;
  guint64 hash = (part->from * GOLDEN_RATIO + part->to) * GOLDEN_RATIO + part->slot;

  return (hash * GOLDEN_RATIO + part->output) * GOLDEN_RATIO >> 32;
}

static gboolean
parts_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, G_STRUCT_OFFSET (SgC2Part, span)) == 0;
}

static void
add_part (SgC2Draft *self, SgC2PartKind kind, const SgC2Part *part)
{
  g_hash_table_add (self->parts[kind], g_memdup2 (part, sizeof *part));
}

SgC2Draft *
sg_c2_draft_new (const SgC2Snapshot *snapshot)
{
  SgC2Draft *self = g_new0 (SgC2Draft, 1);

  for (guint kind = 0; kind < SG_C2_N_PART_KINDS; kind++)
    {
      self->parts[kind] = g_hash_table_new_full (hash_part, parts_equal, g_free, NULL);
      for (guint i = 0; snapshot != NULL && i < snapshot->parts[kind]->len; i++)
        add_part (self, kind, &g_array_index (snapshot->parts[kind], SgC2Part, i));
    }

  return self;
}

void
sg_c2_draft_free (SgC2Draft *self)
{
  for (guint kind = 0; kind < SG_C2_N_PART_KINDS; kind++)
    g_hash_table_unref (self->parts[kind]);
  g_free (self);
}

static guint
read_index (const char *text)
{
  return sg_c2_make_key (text) & G_MAXINT;
}

void
sg_c2_draft_enter (SgC2Draft *self, const SgC2Element *element)
{
  if (element->kind == SG_C2_NODE || element->kind == SG_C2_REMOVE_NODE)
    self->open = (SgC2Part){ sg_c2_make_key (sg_c2_element_get (element, "id", "")) };
  else if (element->kind == SG_C2_EDGE || element->kind == SG_C2_REMOVE_EDGE)
    self->open = (SgC2Part){
      sg_c2_make_key (sg_c2_element_get (element, "from", "")),
      sg_c2_make_key (sg_c2_element_get (element, "to", "")),
      read_index (sg_c2_element_get (element, "fromIndex", "0")),
      read_index (
          sg_c2_element_get (element, "toIndex", sg_c2_element_get (element, "index", "0"))),
    };
}

void
sg_c2_draft_leave (SgC2Draft *self, const SgC2Element *element)
{
  SgC2PartKind kind = element->parent->kind == SG_C2_NODES ? SG_C2_NODE_PARTS : SG_C2_EDGE_PARTS;

  self->open.span = element->span;
  if (element->kind == SG_C2_NODE || element->kind == SG_C2_EDGE)
    add_part (self, kind, &self->open);
  else if (element->kind == SG_C2_REMOVE_NODE || element->kind == SG_C2_REMOVE_EDGE)
    g_hash_table_remove (self->parts[kind], &self->open);
}

static SgC2Wish
enter_cb (gpointer self, SgC2Element *element)
{
  sg_c2_draft_enter (self, element);
  return element->kind == SG_C2_NODE ? SG_C2_SKIP_CONTENT : SG_C2_DESCEND;
}

static void
leave_cb (gpointer self, SgC2Element *element)
{
  sg_c2_draft_leave (self, element);
}

void
sg_c2_draft_replay (SgC2Draft *self, SgReader *reader, SgC2Span span)
{
  sg_c2_xml_walk (reader, span, SG_C2_GROUP, &(SgC2Visitor){ enter_cb, leave_cb }, self);
}

guint
sg_c2_draft_get_n_parts (SgC2Draft *self, SgC2PartKind kind)
{
  return g_hash_table_size (self->parts[kind]);
}

guint
sg_c2_draft_count_whole_edges (SgC2Draft *self)
{
  GHashTable *nodes = self->parts[SG_C2_NODE_PARTS];
  const SgC2Part *edge;
  GHashTableIter iter;
  guint count = 0;

  g_hash_table_iter_init (&iter, self->parts[SG_C2_EDGE_PARTS]);
  while (g_hash_table_iter_next (&iter, (gpointer *) &edge, NULL))
    count += g_hash_table_contains (nodes, &(SgC2Part){ edge->from }) &&
             g_hash_table_contains (nodes, &(SgC2Part){ edge->to });

  return count;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const SgC2Part *x = a, *y = b;

  return (x->span.start > y->span.start) - (x->span.start < y->span.start);
}

SgC2Snapshot *
sg_c2_snapshot_new (SgC2Draft *draft)
{
  SgC2Snapshot *self = g_new0 (SgC2Snapshot, 1);

  for (guint kind = 0; kind < SG_C2_N_PART_KINDS; kind++)
    {
      GHashTableIter iter;
      gpointer part;

      self->parts[kind] = g_array_sized_new (FALSE, FALSE, sizeof (SgC2Part),
                                             sg_c2_draft_get_n_parts (draft, kind));
      g_hash_table_iter_init (&iter, draft->parts[kind]);
      while (g_hash_table_iter_next (&iter, &part, NULL))
        g_array_append_vals (self->parts[kind], part, 1);
      g_array_sort (self->parts[kind], compare_places);
    }

  return self;
}

void
sg_c2_snapshot_free (SgC2Snapshot *self)
{
  for (guint kind = 0; kind < SG_C2_N_PART_KINDS; kind++)
    g_array_unref (self->parts[kind]);
  g_free (self);
}
