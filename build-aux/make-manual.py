#!/usr/bin/env python3
"""Turns README.md and docs/ into the HTML pages that Help opens.

Usage: make-manual.py CMARK_GFM SOURCE_ROOT OUTPUT_FOLDER DEPFILE
"""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em; }}
img {{ max-width: 100%; }}
pre {{ background: #8882; padding: 0.7em; overflow-x: auto; }}
table {{ border-collapse: collapse; }}
td, th {{ border: 1px solid #8886; padding: 0.3em 0.6em; text-align: left; vertical-align: top; }}
</style>
<nav><a href="index.html">Seaglass manual</a></nav>
{body}</html>
"""


def strip_tags(markup: str) -> str:
    return re.sub(r"<[^>]*>", "", markup)


def add_anchor(heading: re.Match[str]) -> str:
    """Names a heading as the links between the Markdown pages expect."""
    level, text = heading.groups()
    anchor = re.sub(r"[^\w -]", "", html.unescape(strip_tags(text)).lower()).replace(" ", "-")
    return f'<h{level} id="{anchor}">{text}</h{level}>'


def redirect(link: re.Match[str]) -> str:
    """All pages lie in one folder."""
    attribute, path = link.groups()
    path = path.removeprefix("docs/").removeprefix("../").replace("README.md", "index.md")
    return f'{attribute}="' + re.sub(r"\.md$", ".html", path)


def render(cmark: str, source: Path) -> str:
    command = [cmark, "--unsafe", "--extension", "table", str(source)]
    body = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    body = re.sub(r"<h(\d)>(.*?)</h\1>", add_anchor, body)
    # The source code is not installed.
    body = re.sub(r'<a href="\.\./(?!README\.md|LICENSE)[^"]*">(.*?)</a>', r"\1", body, flags=re.S)
    body = re.sub(r'\b(href|src)="([^":#]+)(?=["#])', redirect, body)
    return PAGE.format(title=strip_tags(body.partition("\n")[0]), body=body)


def main() -> None:
    cmark = sys.argv[1]
    root, output, depfile = map(Path, sys.argv[2:])
    docs = root / "docs"
    pages = {"index": root / "README.md"} | {page.stem: page for page in docs.glob("*.md")}

    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(docs / "images", output / "images")
    shutil.copy(root / "LICENSE", output)
    for name, source in pages.items():
        (output / f"{name}.html").write_text(render(cmark, source), encoding="utf-8")

    # The folder is among them so that a new page is noticed.
    sources = [root / "README.md", docs, *docs.rglob("*")]
    escaped = " ".join(str(path).replace(" ", "\\ ") for path in sources)
    depfile.write_text(f"{output}: {escaped}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
