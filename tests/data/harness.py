"""What the tests of the installed files share: paths, running programs, and TAP output."""

import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

APP_ID = "io.github.seaglass.Seaglass"
SOURCE = Path(os.environ["G_TEST_SRCDIR"]).parent
BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent


def run(*command: str | Path, **environment: str | Path) -> str:
    """Returns what a command prints, and fails unless it succeeds."""
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    process = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, f"{command}: {process.stdout}{process.stderr}"
    return process.stdout + process.stderr


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)


def run_tests(*tests: Callable[[], None]) -> None:
    """Runs the tests in order, in one scratch folder that is also their home."""
    print(f"1..{len(tests)}")
    with tempfile.TemporaryDirectory(prefix="seaglass-") as scratch:
        os.chdir(scratch)
        os.environ["HOME"] = scratch
        for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ.pop(name, None)

        for number, test in enumerate(tests, 1):
            try:
                test()
                print(f"ok {number} {test.__name__}")
            except Exception:
                traceback.print_exc(file=sys.stderr)
                print(f"not ok {number} {test.__name__}")
