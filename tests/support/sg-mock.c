#include "config.h"

#include "tests/support/sg-mock.h"

#include <string.h>

#include "model/sg-graph-builder.h"
#include "model/sg-name-template.h"
#include "parser/bgv/sg-graal-dialect.h"

G_DECLARE_FINAL_TYPE (SgMockDocument, sg_mock_document, SG, MOCK_DOCUMENT, SgDocument)

struct _SgMockDocument
{
  SgDocument parent_instance;
};

G_DEFINE_FINAL_TYPE (SgMockDocument, sg_mock_document, SG_TYPE_DOCUMENT)

static int
read_integer (const char *text)
{
  return (int) g_ascii_strtoll (text, NULL, 10);
}

static SgValue
read_value (const char *text, SgArena *arena)
{
  char *end;
  double real = g_ascii_strtod (text, &end);

  if (end == text || *end != '\0')
    return (SgValue){ SG_VALUE_STRING, .string = sg_arena_strdup (arena, text) };
  if (strchr (text, '.') != NULL)
    return (SgValue){ SG_VALUE_DOUBLE, .real = real };
  return (SgValue){ SG_VALUE_INTEGER, .integer = g_ascii_strtoll (text, NULL, 10) };
}

/* “a.B.f:12” is line 12 of B.java. */
static SgSourcePosition *
read_frame (const char *text, SgArena *arena)
{
  g_auto (GStrv) parts = g_strsplit_set (text, ".:", -1);
  guint n_parts = g_strv_length (parts);
  const char *name = sg_arena_printf (arena, "%.*s", (int) strcspn (text, ":"), text);
  SgSymbol method = {
    { name, name, sg_arena_printf (arena, "%s.%s", parts[n_parts - 3], parts[n_parts - 2]) }
  };
  SgSourceLocation location = { sg_arena_printf (arena, "%s.java", parts[n_parts - 3]),
                                "Java",
                                read_integer (parts[n_parts - 1]),
                                -1,
                                -1,
                                TRUE };
  SgSourcePosition frame = { sg_arena_memdup (arena, &method, sizeof method), 0, 1,
                             sg_arena_memdup (arena, &location, sizeof location) };

  return sg_arena_memdup (arena, &frame, sizeof frame);
}

static void
add_node (SgGraphBuilder *builder, char **words, SgArena *arena)
{
  SgProperty *properties = sg_arena_new0 (arena, SgProperty, g_strv_length (words));
  g_autoptr (GString) name = g_string_new (NULL);
  SgNode node = {
    .id = read_integer (words[0]),
    .class_name = sg_arena_strdup (arena, words[1]),
    .properties.items = properties,
  };
  const SgSourcePosition **innermost = &node.position;

  sg_name_template_append_fallback (words[1], name);
  node.name = sg_arena_strdup (arena, name->str);

  for (char **word = words + 2; *word != NULL; word++)
    {
      int length = (int) strcspn (*word, "=<>");

      if (**word == '@')
        {
          SgSourcePosition *frame = read_frame (*word + 1, arena);

          *innermost = frame;
          innermost = &frame->caller;
        }
      else if ((*word)[length] == '=')
        {
          properties[node.properties.n_items++] = (SgProperty){
            sg_arena_printf (arena, "%.*s", length, *word),
            read_value (*word + length + 1, arena),
          };
        }
    }

  g_assert_cmpuint (sg_graph_builder_add_node (builder, &node), !=, SG_NONE);
}

static void
add_edges (SgGraphBuilder *builder, char **words, SgArena *arena)
{
  guint own = sg_graph_builder_find_node (builder, read_integer (words[0]));

  for (char **word = words + 2; *word != NULL; word++)
    {
      int length = (int) strcspn (*word, "=<>");
      gboolean is_successor = (*word)[length] == '>';
      SgEdge edge = { .from = own, .to = own, .kind = SG_EDGE_VALUE };

      if (!is_successor && (*word)[length] != '<')
        continue;

      *(is_successor ? &edge.to : &edge.from) =
          sg_graph_builder_find_node (builder, read_integer (*word + length + 1));
      edge.port = sg_arena_printf (arena, "%.*s", length, *word);
      if (is_successor)
        {
          edge.kind = SG_EDGE_CONTROL;
          edge.flags = SG_EDGE_IS_SUCCESSOR;
        }
      sg_graph_builder_add_edge (builder, &edge);
    }
}

static SgGraph *
read_graph (const char *title, const char *sketch)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_auto (GStrv) lines = g_strsplit (sketch, ";", -1);

  for (guint pass = 0; pass < 2; pass++)
    for (char **line = lines; *line != NULL && *g_strstrip (*line) != '\0'; line++)
      {
        g_auto (GStrv) words = g_strsplit (*line, " ", -1);

        (pass == 0 ? add_node : add_edges) (builder, words, arena);
      }

  return sg_graph_builder_finish (builder, &sg_graal_dialect, title, (SgProperties){ 0 });
}

SgGraph *
sg_mock_graph (const char *sketch)
{
  return read_graph ("Sketch", sketch);
}

static SgGraph *
sg_mock_document_load (SgDocument *document,
                       const SgEntry *entry,
                       GCancellable *cancellable,
                       GError **error)
{
  return read_graph (entry->title, entry->locator);
}

static void
sg_mock_document_class_init (SgMockDocumentClass *klass)
{
  SG_DOCUMENT_CLASS (klass)->load = sg_mock_document_load;
  SG_DOCUMENT_CLASS (klass)->title_dialect = &sg_graal_dialect;
}

static void
sg_mock_document_init (SgMockDocument *self)
{
}

SgDocument *
sg_mock_document (const char *first_title, ...)
{
  SgDocument *document = g_object_new (sg_mock_document_get_type (), "name", "sketch", NULL);
  const SgEntry *group = sg_document_add_group (document, NULL, "Compilation", "", 1);
  va_list args;

  va_start (args, first_title);
  for (const char *title = first_title; title != NULL; title = va_arg (args, const char *))
    {
      const char *sketch = va_arg (args, const char *);
      g_autoptr (SgGraph) graph = sg_mock_graph (sketch);

      sg_document_add_graph (document, group, title, graph->n_nodes, graph->n_edges, sketch,
                             strlen (sketch) + 1);
    }
  va_end (args);

  sg_document_set_state (document, SG_DOCUMENT_COMPLETE);
  return document;
}
