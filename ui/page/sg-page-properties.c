#include "config.h"

#include "ui/page/sg-page-private.h"

#include <glib/gi18n.h>

#include "ui/common/sg-settings.h"
#include "ui/page/sg-node-keys.h"
#include "util/sg-text.h"

#define MAX_TITLE_CHARS 200

enum
{
  PROP_WORKSPACE = 1,
  PROP_TITLE,
  PROP_SUBTITLE,
  PROP_HAS_ENTRY,
  PROP_PUSHED,
  PROP_GRAPH_TITLE,
  PROP_RULES,
  PROP_ASLEEP,
  PROP_BLOCKS, /* the first view option */
  PROP_PRESENTATION,
  PROP_ENGINE,
  PROP_CUT_LONG_EDGES,
  PROP_FILTERS, /* the first of one for each row of sg_filters */
};

GType sg_block_mode_get_type (void);
GType sg_engine_get_type (void);
GType sg_presentation_get_type (void);

G_DEFINE_ENUM_TYPE (SgBlockMode,
                    sg_block_mode,
                    G_DEFINE_ENUM_VALUE (SG_BLOCKS_OFF, "off"),
                    G_DEFINE_ENUM_VALUE (SG_BLOCKS_FRAMED, "framed"),
                    G_DEFINE_ENUM_VALUE (SG_BLOCKS_LISTED, "listed"))

G_DEFINE_ENUM_TYPE (SgEngine,
                    sg_engine,
                    G_DEFINE_ENUM_VALUE (SG_ENGINE_AUTO, "auto"),
                    G_DEFINE_ENUM_VALUE (SG_ENGINE_DOT, "dot"),
                    G_DEFINE_ENUM_VALUE (SG_ENGINE_LAYERED, "layered"))

G_DEFINE_ENUM_TYPE (SgPresentation,
                    sg_presentation,
                    G_DEFINE_ENUM_VALUE (SG_PRESENT_DRAWING, "drawing"),
                    G_DEFINE_ENUM_VALUE (SG_PRESENT_LISTING, "listing"),
                    G_DEFINE_ENUM_VALUE (SG_PRESENT_BOTH, "both"))

static GPtrArray *option_names;

static const char *
get_title (SgPage *self)
{
  const SgEntry *compilation;

  if (self->entry == NULL)
    return _ ("Seaglass");

  compilation = sg_entry_get_compilation (self->entry);
  return compilation != NULL ? compilation->title : sg_document_get_name (self->document);
}

static void
set_line (GValue *value, const char *text)
{
  g_value_take_string (value, sg_text_to_line (text, MAX_TITLE_CHARS));
}

static void
sg_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  SgPage *self = SG_PAGE (object);

  switch (id)
    {
    case PROP_WORKSPACE:
      g_value_set_object (value, self->workspace);
      break;
    case PROP_TITLE:
      set_line (value, get_title (self));
      break;
    case PROP_SUBTITLE:
      set_line (value, self->entry != NULL ? self->entry->title : "");
      break;
    case PROP_HAS_ENTRY:
      g_value_set_boolean (value, self->entry != NULL);
      break;
    case PROP_PUSHED:
      g_value_set_boolean (value, self->pushed->len > 0);
      break;
    case PROP_GRAPH_TITLE:
      set_line (value, sg_page_get_graph (self) != NULL ? sg_page_get_graph (self)->title : "");
      break;
    case PROP_RULES:
      g_value_take_string (value, sg_rules_to_text (self->options.rules));
      break;
    case PROP_ASLEEP:
      g_value_set_boolean (value, self->is_asleep);
      break;
    case PROP_BLOCKS:
      g_value_set_enum (value, self->options.blocks);
      break;
    case PROP_PRESENTATION:
      g_value_set_enum (value, self->presentation);
      break;
    case PROP_ENGINE:
      g_value_set_enum (value, self->options.engine);
      break;
    case PROP_CUT_LONG_EDGES:
      g_value_set_boolean (value, self->options.cut_long_edges);
      break;
    default:
      g_value_set_boolean (value,
                           (self->options.filters & sg_filters[id - PROP_FILTERS].flag) != 0);
    }
}

void
sg_page_set_rules (SgPage *self, SgRules *rules)
{
  g_return_if_fail (SG_IS_PAGE (self));

  if (sg_rules_equal (self->options.rules, rules))
    return;

  sg_rules_unref (self->options.rules);
  self->options.rules = sg_rules_ref (rules);
  g_object_notify (G_OBJECT (self), "rules");
  sg_page_emit (self, SG_PAGE_OPTIONS_CHANGED);
}

static void
read_rules (SgPage *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgRules) rules = sg_rules_from_text (text ?: "", -1, _ ("Saved rules"), &error);

  if (rules != NULL)
    sg_page_set_rules (self, rules);
  else
    sg_page_report (self, error);
}

static void
sg_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SgPage *self = SG_PAGE (object);
  SgViewOptions before = self->options;

  switch (id)
    {
    case PROP_WORKSPACE:
      self->workspace = g_value_dup_object (value);
      break;
    case PROP_RULES:
      read_rules (self, g_value_get_string (value));
      return;
    case PROP_BLOCKS:
      self->options.blocks = g_value_get_enum (value);
      break;
    case PROP_PRESENTATION:
      self->presentation = g_value_get_enum (value);
      g_object_notify_by_pspec (object, spec);
      break;
    case PROP_ENGINE:
      self->options.engine = g_value_get_enum (value);
      break;
    case PROP_CUT_LONG_EDGES:
      self->options.cut_long_edges = g_value_get_boolean (value);
      break;
    default:
      self->options.filters &= ~sg_filters[id - PROP_FILTERS].flag;
      if (g_value_get_boolean (value))
        self->options.filters |= sg_filters[id - PROP_FILTERS].flag;
    }

  if (!sg_view_options_equal (&before, &self->options))
    {
      g_object_notify_by_pspec (object, spec);
      sg_page_emit (self, SG_PAGE_OPTIONS_CHANGED);
    }
}

static void
install (GObjectClass *object_class, guint id, GParamSpec *spec)
{
  g_object_class_install_property (object_class, id, spec);
  if (id >= PROP_BLOCKS)
    g_ptr_array_add (option_names, (char *) spec->name);
}

void
sg_page_class_init_properties (GObjectClass *klass)
{
  const GParamFlags shown = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags option = shown | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  klass->get_property = sg_page_get_property;
  klass->set_property = sg_page_set_property;
  option_names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  install (klass, PROP_WORKSPACE,
           g_param_spec_object ("workspace", NULL, NULL, SG_TYPE_WORKSPACE,
                                option | G_PARAM_CONSTRUCT_ONLY));
  install (klass, PROP_TITLE, g_param_spec_string ("title", NULL, NULL, "", shown));
  install (klass, PROP_SUBTITLE, g_param_spec_string ("subtitle", NULL, NULL, "", shown));
  install (klass, PROP_HAS_ENTRY, g_param_spec_boolean ("has-entry", NULL, NULL, FALSE, shown));
  install (klass, PROP_PUSHED, g_param_spec_boolean ("pushed", NULL, NULL, FALSE, shown));
  install (klass, PROP_GRAPH_TITLE, g_param_spec_string ("graph-title", NULL, NULL, "", shown));
  install (klass, PROP_RULES, g_param_spec_string ("rules", NULL, NULL, "", option));
  install (klass, PROP_ASLEEP, g_param_spec_boolean ("asleep", NULL, NULL, FALSE, shown));
  install (klass, PROP_BLOCKS,
           g_param_spec_enum ("blocks", NULL, NULL, sg_block_mode_get_type (), 0, option));
  install (klass, PROP_PRESENTATION,
           g_param_spec_enum ("presentation", NULL, NULL, sg_presentation_get_type (), 0, option));
  install (klass, PROP_ENGINE,
           g_param_spec_enum ("engine", NULL, NULL, sg_engine_get_type (), 0, option));
  install (klass, PROP_CUT_LONG_EDGES,
           g_param_spec_boolean ("cut-long-edges", NULL, NULL, FALSE, option));
  for (guint i = 0; sg_filters[i].flag != 0; i++)
    install (klass, PROP_FILTERS + i,
             g_param_spec_boolean (sg_filters[i].key, NULL, NULL, FALSE, option));
}

void
sg_page_bind_settings (SgPage *self)
{
  g_settings_bind (sg_settings_get (), "rules", self, "rules", G_SETTINGS_BIND_DEFAULT);
  for (const char *const *name = sg_page_list_options (self); *name != NULL; name++)
    g_settings_bind (sg_settings_get (), *name, self, *name,
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET);
}

const char *const *
sg_page_list_options (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return (const char *const *) option_names->pdata;
}

SgPage *
sg_page_new_like (SgPage *other)
{
  SgPage *self = sg_page_new (sg_page_get_workspace (other));

  if (other->is_guest)
    {
      sg_page_become_guest (self);
      sg_page_set_rules (self, other->options.rules);
    }

  for (const char *const *name = sg_page_list_options (self); *name != NULL; name++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (other), *name, &value);
      g_object_set_property (G_OBJECT (self), *name, &value);
    }

  return self;
}

const SgViewOptions *
sg_page_get_options (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return &self->options;
}

SgPresentation
sg_page_get_presentation (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), SG_PRESENT_DRAWING);

  return self->presentation;
}

void
sg_page_resolve_folds (SgPage *self)
{
  GPtrArray **groups = &self->options.fold.groups;

  if (self->fold_keys == NULL)
    return;

  g_clear_pointer (groups, g_ptr_array_unref);
  *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < self->fold_keys->len; i++)
    g_ptr_array_add (*groups,
                     sg_node_keys_resolve (self->fold_keys->pdata[i], sg_page_get_graph (self)));
}

/* A selection that was folded before keeps its keys, and so the nodes that this phase lacks. */
static void
make_fold_keys (SgPage *self, GPtrArray *before)
{
  const GPtrArray *groups = self->options.fold.groups;
  g_autoptr (GPtrArray) old = self->fold_keys;

  self->fold_keys = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; groups != NULL && i < groups->len; i++)
    {
      guint index;

      if (before != NULL && g_ptr_array_find (before, groups->pdata[i], &index))
        g_ptr_array_add (self->fold_keys, g_array_ref (old->pdata[index]));
      else
        g_ptr_array_add (self->fold_keys, sg_node_keys_join (NULL, groups->pdata[i]));
    }

  sg_page_resolve_folds (self);
}

void
sg_page_set_fold_state (SgPage *self, const SgFoldState *state)
{
  g_auto (SgFoldState) before = { 0 };

  g_return_if_fail (SG_IS_PAGE (self));

  before = self->options.fold;
  self->options.fold = sg_fold_state_copy (state);
  if (state->groups != before.groups)
    make_fold_keys (self, before.groups);
  if (!sg_fold_state_equal (&before, &self->options.fold))
    sg_page_emit (self, SG_PAGE_OPTIONS_CHANGED);
}
