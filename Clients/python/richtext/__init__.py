"""Renders Contentful rich text to HTML, Markdown and text, with callbacks for your own entries and nodes."""

from ._errors import (
    NotFoundError,
    OptionError,
    ProgramError,
    ProgramTimeoutError,
    RenderError,
    RichTextError,
    UnreadableError,
)
from ._markup import Html, Markdown, html, markdown
from ._renderer import AsyncRenderer, Renderer
from ._types import Document, Finding, Options, Result

__all__ = [
    "AsyncRenderer",
    "Document",
    "Finding",
    "Html",
    "Markdown",
    "NotFoundError",
    "OptionError",
    "Options",
    "ProgramError",
    "ProgramTimeoutError",
    "RenderError",
    "Renderer",
    "Result",
    "RichTextError",
    "UnreadableError",
    "html",
    "markdown",
]
