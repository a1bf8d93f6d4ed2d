#!/usr/bin/env python3
"""An installation that was moved away from its prefix finds all its parts."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import APP_ID, BUILD, run, run_tests, wait_until

PREFIX = Path("moved here")
WINDOW_OBJECT = "/" + APP_ID.replace(".", "/") + "/window/1"


def installed(name: str) -> Path:
    files = (path for path in PREFIX.rglob(name) if path.is_file())
    [path] = (path for path in files if path.parent.name != "completions")
    return path.absolute()


def cli(*arguments: str | Path, **environment: str | Path) -> str:
    return run(installed("seaglass-cli"), *arguments, **environment)


def german() -> dict[str, str]:
    locales = Path("locales").absolute()
    if not locales.exists():
        locales.mkdir()
        run("localedef", "-i", "de_DE", "-f", "UTF-8", locales / "de_DE.UTF-8")
    return {"LOCPATH": str(locales), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}


def has_window(title: str) -> bool:
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(search, capture_output=True).stdout != b""


def test_install_and_move() -> None:
    # "ninja uninstall" needs the log of the last real installation.
    log = BUILD / "meson-logs/install-log.txt"
    kept = log.rename(log.with_suffix(".kept")) if log.exists() else None
    try:
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", Path("stage").absolute())
    finally:
        kept.replace(log) if kept else log.unlink(missing_ok=True)

    Path("stage").rename(PREFIX)
    run("glib-compile-schemas", "--strict", installed("*.gschema.xml").parent)
    for name in ("seaglass.1", "seaglass-cli.1", f"{APP_ID}.desktop", f"{APP_ID}-symbolic.svg"):
        assert installed(name).stat().st_size > 0


def test_finds_the_helper() -> None:
    cli("render", installed("collatz.bgv.gz"), "--engine=dot", "-o", "graph.json")
    assert json.loads(Path("graph.json").read_bytes())["engine"] == "dot"


def test_has_the_markv_model() -> None:
    cli("markv", "encode", installed("shader.spv"), "-o", "shader.markv")
    cli("markv", "decode", "shader.markv", "-o", "shader.spv")
    assert Path("shader.spv").read_bytes() == installed("shader.spv").read_bytes()


def test_manual_has_no_dead_link() -> None:
    manual = installed("index.html").parent
    assert "<table>" in (manual / "window.html").read_text(encoding="utf-8")
    for page in manual.glob("*.html"):
        text = page.read_text(encoding="utf-8")
        for name, anchor in re.findall(r'(?:href|src)="([^":#]*)(?:#([^"]*))?"', text):
            target = (manual / name if name else page).read_bytes()
            assert not anchor or f'id="{anchor}"'.encode() in target, (page.name, name, anchor)


def test_finds_translations() -> None:
    assert "Knoten suchen" in cli("--help", **german())
    assert "Knoten suchen" in run(BUILD / "app/seaglass-cli", "--help", **german())


def test_numbers_ignore_the_locale() -> None:
    assert run("locale", "decimal_point", **german()) == ",\n"
    numbers_only = german() | {"LANGUAGE": "C"}

    for sample in ("collatz.bgv.gz", "network.onnx", "shader.spv"):
        command = ("show", installed(sample), "--json")
        assert cli(*command, **numbers_only) == cli(*command), sample

    for engine, name in itertools.product(("dot", "layered"), ("a.json", "a.svg", "a.dot")):
        render = ("render", installed("collatz.bgv.gz"), "--engine", engine, "-o", name)
        cli(*render)
        expected = Path(name).read_bytes()
        cli(*render, **numbers_only)
        assert Path(name).read_bytes() == expected, (engine, name)


def test_window_finds_schema_and_samples() -> None:
    program = installed("seaglass")
    with subprocess.Popen([program], env=os.environ | german(), stdout=sys.stderr) as window:
        try:
            wait_until(lambda: window.poll() is not None or has_window("^Seaglass$"))
            run("gdbus", "call", "--session", "--dest", APP_ID, "--object-path", WINDOW_OBJECT,
                "--method", "org.gtk.Actions.Activate", "open-sample", "[<'collatz.bgv.gz'>]", "{}")
            wait_until(lambda: has_window("Collatz"))

            # A second file goes to the window that is open.
            run(program, shutil.copy(installed("network.onnx"), "second.onnx"))
            wait_until(lambda: has_window("second.onnx"))
            assert window.poll() is None
        finally:
            window.terminate()


# The window gets a display and a bus of its own.
if "--inside" not in sys.argv:
    os.environ.update(GDK_BACKEND="x11", GSK_RENDERER="cairo", GTK_A11Y="none")
    os.environ.update(ADW_DISABLE_PORTAL="1", GTK_IM_MODULE="gtk-im-context-simple")
    # A server that resets when xdotool leaves turns the starting window away.
    server = ("-a", "-s", "-noreset -screen 0 1280x1024x24")
    os.execlp("xvfb-run", "xvfb-run", *server, "dbus-run-session", __file__, "--inside")

run_tests(
    test_install_and_move,
    test_finds_the_helper,
    test_has_the_markv_model,
    test_manual_has_no_dead_link,
    test_finds_translations,
    test_numbers_ignore_the_locale,
    test_window_finds_schema_and_samples,
)
