"""The renderers, for threads and for asyncio."""

from __future__ import annotations

import json
import logging
import os
import weakref
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ._errors import OptionError
from ._holes import Callbacks, Filler
from ._markup import Html, Markdown
from ._program import PROGRAM, Pool, logger
from ._request import call
from ._types import Finding, Options, Result

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Path = str | os.PathLike[str]
_Value = TypeVar("_Value")

_MARKUP: dict[object, type[str]] = {"html": Html, "markdown": Markdown, "text": str}
# The options that `validate` and `check` take too.
_READING = {
    "from_",
    "select",
    "entry",
    "content_type",
    "field",
    "locale",
    "all",
    "flavor",
    "allow_scheme",
    "strict",
    "drafts",
    "edits",
}


class _Client:
    def __init__(
        self,
        *,
        entries: Callbacks | None = None,
        inlines: Callbacks | None = None,
        nodes: Callbacks | None = None,
        include: int = 2,
        files: Iterable[Path] = (),
        with_files: Iterable[Path] = (),
        config: Path | None = None,
        templates: Path | None = None,
        theme: Path | None = None,
        timeout: float = 30,
        processes: int | None = None,
        program: Path = PROGRAM,
        **options: Unpack[Options],
    ) -> None:
        """
        `entries` and `inlines` map content types to `callback(entry)`, and `nodes` maps names such as
        "heading" to `callback(node, content)`. A callback returns text, markup, or None for the default. With a
        parameter named `default`, it gets that too. `include` is how many levels of links an entry comes with.

        `files` are read once, and serve the calls without a source. `timeout` is in seconds for one request.
        `options` are the defaults for every call.
        """
        self._options: dict[str, object] = {"to": "html", **options}
        callbacks = {"entries": entries or {}, "inlines": inlines or {}, "nodes": nodes or {}}
        names = {kind: list(named) for kind, named in callbacks.items() if named}
        if names and self._options["to"] not in _MARKUP:
            raise OptionError("callbacks work for html, markdown and text")
        self._callbacks = {**names, "include": include} if names else None
        markup = _MARKUP.get(self._options["to"], str)
        self._filler = Filler(callbacks, markup, can_wait=isinstance(self, AsyncRenderer))

        # The program runs in another folder, so it needs absolute paths.
        command = [os.path.abspath(program), "rpc", *map(os.path.abspath, files)]
        paths = [("--config", config), ("--templates", templates), *(("--with", file) for file in with_files)]
        for option, path in paths:
            if path:
                command += [option, os.path.abspath(path)]
        if theme:
            command += ["--theme", os.path.abspath(theme) if os.path.isfile(theme) else str(theme)]
        self._pool = Pool(command, processes or min(os.cpu_count() or 1, 4), timeout)
        weakref.finalize(self, self._pool.close)

    def close(self) -> None:
        """Ends the program. It also ends by itself, with the renderer or with this process."""
        self._pool.close()

    def _ask_to_render(self, source: object, options: Options) -> Any:
        params = {**self._options, **options}
        # The callbacks write the renderer's own format.
        params["callbacks"] = self._callbacks if params["to"] == self._options["to"] else None
        return call(self._pool, "render", source, params)

    def _ask_for_findings(self, method: str, source: object, options: Options) -> list[Finding]:
        defaults = {name: value for name, value in self._options.items() if name in _READING}
        findings: list[Finding] = call(self._pool, method, source, {**defaults, **options})["findings"]
        return findings

    async def _fill(self, reply: Mapping[str, Any]) -> Result:
        for document in reply["documents"]:
            if "holes" in document:
                document["output"] = await self._filler.fill(document["output"], document.pop("holes"))
        return Result(reply["documents"], reply["findings"])

    def _join(self, result: Result, options: Options) -> str:
        for finding in result.findings:
            level = logging.INFO if finding["severity"] == "note" else logging.WARNING
            logger.log(level, "%s [%s]", finding["message"], finding["rule"], extra={"finding": finding})
        to = options.get("to", self._options["to"])
        outputs = [document["output"] for document in result.documents]
        if to in ("json", "hast"):
            return "".join(json.dumps(output, ensure_ascii=False) + "\n" for output in outputs)
        return _MARKUP.get(to, str)(("" if to == "html" else "\n").join(outputs))


class Renderer(_Client):
    """Renders rich text. Make one and share it: it is safe from many threads, and after a fork.

        renderer = Renderer(nodes={"heading": lambda node, content: html("<h2 class=t>{}</h2>", content)})
        renderer.render(response.content, locale="de-DE")

    A source is the bytes or the text of a response, parsed JSON, or an object of Contentful's SDK.
    """

    def render(self, source: object = None, **options: Unpack[Options]) -> str:
        """All the documents as one string. Warnings go to the logger "richtext"."""
        return self._join(self.convert(source, **options), options)

    def convert(self, source: object = None, **options: Unpack[Options]) -> Result:
        """Each document by itself, and the findings. Nothing is logged."""
        return _run_without_loop(self._fill(self._ask_to_render(source, options)))

    def validate(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        """What Contentful would refuse."""
        return self._ask_for_findings("validate", source, options)

    def check(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        """Broken links and other faults that readers would meet."""
        return self._ask_for_findings("check", source, options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncRenderer(_Client):
    """A `Renderer` for asyncio. Its methods are awaited, and its callbacks may be async."""

    async def render(self, source: object = None, **options: Unpack[Options]) -> str:
        return self._join(await self.convert(source, **options), options)

    async def convert(self, source: object = None, **options: Unpack[Options]) -> Result:
        return await self._fill(await self._in_thread(self._ask_to_render, source, options))

    async def validate(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        return await self._in_thread(self._ask_for_findings, "validate", source, options)

    async def check(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        return await self._in_thread(self._ask_for_findings, "check", source, options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    async def _in_thread(self, work: Callable[..., _Value], *arguments: object) -> _Value:
        # Imported here, because it would double the time that the `richtext` command takes to start.
        import asyncio

        return await asyncio.wrap_future(self._pool.threads.submit(work, *arguments))


def _run_without_loop(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """Runs a coroutine that never waits, so that both renderers share the code that fills holes."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise TypeError("a callback returned something to wait for, and needs an AsyncRenderer")
