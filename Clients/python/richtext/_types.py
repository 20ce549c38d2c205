"""The data that goes to the program and comes back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict


class Options(TypedDict, total=False):
    """The program's long options, with underscores for dashes, and the callbacks. `from_` is `--from`."""

    from_: str | None
    select: str | None
    entry: str | None
    content_type: str | None
    field: str | None
    locale: str | None
    all: bool
    flavor: str | None
    allow_scheme: Sequence[str]
    strict: bool
    drafts: bool
    edits: bool
    to: Literal["html", "markdown", "text", "terminal", "json", "hast"]
    standalone: bool
    toc: bool
    heading_ids: bool
    highlight: bool
    link_target: str | None
    link_rel: str | None
    float: str | None
    width: int | None
    color: str | None
    bidi: str | None
    chunks: int | None
    separator: str | None
    entries: Mapping[str, Callable[..., object]] | None
    inlines: Mapping[str, Callable[..., object]] | None
    nodes: Mapping[str, Callable[..., object]] | None
    address: Callable[[Any], object] | None


class _Place(TypedDict, total=False):
    file: str
    line: int
    column: int
    entry: str
    field: str
    locale: str
    path: str
    target: dict[str, str]
    title: str
    context: str
    url: str


class Finding(_Place):
    """An error, a warning or a note. Decide by its `rule`, since the words of a message may change."""

    rule: str
    severity: Literal["error", "warning", "note"]
    message: str


class Document(TypedDict):
    """One rich text field or page. `output` is a string, or for `json` and `hast` a dict."""

    entry: str | None
    contentType: str | None
    field: str | None
    locale: str | None
    title: str | None
    output: Any


class Result(NamedTuple):
    documents: list[Document]
    findings: list[Finding]
