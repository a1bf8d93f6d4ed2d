#!/usr/bin/env python3
"""Turns Khronos's JSON grammars into the tables that sg-spirv-grammar.h describes.

Usage: generate-grammar.py FOLDER OUTPUT.c
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# These follow SgSpirvKind.
END, LOOP_ONE, LOOP_TWO, TYPE, RESULT, ID, NUMBER, TYPED_NUMBER, STRING, EXTENDED, OPCODE = range(11)
SET, FIRST_MASK, FIRST_ENUM, FIRST_SET = 11, 16, 64, 224

DENSE_OPCODES = 404
MAX_VALUE = 0xFFFFFF

SIMPLE_KINDS = {
    "IdResultType": [TYPE],
    "IdResult": [RESULT],
    "LiteralString": [STRING],
    "LiteralContextDependentNumber": [TYPED_NUMBER],
    "LiteralExtInstInteger": [EXTENDED],
    "LiteralSpecConstantOpInteger": [OPCODE],
    "PairLiteralIntegerIdRef": [TYPED_NUMBER, ID],
    "PairIdRefLiteralInteger": [ID, NUMBER],
    "PairIdRefIdRef": [ID, ID],
}

EXTENDED_SETS = [
    "GLSL.std.450",
    "OpenCL.std",
    "OpenCL.DebugInfo.100",
    "NonSemantic.Shader.DebugInfo.100",
    "NonSemantic.DebugPrintf",
    "SPV_AMD_gcn_shader",
    "SPV_AMD_shader_ballot",
    "SPV_AMD_shader_explicit_vertex_parameter",
    "SPV_AMD_shader_trinary_minmax",
]


class Tables:
    def __init__(self, operand_kinds: list[Json]) -> None:
        self.text = bytearray(1)
        self.text_offsets = {"": 0}
        self.operands = [(ID, 0), (LOOP_ONE, 0), (END, 0)]
        self.rules: dict[int, tuple[int, int, int]] = {}
        self.kinds = dict(SIMPLE_KINDS)

        next_kind = {"BitEnum": FIRST_MASK, "ValueEnum": FIRST_ENUM}
        for kind in operand_kinds:
            category = kind["category"]
            if category in next_kind:
                self.kinds[kind["kind"]] = [next_kind[category]]
                next_kind[category] += 1
            else:
                self.kinds.setdefault(kind["kind"], [ID if category == "Id" else NUMBER])

    def intern(self, text: str) -> int:
        if text not in self.text_offsets:
            self.text_offsets[text] = len(self.text)
            self.text += text.encode() + b"\0"
        return self.text_offsets[text]

    def add_list(self, operands: list[Json]) -> int:
        if not operands:
            return 2
        first = len(self.operands)
        for operand in operands:
            kinds = self.kinds[operand["kind"]]
            name = operand.get("name", operand["kind"]).split(",")[0].replace("'", "")
            if operand.get("quantifier") == "*":
                name = name.rstrip(" 01")
            self.operands += [(kind, self.intern(name)) for kind in kinds]
            if operand.get("quantifier") == "*":
                self.operands.append((LOOP_ONE if len(kinds) == 1 else LOOP_TWO, 0))
                return first
        self.operands.append((END, 0))
        return first

    def add(self, kind: int, value: int, name: str, operands: list[Json], group: str = "") -> None:
        key = kind << 24 | value
        if value <= MAX_VALUE and key not in self.rules:
            self.rules[key] = (self.add_list(operands), self.intern(name), self.intern(group))

    def add_instructions(self, instructions: list[Json]) -> None:
        for item in instructions:
            self.add(OPCODE, item["opcode"], item["opname"], item.get("operands", []), item["class"])
        for opcode in range(DENSE_OPCODES):
            self.rules.setdefault(OPCODE << 24 | opcode, (0, 0, 0))

    def add_enumerants(self, kind: Json) -> None:
        for item in kind.get("enumerants", []):
            value = int(str(item["value"]), 0)
            if kind["category"] == "BitEnum":
                if value.bit_count() != 1:
                    continue
                value = value.bit_length() - 1
            self.add(self.kinds[kind["kind"]][0], value, item["enumerant"], item.get("parameters", []))

    def add_extended_set(self, index: int, name: str, folder: Path) -> None:
        stem = name.lower().replace("_", "-")
        for path in sorted(folder.glob(f"extinst.{stem}*.grammar.json")):
            self.add(SET, index, name, [])
            for item in json.loads(path.read_bytes())["instructions"]:
                self.add(FIRST_SET + index, item["opcode"], item["opname"], [])

    def to_c(self) -> str:
        rules = sorted(self.rules.items())
        arrays = {
            "SgSpirvRule rules": [f"{{ {key}u, {rule[0]} }}" for key, rule in rules],
            "guint8 kinds": [str(kind) for kind, _ in self.operands],
            "guint32 rule_names": [str(rule[1]) for _, rule in rules],
            "guint32 rule_groups": [str(rule[2]) for _, rule in rules],
            "guint32 operand_names": [str(name) for _, name in self.operands],
            "char text": [str(byte) for byte in self.text],
        }
        lines = ['#include "codec/spirv/sg-spirv-grammar.h"']
        lines += [f"static const {name}[] = {{ {', '.join(items)} }};" for name, items in arrays.items()]
        lines += [
            "const SgSpirvGrammar sg_spirv_grammar = { rules, kinds, G_N_ELEMENTS (rules), sizeof kinds };",
            "const SgSpirvNames sg_spirv_names = { text, rule_names, rule_groups, operand_names };",
        ]
        return "\n".join(lines) + "\n"


def main() -> None:
    folder, output = map(Path, sys.argv[1:])
    core = json.loads((folder / "spirv.core.grammar.json").read_bytes())
    tables = Tables(core["operand_kinds"])
    tables.add_instructions(core["instructions"])
    for kind in core["operand_kinds"]:
        tables.add_enumerants(kind)
    for index, name in enumerate(EXTENDED_SETS):
        tables.add_extended_set(index, name, folder)
    output.write_text(tables.to_c())


if __name__ == "__main__":
    main()
