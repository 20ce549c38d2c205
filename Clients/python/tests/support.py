"""Builders of rich text, and a way to watch the program's processes."""

import os
import time
from pathlib import Path

import richtext

REPOSITORY = Path(__file__).parents[3]
PROGRAM = Path(richtext.__file__).parent / "bin/richtext"


def node(kind, *content, **data):
    children = [text(child) if isinstance(child, str) else child for child in content]
    return {"nodeType": kind, "data": data, "content": children}


def text(value):
    return {"nodeType": "text", "value": value, "marks": [], "data": {}}


def document(*blocks):
    return node(
        "document", *(node("paragraph", block) if isinstance(block, str) else block for block in blocks)
    )


def link(id, kind="Entry"):
    return {"sys": {"type": "Link", "linkType": kind, "id": id}}


def embed(id, kind="block"):
    return node(f"embedded-entry-{kind}", target=link(id))


def entry(id, content_type, **fields):
    system = {"id": id, "type": "Entry", "locale": "en-US", "space": link("shop", "Space")}
    return {"sys": {**system, "contentType": link(content_type, "ContentType")}, "fields": fields}


def response(body, *linked):
    page = entry("home", "page", title="Home", slug="start", body=body)
    return {"sys": {"type": "Array"}, "items": [page], "includes": {"Entry": list(linked)}}


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


class WatchedProgram:
    """The real program, behind a script that notes the id of each process."""

    def __init__(self, folder):
        self._log = folder / "pids"
        self._log.touch()
        self.path = script(folder / "watched", f'echo $$ >>"{self._log}"; exec "{PROGRAM}" "$@"')

    @property
    def pids(self):
        return [int(line) for line in self._log.read_text().split()]


def is_running(pid):
    try:
        os.kill(pid, 0)
        # In a container, nobody may ever collect an orphan that has ended.
        return not Path("/proc").exists() or ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()
