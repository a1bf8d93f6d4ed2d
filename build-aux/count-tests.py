#!/usr/bin/env python3
"""Prints how many test cases passed, failed and were skipped in Meson's JSON logs."""

import json
import sys
from collections import Counter
from pathlib import Path


def count_program(result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("not ok "):
            counts["failed"] += 1
        elif line.startswith("ok "):
            counts["skipped" if "# SKIP" in line else "passed"] += 1

    # A crash or a leak fails the program without failing a case.
    if result not in ("OK", "SKIP"):
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["passed" if result == "OK" else "skipped"] = 1
    return counts


def main() -> None:
    total: Counter[str] = Counter()
    for log in map(Path, sys.argv[1:]):
        if not log.exists():
            total["failed"] += 1
            continue
        for line in log.read_text(encoding="utf-8").splitlines():
            program = json.loads(line)
            total += count_program(program["result"], program.get("stdout", ""))
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")


if __name__ == "__main__":
    main()
