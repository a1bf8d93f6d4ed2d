#include "config.h"

#include "layout/export/sg-export-private.h"

#include "util/sg-json-writer.h"

static void
add_rect (SgJsonWriter *json, const SgRect *rect)
{
  sg_json_add_coordinate (json, "x", rect->x);
  sg_json_add_coordinate (json, "y", rect->y);
  sg_json_add_coordinate (json, "width", rect->width);
  sg_json_add_coordinate (json, "height", rect->height);
}

static void
add_members (SgJsonWriter *json, const SgGraph *graph, SgIndexes members)
{
  sg_json_begin_array (json, "members");
  for (guint i = 0; i < members.n_items; i++)
    sg_json_add_integer (json, NULL, graph->nodes[members.items[i]].id);
  sg_json_end (json);
}

/* @kinds has one bit for each kind of item that belongs under @key. */
static void
add_items (SgJsonWriter *json, const SgScene *scene, const char *key, guint kinds)
{
  const SgGraph *graph = scene->graph;

  sg_json_begin_array (json, key);

  for (guint i = 0; i < scene->n_items; i++)
    {
      const SgItem *item = &scene->items[i];

      if (!(kinds & 1u << item->kind) || item->rect.width == 0 ||
          (item->kind == SG_ITEM_FRAME && item->fold != NULL))
        continue;

      sg_json_begin_object (json, NULL);
      if (item->kind == SG_ITEM_FRAME)
        sg_json_add_string (json, "title", item->label);
      else
        sg_json_add_integer (json, "id", graph->nodes[item->node].id);
      if (item->kind == SG_ITEM_CHIP)
        sg_json_add_integer (json, "user", graph->nodes[item->user].id);
      if (item->fold != NULL)
        sg_json_add_string (json, "title", item->fold->name);
      if (item->merged != NULL)
        add_members (json, graph, item->merged->members);
      add_rect (json, &item->rect);
      sg_json_end (json);
    }

  sg_json_end (json);
}

static void
add_open_scopes (SgJsonWriter *json, const SgScene *scene)
{
  sg_json_begin_array (json, "scopes");

  for (guint i = 0; i < scene->folding->n_frames; i++)
    if (scene->items[i].rect.width > 0)
      {
        sg_json_begin_object (json, NULL);
        sg_json_add_string (json, "title", scene->items[i].fold->name);
        sg_json_add_integer (json, "nodes", scene->items[i].fold->n_nodes);
        add_rect (json, &scene->items[i].rect);
        sg_json_end (json);
      }

  sg_json_end (json);
}

static void
add_wire (SgJsonWriter *json, guint index, gconstpointer data)
{
  const SgScene *scene = data;
  const SgWire *wire = &scene->wires[index];
  const SgPoint *points = &scene->points[wire->route.first_point];

  sg_json_begin_object (json, NULL);
  sg_json_add_integer (json, "from", scene->graph->nodes[wire->from].id);
  sg_json_add_integer (json, "to", scene->graph->nodes[wire->to].id);
  sg_json_add_string (json, "kind", sg_edge_kind_to_string (wire->kind));
  if (wire->n_others > 0)
    sg_json_add_integer (json, "count", wire->n_others + 1);
  sg_json_add_boolean (json, "cut", wire->route.second_stub > 0);
  if (wire->route.second_stub > 0)
    sg_json_add_integer (json, "second_stub", wire->route.second_stub);

  sg_json_begin_array (json, "points");
  for (guint i = 0; i < wire->route.n_points; i++)
    sg_json_add_point (json, NULL, points[i].x, points[i].y);
  sg_json_end (json);

  sg_json_end (json);
}

static void
add_notes (SgJsonWriter *json, const SgGraph *graph, const GArray *notes)
{
  sg_json_begin_array (json, "notes");
  for (guint i = 0; i < notes->len; i++)
    {
      const SgOverlayNote *note = &g_array_index (notes, SgOverlayNote, i);

      sg_json_begin_object (json, NULL);
      if (note->node != SG_NONE)
        sg_json_add_integer (json, "id", graph->nodes[note->node].id);
      sg_json_add_string (json, "text", note->text);
      sg_json_end (json);
    }
  sg_json_end (json);
}

gboolean
sg_export_json (const SgExport *self, GError **error)
{
  const SgScene *scene = self->scene;
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (self->stream);

  sg_json_begin_object (json, NULL);
  sg_json_add_string (json, "engine", scene->engine == SG_ENGINE_DOT ? "dot" : "layered");
  sg_json_add_coordinate (json, "width", scene->width);
  sg_json_add_coordinate (json, "height", scene->height);
  add_items (json, scene, "nodes", 1u << SG_ITEM_BODY | 1u << SG_ITEM_ROW);
  add_items (json, scene, "chips", 1u << SG_ITEM_CHIP);
  add_items (json, scene, "blocks", 1u << SG_ITEM_FRAME);
  if (scene->folding != NULL)
    add_open_scopes (json, scene);
  if (sg_overlays_list_notes (&self->style->overlays) != NULL)
    add_notes (json, scene->graph, sg_overlays_list_notes (&self->style->overlays));

  sg_json_add_array (json, "edges", scene->n_wires, add_wire, scene);
  sg_json_end (json);

  return TRUE;
}
