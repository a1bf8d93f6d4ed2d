#include "config.h"

#include <string.h>

#include "tests/support/sg-test.h"

/* Protobuf fields by number: 1=5 is an integer, 1'ab text, 1#00ff bytes and 1{ … } a message. A
 * word such as <a|b> is a choice: "<" between two meanings, "(" between two spellings of one. */
#define FLOAT_PAIR "2{ 1{ 1=1 2{ 1{ 1=2 } } } }"

static const char model[] =
    "1=10 (2'one|2'other) 8{ <2=13|2=12> } 8{ 1'own <2=1|2=2> } "
    "7{ (2'g|2'h) "
    "  1{ <1'x 1'y|1'y 1'x> 2'd (3'Sub_1|3'Sub_2) 4'Sub (6'|6'remark) (|9{ 1'k 2'v }) } "
    "  1{ 1'd 2's <|2'unused> 4'Split } "
    "  1{ 1's 2't 4'Op <7'own|7'com.own> "
    "     (5{ 1'a 20=2 3=1 } 5{ 1'b 20=2 3=2 }|5{ 1'b 20=2 3=2 } 5{ 1'a 20=2 3=1 }) "
    "     5{ 1'id 20=2 <3=1|3=2> } 5{ 1'probability 20=1 <|2~0000803f> } "
    "     5{ 1'location 20=3 <4'in@abcdef1|4'in@abcdef2> } 5{ 1'blob 20=3 <4#fe|4#ff> } "
    "     5{ 1'words 20=8 9'a <9#6100|9#61ff> } 5{ 1'ints 20=7 (8=1 8=2|8#0102) <|8=3> } "
    "     5{ 1'type 20=13 14{ 4{ 1{ 1{ 1=1 2{ 1{ <1=2|1=3> } } } } } } } "
    "     5{ 1'sparse 20=12 23{ 1{ 1=1 2=2 <9#01|9#02> } 2{ 1=1 2=7 7=0 } 3=4 } } } "
    "  1{ 1't 2'u 4'F 7'own <8'fast|8'slow> } "
    "  1{ 1'u 2'z (3'If_1|3'If_2) 4'If 5{ 1'then_branch 20=5 6{ "
    "     1{ <1'x 1'y|1'y 1'x> 2'p 4'Div } 1{ 1'p 2'q 4'Neg } 1{ 1'q 2'r 4'Neg } "
    "     1{ 1'r 2'v 4'Neg } 1{ <1'q 1'r|1'r 1'q> 2'w 4'Sub } 12{ 1'w } 12{ 1'v } } } } "
    "  5{ 8'bf16 1=2 2=16 (9#c03f00c0|5=16320 5=49152) } 5{ 8'bf16b 1=1 2=16 <9#c03f|9#c13f> } "
    "  5{ 8'int4 1=3 2=22 (9#e107|5=225 5=247) } 5{ 8'uint4 1=2 2=21 <5=1|5=17> } "
    "  5{ 8'float8 1=1 <2=17|2=19> (9#38|5=56) } 5{ 8'future 1=1 <2=90|2=91> <5=1|5=257> } "
    "  5{ 8'complex 1=1 2=14 (9#0000803f00000040|4#0000803f00000040) } "
    "  5{ 8'strings 1=2 2=8 <6'ab 6'c|6'a 6'bc> } 5{ 8'shaped <1=2 1=1|1=1 1=2> 2=2 9#0102 } "
    "  5{ 8'uint32 1=1 2=12 (9#05000000|11=5) } "
    "  5{ 8'far 1=2 2=2 (9'bc|14=1 13{ 1'location 2'weights } 13{ 1'offset 2'1 }) } "
    "  5{ 8'far2 1=1 2=16 14=1 13{ 1'location 2'weights } 13{ 1'offset <2'0|2'2> } } "
    "  15{ 1{ 8'sp 1=1 2=2 <9#05|9#06> } (2{ 1=1 2=7 7=5 }|2{ 1=1 1=2 2=7 7=1 7=2 }) <3=2|3=4> 3=3 } "
    "  15{ 1{ 8'sq 1=1 2=2 9#05 } 2{ 1=1 2=7 <7=0|7=1> } 3=2 } "
    "  <11{ 1'x " FLOAT_PAIR " } 11{ 1'y " FLOAT_PAIR " }|11{ 1'y " FLOAT_PAIR
    " } 11{ 1'x " FLOAT_PAIR " }> "
    "  11{ <1'mask|1'bias> 2{ 5{ <1=7|1=8> 2{ 1{ 1=1 } } } } } "
    "  <12{ 1'z } 12{ 1'd }|12{ 1'd } 12{ 1'z }> (|13{ 1'd " FLOAT_PAIR " }) "
    "  14{ 1'd 2{ 1'SCALE_TENSOR <2'bf16|2'bf16b> } } } "
    "25{ 1'F 10'own 13'fast <4'a 4'b|4'b 4'a> 5'c 9{ <2=13|2=14> } 9{ 1'more <2=1|2=2> } "
    "    11{ 1'alpha 20=2 <3=1|3=2> } "
    "    7{ 1'a 1'b 2'c 4'Op 5{ 1'k <20=3 21'alpha|20=3 4'@alpha> } } } ";

static void
append_varint (GString *out, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    g_string_append_c (out, (char) (number | 0x80));
  g_string_append_c (out, (char) number);
}

static GString *
encode (char ***words)
{
  GString *out = g_string_new (NULL);

  for (const char *word; (word = **words) != NULL && (++*words, *word != '}');)
    {
      char *mark;
      guint64 number = g_ascii_strtoull (word, &mark, 10);
      g_autoptr (GString) value = *mark == '{' ? encode (words) : g_string_new (NULL);

      if (*word == '\0')
        continue;

      append_varint (out, number << 3 | (*mark == '=' ? 0 : *mark == '~' ? 5 : 2));
      if (*mark == '=')
        append_varint (value, g_ascii_strtoull (mark + 1, NULL, 10));
      else if (*mark == '\'')
        g_string_append (value, mark + 1);
      else
        for (const char *p = mark + 1; *p != '\0'; p += 2)
          g_string_append_c (
              value, (char) (g_ascii_xdigit_value (p[0]) << 4 | g_ascii_xdigit_value (p[1])));

      if (*mark != '=' && *mark != '~')
        append_varint (out, value->len);
      g_string_append_len (out, value->str, (gssize) value->len);
    }

  return out;
}

static char *
write_model (const char *name, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  char **next = words;
  g_autoptr (GString) bytes = encode (&next);

  return sg_test_write_scratch (name, bytes->str, bytes->len);
}

/* Spells at random, and takes the first of each two meanings but for the one at @changed. */
static char *
choose (GRand *rand, const char *changed)
{
  GString *text = g_string_new (NULL);

  for (const char *p = model; *p != '\0'; p++)
    if (*p == '<' || *p == '(')
      {
        gboolean takes_second = *p == '<' ? p == changed : g_rand_boolean (rand);
        const char *start = takes_second ? strchr (p, '|') + 1 : p + 1;

        g_string_append_len (text, start, (gssize) strcspn (start, "|>)"));
        p = strpbrk (p, ">)");
      }
    else
      g_string_append_c (text, *p);

  return g_string_free (text, FALSE);
}

static SgTestRun *
run_diff (const char *old, const char *new, const char *option)
{
  g_autofree char *old_path = write_model ("old.onnx", old);
  g_autofree char *new_path = write_model ("new.onnx", new);

  g_free (sg_test_write_scratch ("weights", "abcd", 4));
  return sg_test_run_cli (NULL, "diff", old_path, new_path, option, NULL);
}

static void
assert_status (GRand *rand, const char *changed, int status)
{
  g_autofree char *old = choose (rand, NULL);
  g_autofree char *new = choose (rand, changed);
  g_autoptr (SgTestRun) run = run_diff (old, new, NULL);

  if (run->status != status)
    g_error ("Status %d for “%.40s”: %s%s", run->status, changed != NULL ? changed : "", run->out,
             run->err);
}

static void
test_every_meaning_counts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (const char *p = model; (p = strchr (p, '<')) != NULL; p++)
    assert_status (rand, p, 1);
}

static void
test_no_spelling_counts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < 16; i++)
    assert_status (rand, NULL, 0);
}

#define SMALL(opset, rest) "1=10 8{ 2=" opset " } 7{ 1{ 1'w 2'y 4'MaxPool } 12{ 1'y } " rest " }"
#define MISSING "5{ 8'w 1=2 2=2 14=1 13{ 1'location 2'gone.bin } }"

static void
assert_diff (const char *old, const char *new, const char *option, int status, const char *said)
{
  g_autoptr (SgTestRun) run = run_diff (old, new, option);

  g_assert_cmpint (run->status, ==, status);
  if (strstr (run->out, said) == NULL)
    g_error ("No “%s” in: %s", said, run->out);
}

static void
test_opset_is_shown (void)
{
  assert_diff (SMALL ("12", ""), SMALL ("13", ""), NULL, 1, "opset: 12 → 13");
  assert_diff (SMALL ("12", ""), SMALL ("13", ""), "--json", 1, "\"opset\"");
}

static void
test_unread_is_named (void)
{
  assert_diff (SMALL ("13", MISSING), SMALL ("13", MISSING), NULL, 2, "gone.bin");
  assert_diff (SMALL ("13", MISSING), SMALL ("13", MISSING), "--graph=0", 2, "gone.bin");
  assert_diff (SMALL ("13", MISSING), SMALL ("13", "5{ 8'w 1=2 2=2 9'ab }"), "--json", 2,
               "gone.bin");
  assert_diff (SMALL ("12", MISSING), SMALL ("13", MISSING), NULL, 1, "gone.bin");
  assert_diff (SMALL ("13", "99=1"), SMALL ("13", "99=2"), NULL, 2, "99 of GraphProto");
  assert_diff (SMALL ("13", "") " 20{ }", SMALL ("13", ""), NULL, 2, "training");
}

#define IF(name, output, op)                                                                       \
  "1{ 1'c 2'" output " 3'" name " 4'If 5{ 1'then_branch 20=5 6{ 1{ 1'c 2'r 4'" op                  \
  " } 12{ 1'r } } } } "
#define IFS(nodes) "1=10 8{ 2=13 } 7{ " nodes "11{ 1'c } 12{ 1'p } 12{ 1'q } }"

static void
test_renumbered_owners (void)
{
  const char *old = IFS (IF ("If_2", "p", "Neg") IF ("If_4", "q", "Abs"));

  assert_diff (old, IFS (IF ("If_0", "p", "Neg") IF ("If_2", "q", "Abs")), NULL, 0, "agree");
  assert_diff (old, IFS (IF ("If_2", "q", "Abs") IF ("If_4", "p", "Neg")), NULL, 0, "agree");
  assert_diff (old, IFS (IF ("If_2", "p", "Abs") IF ("If_4", "q", "Neg")), NULL, 1, "differ");
}

static void
test_category (void)
{
  g_autofree char *path = write_model ("pool.onnx", SMALL ("13", ""));
  g_autoptr (SgTestRun) shown = sg_test_run_cli (NULL, "show", path, "--json", NULL);
  g_autoptr (SgTestRun) found = sg_test_run_cli (NULL, "search", path, "category=reduction", NULL);

  g_assert_nonnull (strstr (shown->out, "\"reduction\""));
  g_assert_cmpint (found->status, ==, 0);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/model-diff/every-meaning-counts", test_every_meaning_counts);
  g_test_add_func ("/model-diff/no-spelling-counts", test_no_spelling_counts);
  g_test_add_func ("/model-diff/opset-is-shown", test_opset_is_shown);
  g_test_add_func ("/model-diff/unread-is-named", test_unread_is_named);
  g_test_add_func ("/model-diff/renumbered-owners", test_renumbered_owners);
  g_test_add_func ("/model-diff/category", test_category);

  return g_test_run ();
}
