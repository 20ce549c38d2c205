"""What the scripts beside this file need to look at the built library products."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def swift(*arguments: str) -> bytes:
    return subprocess.run(["swift", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def import_options(build: Path) -> list[str]:
    """The options with which the compiler finds the modules of a debug build."""
    options = [
        "-target",
        json.loads(swift("-print-target-info"))["target"]["triple"],
        "-I",
        str(build / "Modules"),
    ]
    for library in (ROOT / "Sources" / "CLibraries").iterdir():
        options += ["-I", str(library)]
    if sys.platform == "darwin":
        options += ["-sdk", subprocess.check_output(["xcrun", "--show-sdk-path"], text=True).strip()]
    return options


def extract(build: Path, folder: Path) -> list[Path]:
    """Writes each product's symbol graphs into a folder of its own, and returns those folders."""
    products = json.loads(swift("package", "--scratch-path", str(build.parent), "dump-package"))["products"]
    modules = [target for product in products if "library" in product["type"] for target in product["targets"]]
    options = import_options(build)
    for module in modules:
        (folder / module).mkdir()
        swift(
            "symbolgraph-extract",
            "-module-name",
            module,
            "-skip-synthesized-members",
            "-skip-inherited-docs",
            "-output-dir",
            str(folder / module),
            *options,
        )
    return [folder / module for module in modules]
