import importlib.metadata
import subprocess
import sys
from pathlib import Path

from support import PROGRAM, REPOSITORY

COMMAND = Path(sys.executable).parent / "richtext"
PACKAGE = importlib.metadata.distribution("richtext")


def test_the_command_renders():
    output = subprocess.check_output([COMMAND, REPOSITORY / "Fixtures/article/input.json", "--to", "html"])
    assert output == (REPOSITORY / "Fixtures/article/expected.html").read_bytes()


def test_the_version_is_the_programs():
    assert subprocess.check_output([COMMAND, "--version"], text=True) == f"richtext {PACKAGE.version}\n"


def test_there_are_no_dependencies():
    assert not PACKAGE.requires


def test_it_holds_types_and_licences():
    names = {file.name for file in PACKAGE.files}
    assert {"py.typed", "LICENSE", "unicode-data"} <= names
    if Path("/usr/share/doc/libc6-dev/copyright").exists():
        assert {"libc6-dev", "LGPL-2.1", "libcmark-gfm-dev"} <= names


def test_only_a_static_program_claims_every_linux():
    is_static = (
        sys.platform == "linux" and subprocess.run(["ldd", PROGRAM], capture_output=True).returncode != 0
    )
    assert ("manylinux" in PACKAGE.read_text("WHEEL")) == is_static
