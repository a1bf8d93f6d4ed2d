#!/usr/bin/python3
"""Writes the ONNX samples in data/samples. Needs Debian's python3-onnx."""

import math
from pathlib import Path
from typing import Any

from onnx import TensorProto, checker, helper  # type: ignore

SAMPLES = Path(__file__).resolve().parent.parent / "data" / "samples"
SIDE = 24

# Each kernel answers to a thin line in one direction.
LINE_KERNELS = {
    "horizontal": [-1, -1, -1, 2, 2, 2, -1, -1, -1],
    "vertical": [-1, 2, -1, -1, 2, -1, -1, 2, -1],
    "rising": [-1, -1, 2, -1, 2, -1, 2, -1, -1],
    "falling": [2, -1, -1, -1, 2, -1, -1, -1, 2],
}


def node(name: str, op_type: str, *inputs: str, **attributes: object) -> Any:
    return helper.make_node(op_type, inputs, [name], name, **attributes)


def weights(name: str, shape: list[int], values: list[float]) -> Any:
    return helper.make_tensor(name, TensorProto.FLOAT, shape, values)


def save(file_name: str, graph: Any) -> None:
    model = helper.make_model(
        graph, producer_name="Seaglass", ir_version=8, opset_imports=[helper.make_opsetid("", 17)]
    )
    checker.check_model(model)
    (SAMPLES / file_name).write_bytes(model.SerializeToString())


def make_neg_abs_sum() -> Any:
    a, b, neg = (
        helper.make_tensor_value_info(name, TensorProto.INT32, []) for name in ("A", "B", "neg")
    )
    nodes = [node("add", "Add", "A", "B"), node("abs", "Abs", "add"), node("neg", "Neg", "abs")]
    return helper.make_graph(nodes, "neg(abs(A + B))", [a, b], [neg])


def draw_letter_z() -> list[float]:
    def is_ink(row: int, column: int) -> bool:
        is_inside = 4 <= row < SIDE - 4 and 4 <= column < SIDE - 4
        return is_inside and (row in (4, SIDE - 5) or row + column == SIDE - 1)

    return [float(is_ink(row, column)) for row in range(SIDE) for column in range(SIDE)]


def make_network() -> Any:
    n = len(LINE_KERNELS)
    pooled_plane = (SIDE // 2) ** 2
    blur = [math.comb(2, row) * math.comb(2, column) / 16 for row in range(3) for column in range(3)]
    votes = [float(i // pooled_plane == k) for k in range(n) for i in range(n * pooled_plane)]
    padded = {"kernel_shape": [3, 3], "pads": [1, 1, 1, 1]}

    initializers = [
        weights("strength", [], [0.15]),
        weights("letter", [SIDE, SIDE], draw_letter_z()),
        weights("kernels", [n, 1, 3, 3], [w / 6 for kernel in LINE_KERNELS.values() for w in kernel]),
        weights("threshold", [n], [-0.3] * n),
        weights("blur", [n, 1, 3, 3], blur * n),
        weights("votes", [n, n * pooled_plane], votes),
    ]
    nodes = [
        node("faint_noise", "Mul", "noise", "strength"),
        node("picture", "Add", "faint_noise", "letter"),
        node("lines", "Conv", "picture", "kernels", "threshold", **padded),
        node("strokes", "Relu", "lines"),
        node("glow", "Conv", "strokes", "blur", group=n, **padded),
        node("features", "Add", "strokes", "glow"),
        node("pooled", "MaxPool", "features", kernel_shape=[2, 2], strides=[2, 2]),
        node("flat", "Flatten", "pooled"),
        node("scores", "Gemm", "flat", "votes", alpha=0.2, transB=1),
        node("directions", "Softmax", "scores"),
    ]
    return helper.make_graph(
        nodes,
        "Stroke directions",
        [helper.make_tensor_value_info("noise", TensorProto.FLOAT, ["batch", 1, SIDE, SIDE])],
        [helper.make_tensor_value_info("directions", TensorProto.FLOAT, ["batch", n])],
        initializers,
        f"Adds noise to a letter Z and weighs its strokes: {', '.join(LINE_KERNELS)}.",
    )


if __name__ == "__main__":
    save("neg-abs-sum.onnx", make_neg_abs_sum())
    save("network.onnx", make_network())
