#include "config.h"

#include "parser/sg-foreign.h"

#include <glib/gi18n.h>
#include <string.h>

#include "parser/bgv/sg-bgv-format.h"
#include "parser/sg-format.h"
#include "util/sg-error.h"

#define LFS_MAGIC "version https://git-lfs"
#define MAGIC(bytes) bytes, sizeof (bytes) - 1

/* Translators: in this message and those like it, %s is the name of a file or connection. */
#define HTTP_REQUEST N_ ("“%s” is an HTTP request, not a graph dump")
#define UTF_16 N_ ("“%s” is text in UTF-16. Save it as UTF-8.")

static const char spirv_assembly[] =
    N_ ("“%s” is SPIR-V assembly. Make a module of it with “spirv-as”, from SPIRV-Tools.");

static const struct
{
  const char *magic;
  gsize length;
  const char *message;
} known[] = {
  { MAGIC (LFS_MAGIC), N_ ("“%s” is a Git LFS pointer. Fetch the real file with “git lfs pull”.") },
  { MAGIC ("begin_compilation"), N_ ("“%s” is Graal’s .cfg text. Open the .bgv file beside it.") },
  { MAGIC ("; SPIR-V"), spirv_assembly },
  { MAGIC ("OpCapability"), spirv_assembly },
  { MAGIC ("<"), N_ ("“%s” is XML or HTML, but not a graph dump") },
  { MAGIC ("\xff\xfe"), UTF_16 },
  { MAGIC ("\xfe\xff"), UTF_16 },
  { MAGIC ("GET "), HTTP_REQUEST },
  { MAGIC ("HEAD "), HTTP_REQUEST },
  { MAGIC ("OPTIONS "), HTTP_REQUEST },
  { MAGIC ("POST "), HTTP_REQUEST },
  { MAGIC ("PUT "), HTTP_REQUEST },
  { MAGIC ("PK\3\4"), N_ ("“%s” is a ZIP archive. Unpack it first.") },
  { MAGIC ("\x28\xb5\x2f\xfd"), N_ ("“%s” is compressed with Zstandard. Unpack it first.") },
  { MAGIC ("\xfd\x37zXZ"), N_ ("“%s” is compressed with xz. Unpack it first.") },
  { MAGIC ("BZh"), N_ ("“%s” is compressed with bzip2. Unpack it first.") },
  { MAGIC ("\x1f\x8b"), N_ ("“%s” holds gzip data where a dump should be. Unpack it first.") },
  { MAGIC ("\x89PNG"), N_ ("“%s” is a PNG image, not a graph dump") },
  { MAGIC ("%PDF"), N_ ("“%s” is a PDF document, not a graph dump") },
  { MAGIC ("\177ELF"), N_ ("“%s” is a program or library, not a graph dump") },
  { MAGIC ("\xca\xfe\xba\xbe"), N_ ("“%s” is a Java class file, not a graph dump") },
  { MAGIC ("\x93NUMPY"), N_ ("“%s” is a NumPy array, not a graph") },
  { MAGIC ("\0\0\0\0\1"),
    N_ ("“%s” is a Graal dump in a headerless dialect of 2013 to 2016, which Seaglass cannot read") },
};

static const char *
find_message (const char *name, const guint8 *head, gsize size)
{
  if (size == 0)
    return N_ ("“%s” is empty");

  if (size >= 3 && memcmp (head, "\xef\xbb\xbf", 3) == 0)
    head += 3, size -= 3;
  while (size > 0 && g_ascii_isspace (*head))
    head++, size--;

  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    if (size >= known[i].length && memcmp (head, known[i].magic, known[i].length) == 0)
      return known[i].message;

  return g_str_has_suffix (name, ".spvasm") && memchr (head, '\0', size) == NULL ? spirv_assembly
                                                                                 : NULL;
}

GError *
sg_foreign_explain (const char *name, const guint8 *head, gsize size)
{
  const char *message = find_message (name, head, size);
  g_autofree char *formats = sg_format_join_names ();

  if (size >= SG_BGV_HEADER_SIZE && memcmp (head, SG_BGV_MAGIC, strlen (SG_BGV_MAGIC)) == 0)
    return g_error_new (
        SG_ERROR, SG_ERROR_UNSUPPORTED,
        /* Translators: a file name, a version number in two parts, and the newest version known. */
        _ ("“%s” is in BGV version %u.%u, and Seaglass reads 1.0 to %u.0"), name, head[4], head[5],
        SG_BGV_NEWEST_MAJOR);

  if (message != NULL)
    return g_error_new (SG_ERROR, SG_ERROR_FORMAT, _ (message), name);

  return g_error_new (SG_ERROR, SG_ERROR_FORMAT,
                      /* Translators: a file name, then a list of formats. */
                      _ ("“%s” is not in a format that Seaglass reads: %s"), name, formats);
}

gboolean
sg_foreign_is_spirv_assembly (const char *name, const guint8 *head, gsize size)
{
  return find_message (name, head, size) == spirv_assembly;
}

gboolean
sg_foreign_is_lfs_pointer (const guint8 *head, gsize size)
{
  return size >= strlen (LFS_MAGIC) && memcmp (head, LFS_MAGIC, strlen (LFS_MAGIC)) == 0;
}
