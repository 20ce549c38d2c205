"""Turns an input and its options into a request, and the reply into a result or an exception."""

import json
from collections.abc import Mapping
from typing import Any

from ._errors import UnreadableError, exception_for
from ._program import Pool
from ._sdk import serialise

# The errors that bytes which aren't one JSON value can cause in the request around them.
_MALFORMED_REQUEST = (-32700, -32600, -32602)


def call(pool: Pool, method: str, source: object, options: Mapping[str, object]) -> Any:
    params = {name.rstrip("_").replace("_", "-"): value for name, value in options.items()}
    # The last of two equal keys wins. Ours follow the input, so that crafted bytes can't allow what we don't.
    params = {"allow-scheme": None, "drafts": None, "edits": None, **params}
    ending = f'{json.dumps(params)[1:]},"jsonrpc":"2.0","id":1,"method":"{method}"}}\n'.encode()

    def ask(input_json: bytes) -> Any:
        return pool.ask(b"".join((b'{"params":{"input":', input_json, b",", ending)))

    if source is None:
        reply = pool.ask(b'{"params":{' + ending)
    elif isinstance(source, str | bytes | bytearray | memoryview):
        data = source.encode(errors="surrogatepass") if isinstance(source, str) else bytes(source)
        is_json = params.get("from") not in ("markdown", "html") and data[:64].lstrip().startswith((b"{", b"["))
        # Not parsing the JSON here is what makes the client fast. Its line breaks are only white space.
        reply = ask(data.replace(b"\n", b" ")) if is_json else None
        if reply is None or reply.get("error", {}).get("code") in _MALFORMED_REQUEST:
            # As a string it may be JSON Lines too, and an error names the true line.
            reply = ask(json.dumps(_decode(data)).encode())
    else:
        reply = ask(serialise(source).encode())
    if "error" in reply:
        raise exception_for(reply["error"])
    return reply["result"]


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig", errors="surrogatepass")
    except UnicodeDecodeError as error:
        message = f"the input is not valid UTF-8 at byte {error.start}"
        raise UnreadableError(
            message, [{"rule": "malformed", "severity": "error", "message": message}]
        ) from error
