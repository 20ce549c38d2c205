"""Fills the holes in a document with what the callbacks return, and answers the program's questions."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._markup import write

Callbacks = Mapping[str, Callable[..., object]]

# In a node's default, this hole stands for the node's own content.
_OWN_CONTENT = -1


class Filler:
    """Knows some callbacks. It is asynchronous, but waits only where a callback does."""

    def __init__(self, callbacks: Mapping[str, Callbacks], markup: type[str], *, can_wait: bool) -> None:
        self.callbacks = callbacks
        self._wrappers = {
            (kind, name)
            for kind, named in callbacks.items()
            for name, callback in named.items()
            if _takes_default(callback)
        }
        self._markup = markup
        self._can_wait = can_wait

    @property
    def names(self) -> dict[str, list[str]]:
        return {kind: list(named) for kind, named in self.callbacks.items()}

    async def fill(self, output: list[Any], holes: list[Any]) -> str:
        """It goes from the outside in, so a hole in a default that nobody uses costs no callback."""
        filled: dict[int, str] = {}

        async def join(parts: list[Any], content: str = "") -> str:
            texts = []
            for part in parts:
                if isinstance(part, str):
                    texts.append(part)
                    continue
                # A hole is its number, unless its line breaks have to become something else.
                number, newline = (part, None) if isinstance(part, int) else (part["hole"], part["newline"])
                if number != _OWN_CONTENT and number not in filled:
                    filled[number] = await fill_hole(holes[number])
                text = filled.get(number, content)
                texts.append(text if newline is None else text.replace("\n", newline))
            return self._markup("".join(texts))

        async def fill_hole(hole: dict[str, Any]) -> str:
            kind, name = hole["kind"], hole["name"]
            content = ""
            if kind == "nodes":
                # Most content is one string, which needs no coroutine.
                parts = hole["content"]
                is_finished = len(parts) == 1 and isinstance(parts[0], str)
                content = self._markup(parts[0]) if is_finished else await join(parts)
            arguments = (hole["node"], content) if kind == "nodes" else (hole["entry"],)
            has_target = kind != "nodes" or hole["node"]["data"]
            if has_target:
                for owner, field, parts in _take_rich_text(hole):
                    owner[field] = await join(parts)
            named = {"default": await join(hole["default"], content)} if (kind, name) in self._wrappers else {}
            value = self.callbacks[kind][name](*arguments, **named)
            if type(value) is self._markup:
                return value
            if hasattr(value, "__await__"):
                value = await self._wait_for(value, name)
            return await join(hole["default"], content) if value is None else write(value, self._markup)

        return await join(output)

    async def answer(self, question: dict[str, Any], address: Any) -> object:
        """An entry's address, or whether its callback hides it."""
        kind, name, entry = question["kind"], question.get("name", "address"), question["entry"]
        for owner, field, words in _take_rich_text(question):
            owner[field] = self._markup(write(words, self._markup))
        named = {"default": self._markup("default")} if (kind, name) in self._wrappers else {}
        value = address(entry) if kind == "address" else self.callbacks[kind][name](entry, **named)
        if hasattr(value, "__await__"):
            value = await self._wait_for(value, name)
        if value is None:
            return None
        return str(value) if kind == "address" else not write(value, self._markup).strip()

    async def _wait_for(self, value: Any, name: str) -> object:
        if inspect.iscoroutine(value) and not self._can_wait:
            value.close()
            raise TypeError(f"the callback for {name} is async, and needs an AsyncRenderer")
        return await value


def _take_rich_text(hole: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str, list[Any]]]:
    """The rendered rich text in a hole, each with the dictionary that is to hold it, and its key there."""
    entry = hole.get("entry") or hole["node"].get("asset")
    if entry is None:
        # A node's target keeps its rich text as an SDK has it, so its markup stays in `rendered`.
        target = hole["node"]["data"].get("target")
        rendered = target.get("rendered", {}) if isinstance(target, dict) else {}
        for name, parts in rendered.items():
            yield rendered, name, parts
        return
    for name, parts in entry.pop("rendered", {}).items():
        yield entry["fields"], name, parts
    # A JSON field may look like an entry, so only `followed` counts.
    for name in entry.pop("followed", ()):
        value = entry["fields"][name]
        for target in value if isinstance(value, list) else [value]:
            yield from _take_rich_text({"entry": target})


def _takes_default(callback: Callable[..., object]) -> bool:
    try:
        return "default" in inspect.signature(callback).parameters
    except ValueError:
        # Some built-in functions have no signature.
        return False
