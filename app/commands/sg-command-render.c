#include "config.h"

#include "app/commands/sg-commands.h"

#include <glib/gi18n.h>

#include "layout/export/sg-export.h"
#include "layout/paint/sg-analysis-overlays.h"
#include "model/diff/sg-phases.h"
#include "model/diff/sg-sides.h"
#include "model/sg-number.h"
#include "util/sg-inputs.h"
#include "util/sg-json-writer.h"
#include "util/sg-memory.h"
#include "util/sg-text.h"

/* Fontconfig crashes if it is denied memory while it loads the fonts. */
#define FONT_ROOM ((gsize) 96 << 20)

typedef struct
{
  int graph;
  int against;
  char *color_by;
  char *rules;
  char *fold;
  char *output;
  char *engine;
  GStrv around;
  gboolean raw;
  gboolean blocks;
  gboolean control_flow;
  gboolean whole_edges;
  gboolean dark;
  gboolean is_toggled[32]; /* of each filter */
} Request;

static void
clear_request (Request *self)
{
  g_free (self->rules);
  g_free (self->fold);
  g_free (self->output);
  g_free (self->engine);
  g_strfreev (self->around);
  g_free (self->color_by);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static GStrv
parse_request (char **argv, Request *self)
{
  static const SgCliUsage usage = { N_ ("FILE [FILE2] -o OUT"), N_ ("Draw a graph into a file"), 1,
                                    2 };
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &self->graph, N_ ("The graph’s number, from 0"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_ ("A name that ends in .svg, .png, .pdf, .dot, .mmd or .json"), N_ ("OUT") },
    { "engine", 0, 0, G_OPTION_ARG_STRING, &self->engine, N_ ("The layout engine"),
      "auto|dot|layered" },
    { "raw", 0, 0, G_OPTION_ARG_NONE, &self->raw, N_ ("Turn every view filter off") },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME, &self->rules, N_ ("Apply the rules in this file"),
      N_ ("FILE") },
    { "fold", 0, 0, G_OPTION_ARG_STRING, &self->fold,
      N_ ("Draw scopes as boxes; also takes functions or regions"), "auto|methods|loops|scopes" },
    { "blocks", 0, 0, G_OPTION_ARG_NONE, &self->blocks, N_ ("Frame the basic blocks") },
    { "control-flow", 0, 0, G_OPTION_ARG_NONE, &self->control_flow,
      N_ ("Draw one box for each basic block") },
    { "around", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->around,
      N_ ("Draw only these nodes and their neighbours"), "ID,…" },
    { "whole-edges", 0, 0, G_OPTION_ARG_NONE, &self->whole_edges, N_ ("Never cut long edges") },
    { "against", 0, 0, G_OPTION_ARG_INT, &self->against,
      N_ ("Draw what changed on the way to this graph, of FILE2 if that is given"), "M" },
    { "color-by", 0, 0, G_OPTION_ARG_STRING, &self->color_by,
      N_ ("Colour by frequency, stamp or any property, and print the legend"), N_ ("KEY") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &self->dark, N_ ("Use dark colours") },
  };
  g_autoptr (GArray) all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  g_array_append_vals (all, options, G_N_ELEMENTS (options));
  for (guint i = 0; sg_filters[i].flag != 0; i++)
    {
      GOptionEntry option = { sg_filters[i].option, 0, 0, G_OPTION_ARG_NONE, &self->is_toggled[i],
                              sg_filters[i].help };

      g_array_append_val (all, option);
    }

  return sg_cli_parse (argv, &usage, (const GOptionEntry *) all->data);
}

static gboolean
parse_engine (const char *name, SgEngine *engine)
{
  static const char *const names[] = {
    [SG_ENGINE_AUTO] = "auto",
    [SG_ENGINE_DOT] = "dot",
    [SG_ENGINE_LAYERED] = "layered",
  };

  for (*engine = 0; *engine < G_N_ELEMENTS (names); (*engine)++)
    if (name == NULL || g_str_equal (name, names[*engine]))
      return TRUE;

  /* Translators: “auto”, “dot” and “layered” are typed as they are. */
  sg_cli_warn (_ ("There is no engine “%s”: choose auto, dot or layered"), name);
  return FALSE;
}

static gboolean
check_options (const Request *self, SgExportFormat format)
{
  SgFoldMode mode;

  if (self->fold != NULL && !sg_fold_mode_parse (self->fold, &mode))
    {
      /* Translators: the choices are typed as they are. */
      sg_cli_warn (
          _ ("Cannot fold by “%s”: choose auto, scopes, methods, functions, loops or regions"),
          self->fold);
      return FALSE;
    }

  if (self->against != SG_CLI_NOT_GIVEN && self->color_by != NULL)
    {
      sg_cli_warn (_ ("--color-by cannot go with --against, whose colours show what changed"));
      return FALSE;
    }

  if (self->blocks && self->control_flow)
    sg_cli_warn (_ ("--blocks has no effect with --control-flow"));
  if (self->fold != NULL && self->control_flow)
    sg_cli_warn (_ ("--fold has no effect with --control-flow"));
  if (self->dark && format == SG_EXPORT_JSON)
    sg_cli_warn (_ ("--dark has no effect on a .json file, which holds no colours"));

  return TRUE;
}

static GArray *
parse_focus (const char *list, const SgGraph *graph)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (int));
  g_auto (GStrv) words = g_strsplit (list[0] != '\0' ? list : " ", ",", -1);

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *word = sg_text_trim (words[i]);
      gint64 id;

      if (!sg_number_parse_integer (word, G_MININT, G_MAXINT, &id, NULL) ||
          sg_graph_find_node (graph, (int) id) == SG_NONE)
        {
          /* Translators: %s is what the user typed. */
          sg_cli_warn (_ ("The graph has no node with the id “%s”"), word);
          return NULL;
        }

      g_array_append_vals (ids, &(int){ (int) id }, 1);
    }

  return g_steal_pointer (&ids);
}

static SgFilters
choose_filters (const Request *self)
{
  SgFilters toggled = 0;

  for (guint i = 0; sg_filters[i].flag != 0; i++)
    toggled |= self->is_toggled[i] ? sg_filters[i].flag : 0;

  return self->raw ? toggled & ~SG_DEFAULT_FILTERS : toggled ^ SG_DEFAULT_FILTERS;
}

static void
print_legend (const SgColoring *coloring)
{
  g_autoptr (SgJsonWriter) json = sg_cli_wants_json () ? sg_json_writer_new (stdout) : NULL;

  if (json != NULL)
    sg_json_begin_array (json, NULL);

  for (guint i = 0; i < coloring->n_shades; i++)
    {
      const SgShade *shade = &coloring->shades[i];
      g_autofree char *color = g_strdup_printf ("#%06x", shade->rgb);

      if (json == NULL)
        {
          sg_cli_print ("%s %7u  %s", color, shade->n_nodes, shade->label);
          continue;
        }

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "color", color);
      sg_json_add_integer (json, "nodes", shade->n_nodes);
      sg_json_add_string (json, "label", shade->label);
      sg_json_end (json);
    }

  if (json != NULL)
    sg_json_end (json);
}

static SgOverlay *
color_nodes (SgGraph *graph, const char *key)
{
  g_autoptr (SgColoring) coloring = sg_coloring_new (graph, key);

  if (coloring->n_shades == 0)
    /* Translators: %s is what the user asked to colour nodes by. */
    sg_cli_warn (_ ("No node has the property “%s”"), key);

  print_legend (coloring);
  return sg_overlay_new_for_coloring (graph, coloring);
}

static gboolean
has_frames (const SgScene *scene)
{
  for (guint i = 0; i < scene->n_items; i++)
    if (scene->items[i].kind == SG_ITEM_FRAME)
      return TRUE;

  return FALSE;
}

/* The pass would go on without a rule whose query fails. */
static SgRules *
load_rules (const char *path, const SgGraph *graph, GError **error)
{
  g_autoptr (SgRules) rules = sg_rules_load (path, NULL, error);

  sg_inputs_add (path, NULL);
  if (rules != NULL && sg_rules_get_length (rules) == 0)
    sg_cli_warn (_ ("The file of rules holds none"));

  for (guint i = 0; i < sg_rules_get_length (rules); i++)
    {
      const SgRule *rule = sg_rules_get (rules, i);
      g_autoptr (GArray) nodes = NULL;

      if (rule->is_on && (nodes = sg_query_find (rule->query, graph, NULL, error)) == NULL)
        return NULL;
    }

  return g_steal_pointer (&rules);
}

static SgExitStatus
render (const Request *self, SgGraph *graph, SgOverlay *overlay, SgEngine engine)
{
  g_auto (SgViewOptions) options = {
    .filters = choose_filters (self),
    .blocks = self->control_flow ? SG_BLOCKS_LISTED
              : self->blocks     ? SG_BLOCKS_FRAMED
                                 : SG_BLOCKS_OFF,
    .engine = engine,
    .cut_long_edges = !self->whole_edges,
  };
  SgStyle style = sg_style_for_theme (self->dark ? SG_THEME_DARK : SG_THEME_LIGHT);
  g_autoptr (SgScene) scene = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *notice = NULL;
  gboolean is_written;

  if (self->around != NULL)
    {
      g_autofree char *list = g_strjoinv (",", self->around);

      options.focus = parse_focus (list, graph);
      if (options.focus == NULL)
        return SG_EXIT_BAD_INPUT;
    }

  if (self->rules != NULL && (options.rules = load_rules (self->rules, graph, &error)) == NULL)
    return sg_cli_fail (error);

  if (self->fold != NULL)
    sg_fold_mode_parse (self->fold, &options.fold.mode);

  if (!sg_memory_has_room (FONT_ROOM))
    {
      sg_cli_warn (_ ("There is not enough memory"));
      return SG_EXIT_BAD_INPUT;
    }

  scene = sg_scene_new (graph, &options, NULL, NULL, NULL, NULL, &error);
  if (scene == NULL)
    return sg_cli_fail (error);

  style.overlays = sg_scene_project (scene, &(SgOverlays){ { overlay }, overlay != NULL });
  is_written = sg_export (scene, &style, self->output, &notice, &error);
  sg_overlays_clear (&style.overlays);
  if (!is_written)
    return sg_cli_fail (error);

  if (notice != NULL)
    sg_cli_warn ("%s", notice);
  if (scene->folding != NULL && scene->folding->scopes->n_scopes == 1)
    sg_cli_warn (_ ("The graph has no such scopes, so nothing is folded"));
  if (options.blocks != SG_BLOCKS_OFF && !sg_block_modes_apply (graph))
    sg_cli_warn (_ ("--blocks and --control-flow have no effect on a graph of this kind"));
  else if (options.blocks != SG_BLOCKS_OFF && scene->folding != NULL)
    sg_cli_warn (_ ("--blocks has no effect on a folded graph"));
  else if (options.blocks != SG_BLOCKS_OFF && !has_frames (scene))
    sg_cli_warn (_ ("There are no basic blocks to draw, so the picture has only nodes"));

  return SG_EXIT_SUCCESS;
}

static SgExitStatus
render_graph (const Request *self, SgDocument *document, SgEngine engine)
{
  g_autoptr (SgGraph) graph = sg_cli_load_graph (document, self->graph);
  g_autoptr (SgOverlay) overlay = NULL;

  if (graph == NULL)
    return SG_EXIT_BAD_INPUT;

  if (self->color_by != NULL && !g_str_equal (self->color_by, "category"))
    overlay = color_nodes (graph, self->color_by);

  return sg_cli_finish (document, render (self, graph, overlay, engine));
}

static void
print_sides (const SgEntryRef phases[SG_N_SIDES])
{
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      g_autofree char *text = sg_sides_describe (phases, s);

      sg_cli_print ("%s %s", s == SG_OLD ? "---" : "+++", text);
    }
}

static SgExitStatus
render_diff (const Request *self, SgDocument *document, SgDocument *other, SgEngine engine)
{
  SgEntryRef phases[] = { { document, sg_cli_find_graph (document, self->graph) },
                          { other, sg_cli_find_graph (other, self->against) } };
  g_autoptr (SgDiffUnion) both = NULL;
  g_autoptr (SgOverlay) overlay = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDiff) diff = NULL;
  SgExitStatus status;

  if (phases[SG_OLD].entry == NULL || phases[SG_NEW].entry == NULL)
    return SG_EXIT_BAD_INPUT;

  diff = sg_phases_compare (phases, NULL, NULL, NULL, &error);
  if (diff == NULL)
    return sg_cli_fail (error);

  if (other != document && !sg_cli_wants_json ())
    print_sides (phases);

  both = sg_diff_union_new (diff);
  overlay = sg_overlay_new_for_diff (both);
  status = sg_cli_finish (document, render (self, both->graph, overlay, engine));
  return other != document ? sg_cli_finish (other, status) : status;
}

SgExitStatus
sg_command_render (char **argv)
{
  g_auto (Request) request = { .against = SG_CLI_NOT_GIVEN };
  g_auto (GStrv) operands = parse_request (argv, &request);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgDocument) other = NULL;
  g_autoptr (GError) error = NULL;
  SgExportFormat format;
  SgEngine engine;

  if (operands == NULL || !parse_engine (request.engine, &engine))
    return SG_EXIT_BAD_INPUT;

  if (request.output == NULL)
    {
      sg_cli_warn (_ ("Say where the picture goes, with -o"));
      return SG_EXIT_BAD_INPUT;
    }

  if (!sg_export_format_from_path (request.output, &format, &error))
    return sg_cli_fail (error);

  if (!check_options (&request, format))
    return SG_EXIT_BAD_INPUT;

  if (operands[1] != NULL && request.against == SG_CLI_NOT_GIVEN)
    {
      sg_cli_warn (_ ("Say which graph of the second file to compare with, with --against"));
      return SG_EXIT_BAD_INPUT;
    }

  document = sg_cli_open (operands[0]);
  if (document == NULL)
    return SG_EXIT_BAD_INPUT;

  if (request.against == SG_CLI_NOT_GIVEN)
    return render_graph (&request, document, engine);

  other = operands[1] != NULL ? sg_cli_open (operands[1]) : g_object_ref (document);
  return other != NULL ? render_diff (&request, document, other, engine) : SG_EXIT_BAD_INPUT;
}
