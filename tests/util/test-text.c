#include "config.h"

#include <float.h>
#include <math.h>

#include "model/sg-number.h"
#include "tests/support/sg-test.h"
#include "util/sg-text.h"

static void
test_java_numbers (void)
{
  static const struct
  {
    double number;
    const char *text;
  } cases[] = {
    { 0.0, "0.0" },
    { -0.0, "-0.0" },
    { 1.0, "1.0" },
    { 100.0, "100.0" },
    { 0.001, "0.001" },
    { 0.0001, "1.0E-4" },
    { 9999999.0, "9999999.0" },
    { 1e7, "1.0E7" },
    { -12.5, "-12.5" },
    { 0.1 + 0.2, "0.30000000000000004" },
    { DBL_MAX, "1.7976931348623157E308" },
    { 4.9e-324, "4.9E-324" },
    { NAN, "NaN" },
    { -INFINITY, "-Infinity" },
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      sg_text_append_double (g_string_truncate (text, 0), cases[i].number);
      g_assert_cmpstr (text->str, ==, cases[i].text);
    }

  sg_text_append_float (g_string_truncate (text, 0), 0.1f);
  g_assert_cmpstr (text->str, ==, "0.1");
}

static void
test_numbers_read_back (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 2000; i++)
    {
      double number = ldexp (g_rand_double_range (rand, -1, 1), g_rand_int_range (rand, -40, 40));

      sg_text_append_double (g_string_truncate (text, 0), number);
      g_assert_cmpfloat (g_ascii_strtod (text->str, NULL), ==, number);
      sg_text_append_coordinate (g_string_truncate (text, 0), number);
      g_assert_cmpfloat_with_epsilon (g_ascii_strtod (text->str, NULL), number, 0.0052);
    }
}

static void
test_hostile_text (void)
{
  g_autoptr (GString) valid = g_string_new (NULL);
  g_autofree char *line = sg_text_to_line ("a\n\033[2J\xc2\x9b\xff", 0);
  g_autofree char *cut = sg_text_to_line ("äöüß", 3);
  g_autofree char *trimmed = sg_text_trim ("\xef\xbb\xbf\xc2\xa0 1, 2\r\n");

  sg_text_append_valid (valid, "a\0b\xffz", 5);
  g_assert_cmpstr (valid->str, ==, "a␀b�z");
  g_assert_cmpstr (line, ==, "a␊␛[2J��");
  g_assert_cmpstr (cut, ==, "äöü…");
  g_assert_cmpstr (trimmed, ==, "1, 2");
}

static void
test_typed_numbers (void)
{
  static const char *const cases[][2] = {
    { "1_000", "1000" },
    { "0x10", "16" },
    { "-0X1_f", "-31" },
    { "0b101", "5" },
    { "010", "10" },
    { "\u00a0+5L\r\n", "5" },
    { "\u22123", "-3" },
    { ".5", "0.5" },
    { "1_0.2_5e1", "102.5" },
    { "2f", "2.0" },
    { "0x1p-1", "0.5" },
    { "-inf", "-Infinity" },
    { "NaN", "NaN" },
    { "-9223372036854775808", "-9223372036854775808" },
    { "9223372036854775808", "9.223372036854776E18" },
  };
  static const char *const refused[] = { "",   "-",   "--1", "- 1",  "_1", "1_",
                                         "0x", "1,5", "1 0", "1.5L", "f" };
  g_autoptr (GError) error = NULL;
  gint64 integer = 0;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SgValue value = sg_number_parse_value (cases[i][0]);
      g_autofree char *text = sg_value_to_text (&value);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_cmpint (sg_number_parse_value (refused[i]).kind, ==, SG_VALUE_NULL);

  g_assert_false (sg_number_parse_integer ("0x100", 0, 255, &integer, &error));
  g_assert_cmpstr (error->message, ==, "“0x100” is not between 0 and 255");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/text/java-numbers", test_java_numbers);
  g_test_add_func ("/text/numbers-read-back", test_numbers_read_back);
  g_test_add_func ("/text/typed-numbers", test_typed_numbers);
  g_test_add_func ("/text/hostile", test_hostile_text);
  return g_test_run ();
}
