#include "config.h"

#include "tests/support/sg-altered-sample.h"

#include "tests/support/sg-test.h"

static GBytes *
unpack_sample (void)
{
  g_autofree char *path = sg_test_source_path (SG_SAMPLE);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) packed = g_file_read (file, NULL, NULL);
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) input =
      g_converter_input_stream_new (G_INPUT_STREAM (packed), G_CONVERTER (gzip));
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();

  g_assert_cmpint (
      g_output_stream_splice (output, input, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, NULL), >,
      0);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (output));
}

static guint8 *
find (guint8 *from, const guint8 *end, gconstpointer wanted, gsize size)
{
  guint8 *found = memmem (from, end - from, wanted, size);

  g_assert_nonnull (found);
  return found;
}

/* A pooled string is defined as its slot, its kind, its length and its text. */
static const guint8 *
find_slot (guint8 *dump, const guint8 *end, const char *text)
{
  return find (dump, end, text, strlen (text)) - 7;
}

char *
sg_altered_sample_write (void)
{
  gsize size = 0;
  g_autofree guint8 *dump = g_bytes_unref_to_data (unpack_sample (), &size);
  const guint8 *three = find_slot (dump, dump + size, "long[3|0x3]");
  const guint8 *one = find_slot (dump, dump + size, "long[1|0x1]");
  guint8 *found = dump;

  /* The first graph defines the string, after a key. Each later one has that key and the slot. */
  const guint8 property[] = { three[-5], three[-4], three[-3], 0x00, 0x01, three[0], three[1] };

  for (guint i = 0; i < SG_ALTERED_GRAPH; i++)
    found = find (found + 1, dump + size, property, sizeof property);

  memcpy (found + 5, one, 2);
  return sg_test_write_scratch ("altered.bgv", dump, size);
}

char *
sg_altered_sample_write_caller (void)
{
  gsize size = 0;
  g_autofree guint8 *dump = g_bytes_unref_to_data (unpack_sample (), &size);

  *find (dump, dump + size, "steps(long)", strlen ("steps(long)")) = 'S';
  return sg_test_write_scratch ("caller.bgv", dump, size);
}
