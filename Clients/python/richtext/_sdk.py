"""Writes plain data and the objects of Contentful's SDK as JSON, without importing the SDK."""

import json
from collections.abc import Iterator
from typing import Any


def serialise(source: Any) -> str:
    """The SDK's entries refer to each other in cycles, so the linked ones go beside the input, each once."""
    linked: list[Any] = []

    def link_to(resource: Any) -> object:
        if not _is_resource(resource):
            raise TypeError(f"a {type(resource).__name__} is not JSON")
        if "fields" not in resource.raw:
            return resource.raw
        linked.append(resource)
        return {
            "sys": {"type": "Link", "linkType": resource.raw["sys"]["type"], "id": resource.raw["sys"]["id"]}
        }

    def dump(value: object) -> str:
        return json.dumps(value, default=link_to, separators=(",", ":"), allow_nan=False)

    items = _sdk_entries(source)
    main = dump(source if items is None else {"sys": {"type": "Array"}, "items": [item.raw for item in items]})
    linked += _resources_in([item._fields for item in items or ()])
    written = {_key(item.raw) for item in items or ()}
    includes = []
    # The list grows while it is read.
    for resource in linked:
        if _key(resource.raw) not in written:
            written.add(_key(resource.raw))
            includes.append(dump(resource.raw))
            linked += _resources_in(resource._fields)
    return f'[{main},{{"items":[],"includes":[{",".join(includes)}]}}]' if includes else main


def _sdk_entries(source: Any) -> list[Any] | None:
    """The entries of an `Entry`, an `Array` or a list of entries. For plain data it is None."""
    if _is_resource(source):
        return [source]
    if isinstance(getattr(source, "items", None), list):
        return list(source.items)
    if isinstance(source, list) and source and all(map(_is_resource, source)):
        return source
    return None


def _resources_in(value: Any) -> Iterator[Any]:
    """The entries and assets that the SDK has put in place of links."""
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _resources_in(member)
    elif _is_resource(value) and "fields" in value.raw:
        yield value


def _is_resource(value: object) -> bool:
    return isinstance(getattr(value, "raw", None), dict)


def _key(raw: Any) -> tuple[object, ...]:
    """Two spaces may have the same id."""
    system = raw["sys"]
    return system["type"], system["id"], system.get("locale"), system.get("space", {}).get("sys", {}).get("id")
