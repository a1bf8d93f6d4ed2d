#include "config.h"

#include "tests/support/sg-small-dump.h"

SgBgvWriter *
sg_small_dump_new (void)
{
  static const SgBgvTestNode nodes[] = {
    { 0, "a.StartNode", "Start", FALSE, NULL, "stateAfter:State=9", "next=4" },
    { 1, "a.ParameterNode", "P({p#index})", FALSE, "index=0" },
    { 2, "a.ConstantNode", "C({p#rawvalue})", FALSE, "rawvalue=2" },
    { 3, "a.IntegerLessThanNode", "<", FALSE, NULL, "x:Value=1 y:Value=2" },
    { 4, "a.IfNode", "If", TRUE, "likely=yes <b>&", "condition:Condition=3",
      "trueSuccessor=5 falseSuccessor=6" },
    { 5, "a.ReturnNode", "Return", TRUE, NULL, "result:Value=1" },
    { 6, "a.ReturnNode", "Return", TRUE, NULL, "result:Value=7" },
    { 7, "a.SubNode", "-", FALSE, "stamp=i32", "x:Value=1 y:Value=2" },
    { 9, "a.FrameState", "@fib:0", FALSE, NULL, "values:Value=[1]" },
    { 10, "a.NegateNode", "A name that is wide enough to move the others", FALSE, NULL,
      "value:Value=3" },
    { 11, "a.AddNode", "+", FALSE, NULL, "x:Value=10 y:Value=10" },
  };
  SgBgvWriter *writer = sg_bgv_writer_new (7);

  sg_bgv_write_group (writer, "Small.method");
  sg_bgv_write_graph (writer, "First", nodes, G_N_ELEMENTS (nodes) - 2);
  sg_bgv_write_graph (writer, "Second", nodes, G_N_ELEMENTS (nodes));
  sg_bgv_write_close (writer);

  return writer;
}

char *
sg_small_dump_save (void)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();

  return sg_bgv_writer_save (writer, "small [1] <#>: dump.bgv");
}
