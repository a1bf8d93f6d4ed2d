#include "config.h"

#include "ui/window/sg-welcome.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "util/sg-paths.h"

#define N_RECIPES 3

static const struct
{
  const char *name;
  struct
  {
    const char *title;
    const char *flags;
  } recipes[N_RECIPES];
} producers[] = {
  { "Graal",
    {
        { N_ ("GraalVM for JDK 22 and Later: Follow the Folder “graal_dumps”"),
          "-Djdk.graal.Dump=:1 -Djdk.graal.PrintGraph=File" },
        { N_ ("GraalVM up to JDK 21: Listen"), "-Dgraal.Dump=:1 -Dgraal.PrintGraph=Network" },
        { N_ ("OpenJDK 11: Listen"),
          "-XX:+UnlockExperimentalVMOptions -XX:+UseJVMCICompiler -Dgraal.Dump=:1" },
    } },
  { "HotSpot C2",
    {
        { N_ ("A Debug Build of the JVM: Listen"), "-Xbatch -XX:PrintIdealGraphLevel=2" },
        { N_ ("One Method Only: Listen"),
          "-Xbatch -XX:CompileCommand=IGVPrintLevel,Class::method,3" },
        { N_ ("Into Files: Open Them"),
          "-Xbatch -XX:PrintIdealGraphLevel=2 -XX:PrintIdealGraphFile=graphs.xml" },
    } },
  { "V8",
    {
        { N_ ("Node.js: Follow the Current Folder"), "node --trace-turbo program.js" },
        { N_ ("One Function Only"), "node --trace-turbo --trace-turbo-filter=name program.js" },
        { N_ ("WebAssembly"), "node --trace-turbo --no-liftoff program.js" },
    } },
  { "GCC, LLVM, rustc",
    {
        { N_ ("GCC: A File for Each Pass"), "gcc -O2 -c -fdump-tree-all-graph program.c" },
        { N_ ("LLVM: A File for Each Function"),
          "opt -passes=dot-cfg -cfg-dot-filename-prefix=cfg -disable-output program.ll" },
        { N_ ("Nightly rustc"), "rustc -Zunpretty=mir-cfg program.rs > program.dot" },
    } },
};

struct _SgWelcome
{
  AdwBin parent_instance;

  GtkBox *buttons;
  AdwPreferencesGroup *recipes;
  GtkDropDown *producer_choice;
  AdwActionRow *rows[N_RECIPES];
};

G_DEFINE_FINAL_TYPE (SgWelcome, sg_welcome, ADW_TYPE_BIN)

static void
copy_flags_cb (AdwActionRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (row), "win.copy-text", "s",
                              adw_action_row_get_subtitle (row));
}

static void
show_recipes (SgWelcome *self)
{
  guint producer = gtk_drop_down_get_selected (self->producer_choice);

  for (guint i = 0; i < N_RECIPES && producer < G_N_ELEMENTS (producers); i++)
    g_object_set (self->rows[i], "title", _ (producers[producer].recipes[i].title), "subtitle",
                  producers[producer].recipes[i].flags, NULL);
}

static AdwActionRow *
add_row (SgWelcome *self)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, "use-markup", FALSE,
                                    "tooltip-text", _ ("Copy the Flags"), NULL);

  gtk_widget_add_css_class (GTK_WIDGET (row), "flags");
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "edit-copy-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  g_signal_connect (row, "activated", G_CALLBACK (copy_flags_cb), NULL);
  adw_preferences_group_add (self->recipes, GTK_WIDGET (row));
  return row;
}

static void
sg_welcome_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_WELCOME);
  G_OBJECT_CLASS (sg_welcome_parent_class)->dispose (object);
}

static void
sg_welcome_class_init (SgWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_welcome_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("window/sg-welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgWelcome, buttons);
  gtk_widget_class_bind_template_child (widget_class, SgWelcome, recipes);
  gtk_widget_class_bind_template_child (widget_class, SgWelcome, producer_choice);
  gtk_widget_class_bind_template_callback (widget_class, show_recipes);
}

static void
sg_welcome_init (SgWelcome *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < N_RECIPES; i++)
    self->rows[i] = add_row (self);
  for (guint i = 0; i < G_N_ELEMENTS (producers); i++)
    gtk_string_list_append (names, producers[i].name);
  gtk_drop_down_set_model (self->producer_choice, G_LIST_MODEL (names));
}

GtkBox *
sg_welcome_get_buttons (SgWelcome *self)
{
  return self->buttons;
}

char *
sg_welcome_find_sample (const char *name)
{
  g_autofree char *folder = sg_paths_find ("data/samples", SG_DATADIR "/seaglass/samples");

  return g_build_filename (folder, name, NULL);
}
