#!/usr/bin/env python3
"""The desktop entry, the metainfo and the MIME types are valid and agree."""

import configparser
import gzip
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from harness import APP_ID, BUILD, SOURCE, run, run_tests

DESKTOP_ENTRY = BUILD / f"data/{APP_ID}.desktop"
METAINFO = BUILD / f"data/{APP_ID}.metainfo.xml"
MIME_TYPES = BUILD / f"data/{APP_ID}.xml"
SAMPLES = SOURCE / "data/samples"
CLI = BUILD / "app/seaglass-cli"


def read_desktop_entry() -> configparser.SectionProxy:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DESKTOP_ENTRY, encoding="utf-8")
    return parser["Desktop Entry"]


def test_desktop_entry_is_valid() -> None:
    assert run("desktop-file-validate", DESKTOP_ENTRY) == ""


def test_metainfo_is_valid() -> None:
    command = ["appstreamcli", "validate", "--no-net", "--no-color", str(METAINFO)]
    process = subprocess.run(command, capture_output=True, encoding="utf-8")
    faults = re.findall(r"^[EW]: \S+ (\S+)", process.stdout, re.MULTILINE)

    # Newer validators ask for a web site, and Seaglass has none.
    assert process.returncode == 0 or faults == ["url-homepage-missing"], process.stdout


def test_metainfo_names_this_version() -> None:
    releases = ElementTree.parse(METAINFO).findall("releases/release")
    assert releases[0].get("version") == run(CLI, "--version").split()[-1]


def test_all_name_the_same_types() -> None:
    defined = [element.get("type") for element in ElementTree.parse(MIME_TYPES).getroot()]
    assert defined == read_desktop_entry()["MimeType"].split(";")[:-1]
    assert defined == [element.text for element in ElementTree.parse(METAINFO).iter("mediatype")]


def test_all_are_translated() -> None:
    assert "Comment[de]" in read_desktop_entry()
    assert '<summary xml:lang="de">' in METAINFO.read_text(encoding="utf-8")
    assert '<comment xml:lang="de">' in MIME_TYPES.read_text(encoding="utf-8")


def test_files_get_their_types() -> None:
    data = Path.cwd() / "share"
    (data / "mime/packages").mkdir(parents=True)
    shutil.copy(MIME_TYPES, data / "mime/packages")
    run("update-mime-database", data / "mime", PKGSYSTEM_ENABLE_FSYNC="0")

    dump = (SAMPLES / "collatz.bgv.gz").read_bytes()
    investigation = (SAMPLES / "../../tests/golden/investigation-1.seaglass").read_bytes()
    run(CLI, "markv", "encode", SAMPLES / "shader.spv", "-o", "shader.markv")
    for name, contents, expected in [
        ("a.bgv.gz", dump, "compressed-bgv"),
        ("a.bgv", gzip.decompress(dump), "bgv"),
        ("a.onnx", (SAMPLES / "network.onnx").read_bytes(), "onnx"),
        ("a.spv", (SAMPLES / "shader.spv").read_bytes(), "spirv"),
        ("a.markv", Path("shader.markv").read_bytes(), "markv"),
        ("a.seaglass", investigation, "seaglass-investigation"),
        ("nameless-0", investigation, "seaglass-investigation"),
        ("nameless-1", gzip.decompress(dump), "bgv"),
        ("nameless-2", (SAMPLES / "shader.spv").read_bytes(), "spirv"),
        ("nameless-3", Path("shader.markv").read_bytes(), "markv"),
    ]:
        Path(name).write_bytes(contents)
        answer = run("gio", "info", "-a", "standard::content-type", name, XDG_DATA_HOME=data)
        assert f"content-type: application/x-{expected}\n" in answer, answer


run_tests(
    test_desktop_entry_is_valid,
    test_metainfo_is_valid,
    test_metainfo_names_this_version,
    test_all_name_the_same_types,
    test_all_are_translated,
    test_files_get_their_types,
)
