"""Fills the holes in a document with what the callbacks return."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._markup import write

Callbacks = Mapping[str, Callable[..., object]]


class Filler:
    """Knows a renderer's callbacks. It is asynchronous, but waits only where a callback does."""

    def __init__(self, callbacks: Mapping[str, Callbacks], markup: type[str], *, can_wait: bool) -> None:
        self._callbacks = {
            (kind, name): callbacks[kind][name] for kind in callbacks for name in callbacks[kind]
        }
        self._wrappers = {key for key, callback in self._callbacks.items() if _takes_default(callback)}
        self._markup = markup
        self._can_wait = can_wait

    async def fill(self, output: list[Any], holes: list[Any]) -> str:
        """It goes from the outside in, so a hole in a default that nobody uses costs no callback."""
        filled: dict[int, str] = {}

        async def join(parts: list[Any]) -> str:
            texts = []
            for part in parts:
                if isinstance(part, str):
                    texts.append(part)
                    continue
                if part["hole"] not in filled:
                    filled[part["hole"]] = await fill_hole(holes[part["hole"]])
                texts.append(filled[part["hole"]].replace("\n", part.get("newline", "\n")))
            return self._markup("".join(texts))

        async def fill_hole(hole: dict[str, Any]) -> str:
            key = (hole["kind"], hole["name"])
            if hole["kind"] == "nodes":
                arguments = [hole["node"], await join(hole["content"])]
            else:
                arguments = [hole["entry"]]
                for entry in _with_targets(hole["entry"]):
                    for name, parts in entry.pop("rendered", {}).items():
                        entry["fields"][name] = await join(parts)
            named = {"default": await join(hole["default"])} if key in self._wrappers else {}
            value = self._callbacks[key](*arguments, **named)
            if inspect.iscoroutine(value) and not self._can_wait:
                value.close()
                raise TypeError(f"the callback for {hole['name']} is async, and needs an AsyncRenderer")
            if inspect.isawaitable(value):
                value = await value
            return await join(hole["default"]) if value is None else write(value, self._markup)

        return await join(output)


def _with_targets(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """An entry and all that it links to. A JSON field may look like an entry, so only `followed` counts."""
    yield entry
    for name in entry.pop("followed", ()):
        value = entry["fields"][name]
        for target in value if isinstance(value, list) else [value]:
            yield from _with_targets(target)


def _takes_default(callback: Callable[..., object]) -> bool:
    try:
        return "default" in inspect.signature(callback).parameters
    except ValueError:
        # Some built-in functions have no signature.
        return False
