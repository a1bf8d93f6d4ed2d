#!/usr/bin/env python3
"""The man pages and the completion say what --help says."""

import re
from pathlib import Path

from harness import BUILD, SOURCE, run, run_tests

WINDOW = BUILD / "app/seaglass"
CLI = BUILD / "app/seaglass-cli"
COMMANDS = re.findall(r"^  (\w+) ", run(CLI, "--help"), re.MULTILINE)

# Stands in for Bash's line editor: prints the candidates, or the kind of file name asked for.
COMPLETE = """
source "$0"
compopt() { echo "<$2>"; }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_seaglass "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""


def find_options(text: str) -> set[str]:
    options = re.findall(r"^ +(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
    return {option for option in options if not option.startswith("--help")}


def read_man_page(program: Path) -> str:
    page = BUILD / f"data/man/{program.name}.1"
    assert run("groff", "-man", "-Tutf8", "-ww", "-z", page) == ""
    return run("groff", "-man", "-Tutf8", "-rLL=500n", "-P-cbou", page).replace("−", "-")


def complete(*words: str | Path) -> list[str]:
    return run("bash", "-c", COMPLETE, SOURCE / "data/completion/seaglass.bash", *words).split()


def test_man_page_of_window() -> None:
    assert find_options(read_man_page(WINDOW)) == find_options(run(WINDOW, "--help")) != set()


def test_man_page_of_commands() -> None:
    parts = re.split(r"^   (\w+) .*$", read_man_page(CLI), flags=re.MULTILINE)
    assert parts[1::2] == COMMANDS != []
    for command, section in zip(COMMANDS, parts[2::2]):
        assert find_options(section) == find_options(run(CLI, command, "--help")), command


def test_man_page_examples_use_real_options() -> None:
    examples = re.findall(r"^ +seaglass-cli ([a-z]+) (.*)", read_man_page(CLI), re.MULTILINE)
    assert examples
    for command, arguments in examples:
        if command in COMMANDS:
            used = set(re.findall(r"--[\w-]+", arguments))
            assert used <= find_options(run(CLI, command, "--help")), command


def test_completion_of_commands() -> None:
    assert complete(CLI, "") == [*COMMANDS, "--help", "--version"]
    assert complete(CLI, "markv", "t") == ["test", "trace", "train"]


def test_completion_of_options() -> None:
    for words in [(WINDOW,), *((CLI, command) for command in COMMANDS)]:
        offered = {word for word in complete(*words, "--") if not word.startswith("--help")}
        assert offered == find_options(run(*words, "--help")), words


def test_completion_of_values() -> None:
    assert complete(CLI, "render", "--engine", "") == ["auto", "dot", "layered"]
    assert complete(CLI, "render", "--engine", "=", "l") == ["layered"]
    assert complete(CLI, "render", "--graph", "") == []
    assert complete(CLI, "render", "-o", "") == ["<default>"]
    assert complete(CLI, "render", "--raw", "") == ["<default>"]
    assert complete(CLI, "listen", "--out", "") == ["<dirnames>"]
    assert complete(WINDOW, "") == ["<default>"]


run_tests(
    test_man_page_of_window,
    test_man_page_of_commands,
    test_man_page_examples_use_real_options,
    test_completion_of_commands,
    test_completion_of_options,
    test_completion_of_values,
)
