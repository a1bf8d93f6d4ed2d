#!/usr/bin/env python3
"""Usage: make-man-page.py TEMPLATE PROGRAM OUTPUT

Fills a man page's @VERSION@ and @HELP@ with what the program prints about itself.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

COMMAND = re.compile(r"^  ([a-z]+)  ", re.MULTILINE)
OPTION = re.compile(r"  ((?:-\w, )?--[\w-]+)(\S*) +(.*)")
ACTION = re.compile(r"  ([a-z]+)( .*?)  +(.*)")


def ask(*command: str) -> str:
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    return subprocess.check_output(command, env=environment, encoding="utf-8")


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return r"\&" + re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", text)


def describe(lines: list[str]) -> Iterator[str]:
    """Turns the body of a GOption help text into paragraphs and tagged lists."""
    for line in lines:
        if item := OPTION.fullmatch(line) or ACTION.fullmatch(line):
            name, value, meaning = item.groups()
            if "--help" not in name:
                yield f".TP\n\\fB{escape(name)}\\fI{escape(value)}\\fR\n{escape(meaning)}"
        elif line and not line.endswith("Options:"):
            yield escape(line)


def describe_program(program: str) -> Iterator[str]:
    overview = ask(program, "--help")
    commands = COMMAND.findall(overview)
    if not commands:
        yield from describe(overview.splitlines()[2:])

    for command in commands:
        _, usage, *body = ask(program, command, "--help").splitlines()
        yield ".SS " + escape(usage.replace(" [OPTION…]", "").split(maxsplit=1)[1])
        yield from describe(body)


def main() -> None:
    template, program, output = sys.argv[1:]
    program = os.path.abspath(program)
    page = Path(template).read_text(encoding="utf-8")
    page = page.replace("@VERSION@", ask(program, "--version").split()[-1])
    page = page.replace("@HELP@", "\n".join(describe_program(program)))
    Path(output).write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
