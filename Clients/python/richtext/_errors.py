"""The exceptions, and which of the protocol's errors each stands for."""

from collections.abc import Sequence
from typing import Any

from ._types import Finding


class RichTextError(Exception):
    """The base of all exceptions here. `findings` has the details as data."""

    def __init__(self, message: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


class UnreadableError(RichTextError):
    """The input can't be read, holds no rich text, or passes a limit."""


class NotFoundError(RichTextError):
    """Nothing matches `entry`, `content_type`, `field` or `locale`, or the response has no entries."""


class RenderError(RichTextError):
    """Rendering failed, or there was a warning under `strict`."""


class OptionError(RichTextError, ValueError):
    """An option is unknown, or has a wrong value."""


class ProgramError(RichTextError):
    """The program can't be started, or ended before it replied."""


class ProgramTimeoutError(ProgramError, TimeoutError):
    """The program took too long, and was ended."""


_BY_CODE = {
    1: UnreadableError,
    2: NotFoundError,
    3: RenderError,
    4: RenderError,
    -32602: OptionError,
    -32700: UnreadableError,
}


def exception_for(error: dict[str, Any]) -> RichTextError:
    kind = _BY_CODE.get(error["code"], RichTextError)
    return kind(error["message"], error.get("data", {}).get("findings", ()))
