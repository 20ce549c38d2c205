"""The renderers, for threads and for asyncio."""

from __future__ import annotations

import json
import logging
import os
import weakref
from collections.abc import Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._errors import OptionError
from ._holes import Filler
from ._markup import Html, Markdown, allowed_schemes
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
_SELECTING = ("entry", "content_type", "field", "all")
_KINDS = ("entries", "inlines", "nodes")


class _Client:
    def __init__(
        self,
        *,
        include: int = 2,
        files: Iterable[Path] = (),
        with_files: Iterable[Path] = (),
        config: Path | Mapping[str, Any] | None = None,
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
        `address(entry)` gives the address of a page or of a linked entry.

        `files` are read once, and serve the calls without a source. `timeout` is in seconds for one request.
        `options` are the defaults for every call.
        """
        self._options: dict[str, Any] = {"to": "html", **options}
        own = {kind: self._options.pop(kind, None) or {} for kind in _KINDS}
        self._include = include
        self._filler = self._make_filler(own, self._options["to"])

        # The program may be started again after the host has changed its folder.
        command = [os.path.abspath(program), "rpc", *map(os.path.abspath, files)]
        if config:
            is_value = isinstance(config, Mapping)
            command += ["--config", json.dumps(config) if is_value else os.path.abspath(cast("Path", config))]
        paths = [("--templates", templates), *(("--with", file) for file in with_files)]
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

    def _make_filler(self, callbacks: Mapping[str, Any], to: str) -> Filler:
        if any(callbacks.values()) and to not in _MARKUP:
            raise OptionError("callbacks work for html, markdown and text")
        return Filler(callbacks, _MARKUP.get(to, str), can_wait=isinstance(self, AsyncRenderer))

    async def _call(self, method: str, source: object, params: Mapping[str, object]) -> Any:
        return call(self._pool, method, source, params)

    async def _read(self, method: str, source: object, options: Options, key: str) -> list[Any]:
        defaults = {name: value for name, value in self._options.items() if name in _READING}
        items: list[Any] = (await self._call(method, source, {**defaults, **options}))[key]
        return items

    async def _links(self, source: object, options: Options) -> list[dict[str, str]]:
        return [] if _selects_nothing(source, options) else await self._read("links", source, options, "links")

    async def _convert(self, source: object, options: Options) -> Result:
        if _selects_nothing(source, options):
            return Result([], [])
        params = {**self._options, **options}
        given = {kind: params.pop(kind, None) or {} for kind in _KINDS}
        # The renderer's callbacks write its own format. In any other, they still say what is hidden.
        inherits = params["to"] == self._options["to"] and not params.get("chunks")
        filler = self._filler
        if any(given.values()) or not inherits:
            inherited = self._filler.callbacks if inherits else {}
            merged = {kind: {**inherited.get(kind, {}), **given[kind]} for kind in _KINDS}
            filler = self._make_filler(merged, params["to"])
        reply = await self._ask_to_render(source, params, filler.names, {} if inherits else self._filler.names)

        schemes = allowed_schemes.set(params.get("allow_scheme") or ())
        try:
            for document in reply["documents"]:
                if "holes" in document:
                    document["output"] = await filler.fill(document["output"], document.pop("holes"))
        finally:
            allowed_schemes.reset(schemes)
        return Result(reply["documents"], reply["findings"])

    async def _ask_to_render(
        self, source: object, params: dict[str, Any], names: Mapping[str, object], may_hide: object
    ) -> Any:
        """Asks for the documents, and again for as long as the program has questions."""
        address = params.pop("address", None)
        answers: dict[str, object] = {}
        params["compact"] = params["to"] != "hast"
        params["callbacks"] = {
            **names,
            "include": self._include,
            "address": bool(address),
            "mayHide": may_hide,
            "answers": answers,
        }
        while "questions" in (reply := await self._call("render", source, params)):
            for question in reply["questions"]:
                answers[question["key"]] = await self._filler.answer(question, address)
        return reply

    def _join(self, result: Result, options: Options) -> str:
        for finding in result.findings:
            level = logging.INFO if finding["severity"] == "note" else logging.WARNING
            logger.log(level, "%s [%s]", finding["message"], finding["rule"], extra={"finding": finding})
        to = options.get("to", self._options["to"])
        outputs = [document["output"] for document in result.documents]
        if to in ("json", "hast"):
            return "".join(json.dumps(output, ensure_ascii=False) + "\n" for output in outputs)
        separator = options.get("separator", self._options.get("separator"))
        between = "" if to == "html" else "\n" if separator is None else separator
        return _MARKUP.get(to, str)(between.join(outputs))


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
        return _run_without_loop(self._convert(source, options))

    def links(self, source: object = None, **options: Unpack[Options]) -> list[dict[str, str]]:
        """The `sys` of each link that the documents have to an entry or an asset, each once."""
        return _run_without_loop(self._links(source, options))

    def validate(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        """What Contentful would refuse."""
        return _run_without_loop(self._read("validate", source, options, "findings"))

    def check(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        """Broken links and other faults that readers would meet."""
        return _run_without_loop(self._read("check", source, options, "findings"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncRenderer(_Client):
    """A `Renderer` for asyncio. Its methods are awaited, and its callbacks may be async."""

    async def render(self, source: object = None, **options: Unpack[Options]) -> str:
        return self._join(await self.convert(source, **options), options)

    async def convert(self, source: object = None, **options: Unpack[Options]) -> Result:
        return await self._convert(source, options)

    async def links(self, source: object = None, **options: Unpack[Options]) -> list[dict[str, str]]:
        return await self._links(source, options)

    async def validate(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        return await self._read("validate", source, options, "findings")

    async def check(self, source: object = None, **options: Unpack[Options]) -> list[Finding]:
        return await self._read("check", source, options, "findings")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    async def _call(self, method: str, source: object, params: Mapping[str, object]) -> Any:
        # Imported here, because it would double the time that the `richtext` command takes to start.
        import asyncio

        return await asyncio.wrap_future(self._pool.threads.submit(call, self._pool, method, source, params))


def _selects_nothing(source: object, options: Mapping[str, object]) -> bool:
    """A field that isn't set must not give all the `files`."""
    return source is None and all(options.get(name) in (None, False) for name in _SELECTING)


def _run_without_loop(coroutine: Coroutine[Any, Any, _Value]) -> _Value:
    """Runs a coroutine that never waits, so that both renderers share the code that fills holes."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: _Value = end.value
        return result
    raise TypeError("a callback returned something to wait for, and needs an AsyncRenderer")
