"""Markup for callbacks, in which values stay text wherever they land."""

import functools
import itertools
import re
import string
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from html import escape
from urllib.parse import quote

# The schemes that the render in progress allows beside the usual ones.
allowed_schemes: ContextVar[Iterable[str]] = ContextVar("allowed_schemes", default=())


class Html(str):
    """HTML that is written as it is. `html` makes it safely, and `Html(text)` trusts the text."""

    def __html__(self) -> str:
        """Tells Jinja and Django not to escape it again."""
        return self


class Markdown(str):
    """Markdown that is written as it is. `markdown` makes it safely, and `Markdown(text)` trusts the text."""


def html(template: str, /, *values: object, **named: object) -> Html:
    """Fills a template as `str.format` does, and escapes each value: `html("<b>{}</b>", name)`."""
    return Html(_fill(template, Html, values, named))


def markdown(template: str, /, *values: object, **named: object) -> Markdown:
    """The same as `html`, for Markdown: `markdown("[{}]({})", label, url)`."""
    return Markdown(_fill(template, Markdown, values, named))


def write(value: object, markup: type[str]) -> str:
    """A value as output. `markup` is `Html`, `Markdown`, or `str` for plain text."""
    if type(value) is markup:
        return value
    if markup is Html and hasattr(value, "__html__"):
        return str(value.__html__())
    if isinstance(value, Html | Markdown):
        if not isinstance(value, markup) or markup is str:
            raise TypeError(f"{type(value).__name__} can't be written in another format")
        return value
    if value is None or value is False:
        return ""
    if isinstance(value, Mapping | bytes):
        raise TypeError(f"a {type(value).__name__} is neither text nor markup")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "".join(write(item, markup) for item in value)
    if markup is Markdown:
        return _SPECIAL_IN_MARKDOWN.sub(lambda match: f"&#{ord(match[0])};", str(value))
    return escape(str(value)) if markup is Html else str(value)


# These become entities, which also work inside HTML in Markdown, where a backslash would protect nothing.
_SPECIAL_IN_MARKDOWN = re.compile(r"""[\\`*_\[\]<>&"'{|~#\r\n]|^[-+=:(\s]|[!\s]$|(?<=\d)[.)](?!\S)""")
# Text, whole comments, whole scripts and whole tags. What is left after them is still open.
_CLOSED = re.compile(
    r"""(?:[^<]|<(?![a-z/!])|<!--.*?-->|<(script|style)\b.*?</\1\s*>"""
    r"""|<(?!script\b|style\b|!--)(?:[^>"']|"[^"]*"|'[^']*')*>)*""",
    re.IGNORECASE | re.DOTALL,
)
_OPEN_ATTRIBUTE = re.compile(
    r"""<(?!script\b|style\b|!--)(?:[^"']|"[^"]*"|'[^']*')*?([^\s"'=]+)\s*=\s*(?:"([^"]*)|'([^']*))""",
    re.IGNORECASE,
)
# The address of a link, or of a link's definition.
_OPEN_MARKDOWN_LINK = re.compile(r"(?:\]\(|(?:^|\n)[\s>*+-]*\[[^\]]*\]:)\s*([^\s)]*)\Z")
# Live preview appends these invisible characters to texts.
_SOURCE_MAP = re.compile("[\u200b-\u200d\u2060-\u2063\ufeff\U0001d173-\U0001d17a]{4,}")
_ADDRESS_ATTRIBUTES = {"href", "src", "poster", "action", "formaction", "data", "cite", "xlink:href", "ping"}
_FORMATTER = string.Formatter()
_Piece = tuple[str, int | str | None, str | None, str | None, Callable[[object], str]]


def _fill(template: str, markup: type[str], values: tuple[object, ...], named: dict[str, object]) -> str:
    output = ""
    for literal, field, spec, conversion, writer in _parse(template, markup):
        output += literal
        if field is None:
            continue
        value = values[field] if isinstance(field, int) else _FORMATTER.get_field(field, values, named)[0]
        if conversion:
            value = _FORMATTER.convert_field(value, conversion)
        output += writer(format(value, spec) if spec else value)
    return output


@functools.lru_cache(maxsize=1024)
def _parse(template: str, markup: type[str]) -> list[_Piece]:
    """The pieces as `str.format` sees them, each with the way to write its value."""
    pieces: list[_Piece] = []
    # Only the template decides where a value stands, so an x takes the place of the values before it.
    before = ""
    numbers = itertools.count()
    for literal, field, spec, conversion in _FORMATTER.parse(template):
        before += literal
        if field is not None and field[:1] in ("", ".", "["):
            field = f"{next(numbers)}{field}"
        key = int(field) if field and field.isdigit() else field
        pieces.append((literal, key, spec, conversion, _writer(before, markup)))
        if field is not None:
            before += "x"
    return pieces


def _writer(before: str, markup: type[str]) -> Callable[[object], str]:
    """How to write the value that follows `before`."""
    closed = _CLOSED.match(before + "x")
    open_tag = before[closed.end() if closed else 0 :]
    if not open_tag:
        link = markup is Markdown and _OPEN_MARKDOWN_LINK.search(before)
        if link:
            return lambda value: escape(_address(_text(value), link[1]))
        return lambda value: write(value, markup)
    attribute = _OPEN_ATTRIBUTE.fullmatch(open_tag)
    name = attribute[1].lower() if attribute else ""
    if not attribute or name.startswith("on") or name == "srcdoc":
        return functools.partial(_number, after=open_tag)
    if name in _ADDRESS_ATTRIBUTES:
        start = (attribute[2] or attribute[3] or "").strip()
        return lambda value: escape(_address(_text(value), start))
    if name == "style":
        return lambda value: re.sub(r"[^\w #.,%-]", lambda match: f"\\{ord(match[0]):x} ", _text(value))
    return lambda value: write(_text(value), markup)


def _text(value: object) -> str:
    """In an attribute even markup is text, since its quotes would end the attribute."""
    return "".join(value) if isinstance(value, str) else write(value, str)


def _number(value: object, after: str) -> str:
    if not isinstance(value, int | float):
        raise TypeError(f"only a number is safe after {after!r}: put text in a quoted attribute")
    return str(value)


def _address(text: str, start: str) -> str:
    """A whole address is checked. One that continues `start` can add no scheme and no query."""
    text = _SOURCE_MAP.sub("", text)
    if start:
        # Two slashes at the start would name another host.
        encoded = quote(text.lstrip("/") if start == "/" else text)
        # A slug may have its letters beyond ASCII encoded already.
        return re.sub("%25(?=[89a-fA-F][0-9a-fA-F])", "%", encoded)
    address = text.strip()
    scheme = re.match(r"([^/?#]*):", address)
    allowed = ["http", "https", "mailto", "tel", *map(str.lower, allowed_schemes.get())]
    if scheme and scheme[1].lower() not in allowed:
        return "about:invalid"
    return quote(address, safe="%/:?#[]@!$&'*+,;=")
