#include "config.h"

#include "parser/bgv/sg-bgv-skipper.h"

#include <glib/gi18n.h>

/* Sets of entry kinds that a reference may name. No kind can reach itself through them, which
 * bounds the recursion; a position's callers are followed by a loop. */
#define ONLY(kind) (1u << (kind))
#define OPTIONAL(kind) (ONLY (kind) | ONLY (SG_BGV_NULL))
#define A_NAME (OPTIONAL (SG_BGV_STRING) | ONLY (SG_BGV_CLASS))
#define ANYTHING (ONLY (SG_BGV_N_KINDS) - 1 - ONLY (SG_BGV_DEFINITION))

/* Those of an unfinished node are kept in full, so that they can be taken back. */
#define MAX_DEFINITIONS_IN_NODE (1u << 24)

typedef struct
{
  guint32 mark; /* a node class's place in the port lists, or the index of an open definition */
  guint8 kind;  /* SG_BGV_DEFINITION while the slot cannot be used */
} SlotState;

static SlotState skip_unusual_reference (SgBgvSkipper *self, guint tag, guint accepted);
static guint skip_body_head (SgBgvSkipper *self);

void
sg_bgv_skipper_init (SgBgvSkipper *self)
{
  *self = (SgBgvSkipper){
    .slots = g_array_new (FALSE, TRUE, sizeof (SlotState)),
    .port_lists = g_byte_array_new (),
    .definitions = g_array_new (FALSE, FALSE, sizeof (SgBgvDefinition)),
    .replaced = g_array_new (FALSE, FALSE, sizeof (SlotState)),
  };
}

void
sg_bgv_skipper_clear (SgBgvSkipper *self)
{
  g_array_unref (self->slots);
  g_byte_array_unref (self->port_lists);
  g_array_unref (self->definitions);
  g_array_unref (self->replaced);
}

void
sg_bgv_skipper_restart (SgBgvSkipper *self, guint layout)
{
  self->layout = layout;
  g_array_set_size (self->slots, 0);
  g_byte_array_set_size (self->port_lists, 0);
}

static inline SlotState
get_slot (const SgBgvSkipper *self, guint slot)
{
  return slot < self->slots->len ? g_array_index (self->slots, SlotState, slot)
                                 : (SlotState){ .kind = SG_BGV_DEFINITION };
}

static void
set_slot (SgBgvSkipper *self, guint slot, SlotState state)
{
  if (slot >= self->slots->len)
    g_array_set_size (self->slots, slot + 1);

  g_array_index (self->slots, SlotState, slot) = state;
}

void
sg_bgv_skipper_commit (SgBgvSkipper *self)
{
  g_array_set_size (self->replaced, 0);
}

void
sg_bgv_skipper_roll_back (SgBgvSkipper *self)
{
  guint n_kept = self->definitions->len - self->replaced->len;

  for (guint i = self->replaced->len; i-- > 0;)
    set_slot (self, g_array_index (self->definitions, SgBgvDefinition, n_kept + i).slot,
              g_array_index (self->replaced, SlotState, i));

  g_array_set_size (self->definitions, n_kept);
  g_array_set_size (self->replaced, 0);
}

guint
sg_bgv_skipper_publish (SgBgvSkipper *self, SgBgvHistory *history, guint64 horizon)
{
  guint n_definitions = self->definitions->len;

  sg_bgv_history_add (history, (SgBgvDefinition *) self->definitions->data, n_definitions, horizon);
  g_array_set_size (self->definitions, 0);
  return n_definitions;
}

/* The message's one placeholder is @number. The offset is that of the field just read. */
static void
fail (SgBgvSkipper *self, gsize field_size, const char *format, guint number)
{
  sg_reader_fail (self->reader, SG_ERROR_DAMAGED, sg_reader_tell (self->reader) - field_size,
                  format, number);
}

static SlotState
fail_to_use (SgBgvSkipper *self, guint32 slot)
{
  gboolean is_defined = get_slot (self, slot).kind != SG_BGV_DEFINITION;

  /* Translators: the pool is a table of numbered slots in a Graal dump. */
  fail (self, 1 + sg_bgv_get_slot_size (self->layout),
        is_defined ? _ ("pool slot %u holds the wrong kind of entry")
                   : _ ("pool slot %u is used before it is defined"),
        slot);
  return (SlotState){ .kind = SG_BGV_NULL };
}

/* Most of a dump is uses of earlier definitions, so those take the short way. */
G_ALWAYS_INLINE static inline SlotState
skip_tagged_reference (SgBgvSkipper *self, guint tag, guint accepted)
{
  SlotState state;
  guint32 slot;

  if (G_UNLIKELY (tag == SG_BGV_DEFINITION || tag == SG_BGV_NULL || tag >= SG_BGV_N_KINDS))
    return skip_unusual_reference (self, tag, accepted);

  slot = sg_bgv_read_slot (self->reader, self->layout);
  state = get_slot (self, slot);
  return G_LIKELY (accepted & ONLY (state.kind)) ? state : fail_to_use (self, slot);
}

G_ALWAYS_INLINE static inline SlotState
skip_reference (SgBgvSkipper *self, guint accepted)
{
  return skip_tagged_reference (self, sg_reader_read_u8 (self->reader), accepted);
}

static void
skip_references (SgBgvSkipper *self, guint count, guint accepted)
{
  for (guint i = 0; i < count && sg_reader_is_ok (self->reader); i++)
    skip_reference (self, accepted);
}

static void
skip_text (SgBgvSkipper *self)
{
  sg_reader_skip (self->reader, sg_bgv_read_text_size (self->reader, self->layout));
}

static void
skip_class (SgBgvSkipper *self)
{
  guint flag;

  skip_text (self);
  flag = sg_reader_read_u8 (self->reader);
  if (flag == 1)
    skip_references (self, sg_bgv_read_count (self->reader), OPTIONAL (SG_BGV_STRING));
  else if (flag != 0)
    fail (self, 1, _ ("there is no kind of class %u"), flag);
}

static void
skip_method (SgBgvSkipper *self)
{
  if (self->layout != SG_BGV_HEADERLESS)
    {
      skip_references (self, 2, A_NAME);
      skip_reference (self, OPTIONAL (SG_BGV_SIGNATURE));
      sg_reader_skip (self->reader, 4);
    }

  sg_reader_skip (self->reader, sg_bgv_read_count (self->reader));
}

enum
{
  SINGLE_PORT,
  LIST_PORT,
  NO_MORE_PORTS,
};

static void
skip_ports (SgBgvSkipper *self, gboolean are_inputs)
{
  guint count = sg_reader_read_u16 (self->reader);
  gboolean is_described = self->layout != SG_BGV_HEADERLESS;

  for (guint i = 0; i < count && sg_reader_is_ok (self->reader); i++)
    {
      guint8 port = is_described && sg_reader_read_u8 (self->reader) ? LIST_PORT : SINGLE_PORT;

      g_byte_array_append (self->port_lists, &port, 1);
      skip_reference (self, A_NAME);
      if (is_described && are_inputs)
        skip_reference (self, A_NAME | ONLY (SG_BGV_ENUM));
    }
}

/* Returns the place of its port list. */
static guint32
skip_node_class (SgBgvSkipper *self)
{
  static const guint8 terminator = NO_MORE_PORTS;
  guint32 place = self->port_lists->len;

  if (place > G_MAXINT32 / 2)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, sg_reader_tell (self->reader),
                    _ ("it defines too many pool entries"));

  if (self->layout >= 2)
    skip_reference (self, A_NAME);
  else
    skip_text (self);

  skip_text (self);
  skip_ports (self, TRUE);
  skip_ports (self, FALSE);
  g_byte_array_append (self->port_lists, &terminator, 1);
  return place;
}

/* All of a source position but its caller. */
static void
skip_frame (SgBgvSkipper *self)
{
  skip_reference (self, OPTIONAL (SG_BGV_METHOD));
  sg_reader_skip (self->reader, 4);

  while (skip_reference (self, OPTIONAL (SG_BGV_STRING)).kind != SG_BGV_NULL)
    {
      if (self->layout < 6)
        {
          sg_reader_skip (self->reader, 4);
          break;
        }

      skip_text (self);
      sg_reader_skip (self->reader, 12);
    }
}

/* Reads a definition's slot and kind, and puts the slot out of use until it is closed. Returns the
 * kind, or SG_BGV_NULL on failure. */
static guint
open_definition (SgBgvSkipper *self, guint accepted)
{
  guint64 offset = sg_reader_tell (self->reader) - 1;
  SgBgvDefinition definition = { offset, sg_bgv_read_slot (self->reader, self->layout) };
  guint kind = sg_reader_read_u8 (self->reader);
  SlotState old;

  if (definition.slot >= SG_BGV_N_SLOTS)
    fail (self, 1 + sg_bgv_get_slot_size (self->layout), _ ("there is no pool slot %u"),
          definition.slot);
  else if (kind >= SG_BGV_N_KINDS || kind == SG_BGV_NULL || !(accepted & ONLY (kind)))
    fail (self, 1, _ ("a pool entry of kind %u cannot stand here"), kind);
  else if (self->replaced->len >= MAX_DEFINITIONS_IN_NODE)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, offset, _ ("it defines too many pool entries"));

  if (!sg_reader_is_ok (self->reader))
    return SG_BGV_NULL;

  old = get_slot (self, definition.slot);
  set_slot (self, definition.slot, (SlotState){ self->definitions->len, SG_BGV_DEFINITION });
  g_array_append_val (self->definitions, definition);
  g_array_append_val (self->replaced, old);
  return kind;
}

/* A slot that was defined again inside this definition keeps that inner meaning. */
static void
close_definition (SgBgvSkipper *self, guint index, SlotState state)
{
  guint slot = g_array_index (self->definitions, SgBgvDefinition, index).slot;
  SlotState current = get_slot (self, slot);

  if (current.kind == SG_BGV_DEFINITION && current.mark == index)
    set_slot (self, slot, state);
}

static void
skip_position (SgBgvSkipper *self)
{
  guint first_inner = self->definitions->len;
  guint tag;

  do
    {
      skip_frame (self);
      tag = sg_reader_read_u8 (self->reader);
    }
  while (tag == SG_BGV_DEFINITION && open_definition (self, ONLY (SG_BGV_POSITION)) != SG_BGV_NULL);

  if (tag != SG_BGV_DEFINITION)
    skip_tagged_reference (self, tag, OPTIONAL (SG_BGV_POSITION));

  /* Of the inner definitions, only the callers are still open. */
  for (guint i = first_inner; i < self->definitions->len; i++)
    close_definition (self, i, (SlotState){ .kind = SG_BGV_POSITION });
}

static SlotState
skip_definition (SgBgvSkipper *self, guint accepted)
{
  guint index = self->definitions->len;
  SlotState state = { .kind = open_definition (self, accepted) };

  switch (state.kind)
    {
    case SG_BGV_STRING:
      skip_text (self);
      break;
    case SG_BGV_ENUM:
      skip_reference (self, A_NAME);
      sg_reader_skip (self->reader, 4);
      break;
    case SG_BGV_CLASS:
      skip_class (self);
      break;
    case SG_BGV_METHOD:
      skip_method (self);
      break;
    case SG_BGV_NODE_CLASS:
      state.mark = skip_node_class (self);
      break;
    case SG_BGV_FIELD:
      skip_references (self, 3, A_NAME);
      sg_reader_skip (self->reader, 4);
      break;
    case SG_BGV_SIGNATURE:
      skip_references (self, sg_reader_read_u16 (self->reader) + 1, A_NAME);
      break;
    case SG_BGV_POSITION:
      skip_position (self);
      break;
    case SG_BGV_NODE:
      sg_reader_skip (self->reader, 4);
      skip_reference (self, OPTIONAL (SG_BGV_NODE_CLASS));
      break;
    default:
      return state;
    }

  close_definition (self, index, state);
  return state;
}

static SlotState
skip_unusual_reference (SgBgvSkipper *self, guint tag, guint accepted)
{
  if (tag == SG_BGV_DEFINITION)
    return skip_definition (self, accepted);

  if (tag != SG_BGV_NULL || !(accepted & ONLY (SG_BGV_NULL)))
    fail (self, 1, _ ("a pool entry of kind %u cannot stand here"), tag);

  return (SlotState){ .kind = SG_BGV_NULL };
}

static void
skip_array (SgBgvSkipper *self)
{
  guint tag = sg_reader_read_u8 (self->reader);

  if (tag == SG_BGV_VALUE_REFERENCE)
    skip_references (self, sg_bgv_read_count (self->reader), ANYTHING);
  else if (tag == SG_BGV_VALUE_INT || tag == SG_BGV_VALUE_DOUBLE)
    sg_reader_skip (self->reader,
                    (guint64) sg_bgv_read_count (self->reader) * (tag == SG_BGV_VALUE_INT ? 4 : 8));
  else
    fail (self, 1, _ ("there is no kind of array %u"), tag);
}

static void
skip_subgraph (SgBgvSkipper *self)
{
  if (self->depth == SG_BGV_MAX_SUBGRAPH_DEPTH)
    {
      sg_reader_fail (self->reader, SG_ERROR_LIMIT, sg_reader_tell (self->reader),
                      _ ("subgraphs are nested more than %u deep"), SG_BGV_MAX_SUBGRAPH_DEPTH);
      return;
    }

  self->depth++;
  for (guint n_left = skip_body_head (self); n_left > 0 && sg_reader_is_ok (self->reader); n_left--)
    sg_bgv_skip_node (self);
  sg_bgv_skip_blocks (self);
  self->depth--;
}

G_ALWAYS_INLINE static inline void
skip_value (SgBgvSkipper *self)
{
  static const guint8 sizes[SG_BGV_VALUE_ARRAY] = {
    [SG_BGV_VALUE_INT] = 4,
    [SG_BGV_VALUE_LONG] = 8,
    [SG_BGV_VALUE_DOUBLE] = 8,
    [SG_BGV_VALUE_FLOAT] = 4,
  };
  guint tag = sg_reader_read_u8 (self->reader);

  if (tag == SG_BGV_VALUE_REFERENCE)
    skip_reference (self, ANYTHING);
  else if (tag < SG_BGV_VALUE_ARRAY)
    sg_reader_skip (self->reader, sizes[tag]);
  else if (tag == SG_BGV_VALUE_ARRAY)
    skip_array (self);
  else if (tag == SG_BGV_VALUE_SUBGRAPH)
    skip_subgraph (self);
  else
    fail (self, 1, _ ("there is no kind of property %u"), tag);
}

void
sg_bgv_skip_properties (SgBgvSkipper *self)
{
  guint count = sg_bgv_read_property_count (self->reader, self->layout);

  for (guint i = 0; i < count && sg_reader_is_ok (self->reader); i++)
    {
      skip_reference (self, A_NAME);
      skip_value (self);
    }
}

void
sg_bgv_skip_group (SgBgvSkipper *self)
{
  skip_references (self, 3, ANYTHING);
  sg_reader_skip (self->reader, 4);
  if (self->layout != SG_BGV_HEADERLESS)
    sg_bgv_skip_properties (self);
}

static guint
read_element_count (SgBgvSkipper *self)
{
  gint32 count = sg_reader_read_i32 (self->reader);

  if (count >= 0)
    return count;

  sg_reader_fail (self->reader, SG_ERROR_DAMAGED, sg_reader_tell (self->reader) - 4,
                  _ ("a count is negative"));
  return 0;
}

static guint
skip_body_head (SgBgvSkipper *self)
{
  if (self->layout != SG_BGV_HEADERLESS)
    sg_bgv_skip_properties (self);

  return read_element_count (self);
}

guint
sg_bgv_skip_graph_head (SgBgvSkipper *self)
{
  if (self->layout < 2)
    {
      skip_reference (self, A_NAME);
      return skip_body_head (self);
    }

  sg_reader_skip (self->reader, 4);
  skip_text (self);
  for (guint n_left = read_element_count (self); n_left > 0 && sg_reader_is_ok (self->reader);
       n_left--)
    if (self->layout == 2)
      skip_reference (self, ANYTHING);
    else
      skip_value (self);

  return skip_body_head (self);
}

/* Successors, then inputs: each a count, and for each edge a node and the index of a port. */
static guint
skip_headerless_edges (SgBgvSkipper *self)
{
  guint n_edges = 0;

  for (guint side = 0; side < 2; side++)
    for (guint n_left = sg_reader_read_u16 (self->reader); n_left > 0; n_left--)
      {
        n_edges += sg_reader_read_i32 (self->reader) >= 0;
        sg_reader_skip (self->reader, 2);
      }

  return n_edges;
}

guint
sg_bgv_skip_node (SgBgvSkipper *self)
{
  SgReader *reader = self->reader;
  guint n_edges = 0;
  guint32 ports;

  sg_reader_skip (reader, 4);
  ports = skip_reference (self, ONLY (SG_BGV_NODE_CLASS)).mark;
  sg_reader_skip (reader, self->layout != SG_BGV_HEADERLESS);
  sg_bgv_skip_properties (self);

  if (self->layout == SG_BGV_HEADERLESS)
    return skip_headerless_edges (self);

  for (; sg_reader_is_ok (reader) && self->port_lists->data[ports] != NO_MORE_PORTS; ports++)
    {
      guint count = self->port_lists->data[ports] == LIST_PORT ? sg_reader_read_u16 (reader) : 1;

      for (guint i = 0; i < count; i++)
        n_edges += sg_reader_read_i32 (reader) >= 0;
    }

  return n_edges;
}

void
sg_bgv_skip_blocks (SgBgvSkipper *self)
{
  for (guint n_left = read_element_count (self); n_left > 0 && sg_reader_is_ok (self->reader);
       n_left--)
    {
      sg_reader_skip (self->reader, 4);
      sg_reader_skip (self->reader, (guint64) read_element_count (self) * 4);
      sg_reader_skip (self->reader, (guint64) read_element_count (self) * 4);
    }
}
