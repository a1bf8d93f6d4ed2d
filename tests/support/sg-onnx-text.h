#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* Writes ONNX models from a few lines of text, whose words are separated by single spaces:
 *
 *   opset 13
 *   input x float32 batch,3              a shape is left out for a scalar
 *   const w float32 [[1,2,3]]            an initializer
 *   zeros z float32 0,3                  one that is given by its shape
 *   external e float32 2,3 file.bin 0    the last word is the offset
 *   raw r int4 [4] e107                  its bytes, in hexadecimal
 *   sparse s int8 [2,3] [5,7] [1,5]      the values, and then their indices
 *   declare y float32 batch,3            the type of an operator's output
 *   y,z = Type x _ w a=1 b=0.5 c=[1,2] d=word e=int32:[7] f=@0
 *   output y
 *
 * Lines end with a semicolon. "_" leaves an input out, and "@0" stands for the first of @subgraphs.
 * A node is named after its first output, and "#key=a%20b" is an entry of its metadata. */
GBytes *sg_onnx_text_to_graph (const char *text, GBytes *const *subgraphs);
GBytes *sg_onnx_text_to_model (const char *text, GBytes *const *subgraphs);

/* A local function, to append to a model's bytes. "a=$b" refers to its attribute b, and the line
 * "default b=1" gives that a default. */
GBytes *sg_onnx_text_to_function (const char *name, const char *text, GBytes *const *subgraphs);

/* Asserts that the model opens, and returns its main graph. */
SgGraph *sg_onnx_text_load (const char *text);

G_END_DECLS
