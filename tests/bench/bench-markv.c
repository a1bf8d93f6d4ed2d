#include "config.h"

#include <glib/gstdio.h>
#include <time.h>
#include <zstd.h>

#include "codec/markv/sg-markv-trainer.h"
#include "codec/sg-markv.h"
#include "parser/sg-open.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define ZSTD_LEVEL 19
#define HELD_OUT_EVERY 5

/* Files that are each compressed alone, by both codecs. */
typedef struct
{
  const SgMarkvModel *model;
  GPtrArray *modules;
  GPtrArray *markv;
  GPtrArray *zstd;
} Set;

static GPtrArray *
new_files (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
}

static Set
new_set (const SgMarkvModel *model)
{
  return (Set){ model, new_files (), new_files (), new_files () };
}

static void
clear_set (Set *self)
{
  g_ptr_array_unref (self->modules);
  g_ptr_array_unref (self->markv);
  g_ptr_array_unref (self->zstd);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Set, clear_set)

/* The shortest of several runs in seconds of processor time, which other programs disturb least. */
static double
time_processor (guint n_runs, void (*work) (gpointer set), Set *set)
{
  double shortest = G_MAXDOUBLE;

  for (guint i = 0; i < n_runs; i++)
    {
      clock_t start = clock ();
      double seconds;

      work (set);
      seconds = (double) (clock () - start) / CLOCKS_PER_SEC;
      shortest = MIN (shortest, seconds);
    }

  return shortest;
}

static double
count_bytes (const GPtrArray *files)
{
  double size = 0;

  for (guint i = 0; i < files->len; i++)
    size += g_bytes_get_size (files->pdata[i]);

  return size;
}

static void
encode_markv (gpointer data)
{
  Set *self = data;

  g_ptr_array_set_size (self->markv, 0);
  for (guint i = 0; i < self->modules->len; i++)
    g_ptr_array_add (self->markv,
                     sg_markv_encode (self->modules->pdata[i], NULL, self->model, NULL, NULL));
}

static void
decode_markv (gpointer data)
{
  Set *self = data;

  for (guint i = 0; i < self->markv->len; i++)
    {
      g_autoptr (GBytes) spirv =
          sg_markv_decode (self->markv->pdata[i], NULL, self->model, NULL, NULL);

      g_assert_true (spirv != NULL && g_bytes_equal (spirv, self->modules->pdata[i]));
    }
}

static void
encode_zstd (gpointer data)
{
  Set *self = data;
  ZSTD_CCtx *context = ZSTD_createCCtx ();

  g_ptr_array_set_size (self->zstd, 0);
  for (guint i = 0; i < self->modules->len; i++)
    {
      gsize size;
      gconstpointer module = g_bytes_get_data (self->modules->pdata[i], &size);
      gpointer packed = g_malloc (ZSTD_compressBound (size));

      size =
          ZSTD_compressCCtx (context, packed, ZSTD_compressBound (size), module, size, ZSTD_LEVEL);
      g_ptr_array_add (self->zstd, g_bytes_new_take (packed, size));
    }

  ZSTD_freeCCtx (context);
}

static void
decode_zstd (gpointer data)
{
  Set *self = data;
  ZSTD_DCtx *context = ZSTD_createDCtx ();

  for (guint i = 0; i < self->zstd->len; i++)
    {
      gsize size = g_bytes_get_size (self->modules->pdata[i]);
      g_autofree char *module = g_malloc (size);
      GBytes *packed = self->zstd->pdata[i];

      g_assert_cmpuint (ZSTD_decompressDCtx (context, module, size, g_bytes_get_data (packed, NULL),
                                             g_bytes_get_size (packed)),
                        ==, size);
    }

  ZSTD_freeDCtx (context);
}

static GBytes *
read_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  GBytes *contents = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return contents;
}

/* Runs a tool that takes an option, an input and -o. Returns its output, or NULL if it fails. */
static GBytes *
run_tool (const char *tool, const char *options, GBytes *input)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *in = g_build_filename (folder, "in.frag", NULL);
  g_autofree char *out = g_build_filename (folder, "out.spv", NULL);
  g_autofree char *command = g_strdup_printf ("%s %s in.frag -o out.spv", tool, options);
  g_auto (GStrv) argv = g_strsplit (command, " ", 0);
  g_autoptr (GError) error = NULL;
  GBytes *output;
  int status;

  g_file_set_contents (in, g_bytes_get_data (input, NULL), g_bytes_get_size (input), NULL);
  g_spawn_sync (folder, argv, NULL,
                G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                NULL, NULL, NULL, &status, &error);
  g_assert_no_error (error);

  output = status == 0 ? read_file (out) : NULL;
  g_remove (in);
  g_remove (out);
  g_rmdir (folder);
  return output;
}

static void
add_compiled (Set *set, GBytes *source, const char *options)
{
  GBytes *module = run_tool ("glslangValidator", options, source);

  g_assert_nonnull (module);
  g_ptr_array_add (set->modules, module);
}

static void
add_optimised (Set *set, const Set *plain)
{
  for (guint i = 0; i < plain->modules->len; i++)
    {
      GBytes *module = run_tool ("spirv-opt", "-O", plain->modules->pdata[i]);

      if (module != NULL)
        g_ptr_array_add (set->modules, module);
    }
}

/* Many functions of a few shapes, with other constants each, as a material editor makes them. */
static GBytes *
generate_source (guint n_functions)
{
  static const char *const calls[] = { "sin", "abs", "fract", "normalize" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GString *text = g_string_new ("#version 450\n"
                                "layout(location = 0) out vec4 color;\n"
                                "layout(binding = 0) uniform Data { mat4 turn; vec4 tints[64]; };\n"
                                "layout(binding = 1) uniform sampler2D image;\n");

  for (guint i = 0; i < n_functions; i++)
    g_string_append_printf (text,
                            "vec4 layer%u(vec4 below) {\n"
                            "  vec4 mixed = %s(turn * below) * 0.%04d + tints[%d];\n"
                            "  if (mixed.a > 0.%02d) mixed += textureLod(image, mixed.xy, %u.0);\n"
                            "  return mixed;\n"
                            "}\n",
                            i, calls[g_rand_int_range (random, 0, G_N_ELEMENTS (calls))],
                            g_rand_int_range (random, 0, 10000), g_rand_int_range (random, 0, 64),
                            g_rand_int_range (random, 0, 100), i % 4);

  g_string_append (text, "void main() {\n  vec4 sum = gl_FragCoord;\n");
  for (guint i = 0; i < n_functions; i++)
    g_string_append_printf (text, "  sum += layer%u(sum);\n", i);

  return g_string_free_to_bytes (g_string_append (text, "  color = sum;\n}\n"));
}

static void
compare_with_zstd (const char *name, Set *set)
{
  g_autofree char *size = g_strdup_printf ("Size, %s / zstd -19", name);
  g_autofree char *time = g_strdup_printf ("Encoding, %s / zstd -19", name);
  double markv_time = time_processor (3, encode_markv, set);
  double zstd_time = time_processor (3, encode_zstd, set);

  decode_markv (set);
  sg_bench_at_most (size, count_bytes (set->markv), count_bytes (set->zstd), "bytes", 0.8);
  sg_bench_at_most (time, markv_time, zstd_time, "s", 1);
}

/* Sorts the corpus into two sets, and returns a model trained on the first. A folder's name decides
 * in all languages alike. */
static SgMarkvModel *
split_corpus (Set *all, Set *held_out)
{
  g_autofree char *corpus = sg_bench_need_corpus ("spirv");
  g_autoptr (GPtrArray) paths = sg_open_list_folder (corpus, NULL, NULL);
  g_autoptr (GPtrArray) examples = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SgMarkvTrainer) trainer = sg_markv_trainer_new ();
  g_autoptr (GBytes) contents = NULL;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (paths->pdata[i]);
      g_autofree char *example = g_path_get_basename (folder);
      GBytes *module = read_file (paths->pdata[i]);
      guint family;

      if (!g_ptr_array_find_with_equal_func (examples, example, g_str_equal, &family))
        {
          family = examples->len;
          g_ptr_array_add (examples, g_steal_pointer (&example));
        }

      g_ptr_array_add (all->modules, module);
      if (family % HELD_OUT_EVERY == 0)
        g_ptr_array_add (held_out->modules, g_bytes_ref (module));
      else
        g_assert_true (sg_markv_trainer_add (trainer, module, family, NULL));
    }

  contents = sg_markv_trainer_finish (trainer);
  return sg_markv_model_new (contents, NULL);
}

static void
bench_corpus (void)
{
  g_auto (Set) all = new_set (sg_markv_model_get_builtin ());
  g_auto (Set) held_out = new_set (NULL);
  g_autoptr (SgMarkvModel) model = split_corpus (&all, &held_out);
  g_auto (Set) optimised = new_set (model);
  double megabytes = count_bytes (all.modules) / 1e6;

  held_out.model = model;
  encode_markv (&held_out);
  decode_markv (&held_out);
  sg_bench_at_most ("Size, folders kept out of training / raw", count_bytes (held_out.markv),
                    count_bytes (held_out.modules), "bytes", 0.17);

  add_optimised (&optimised, &held_out);
  compare_with_zstd ("the same after spirv-opt", &optimised);

  compare_with_zstd ("the corpus, built-in model", &all);
  sg_bench_at_least ("Decoding the corpus / 50 MB/s",
                     megabytes / time_processor (20, decode_markv, &all), 50, "MB/s", 1);
  sg_bench_note ("Decoding the corpus with zstd",
                 megabytes / time_processor (20, decode_zstd, &all), "MB/s");
}

/* None of these sources had a part in the built-in model. */
static void
bench_unlike (void)
{
  const SgMarkvModel *model = sg_markv_model_get_builtin ();
  g_autofree char *sample_path = sg_test_source_path ("data/samples/shader.frag");
  g_autoptr (GBytes) sample = read_file (sample_path);
  g_autoptr (GBytes) small_source = generate_source (150);
  g_autoptr (GBytes) big_source = generate_source (1500);
  g_auto (Set) small = new_set (model);
  g_auto (Set) big = new_set (model);
  g_auto (Set) optimised = new_set (model);
  g_auto (Set) sample_with_source = new_set (model);
  g_auto (Set) big_with_source = new_set (model);

  add_compiled (&small, small_source, "-V");
  add_compiled (&big, big_source, "-V");
  add_compiled (&sample_with_source, sample, "-V -g");
  add_compiled (&big_with_source, big_source, "-V -g");
  add_optimised (&optimised, &small);

  compare_with_zstd ("big and repetitive", &big);
  compare_with_zstd ("repetitive after spirv-opt", &optimised);
  compare_with_zstd ("the sample with its source", &sample_with_source);
  compare_with_zstd ("big with its source", &big_with_source);

  encode_markv (&small);
  sg_bench_at_most ("Decoding ten times the size / the size, per byte",
                    time_processor (20, decode_markv, &big) / count_bytes (big.modules) * 1e9,
                    time_processor (200, decode_markv, &small) / count_bytes (small.modules) * 1e9,
                    "ns", 1.5);
}

int
main (void)
{
  bench_unlike ();
  bench_corpus ();
  return sg_bench_finish ();
}
