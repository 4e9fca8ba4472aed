"""Where PGN comes from."""

import os
from collections.abc import Callable
from typing import IO, Any

Source = str | os.PathLike[str] | IO[Any]
Request = tuple[str | Callable[[], bytes], str | None, str]


def request(source: Source, encoding: str | None, language: str) -> Request:
    if not hasattr(source, "read"):
        path = os.fsdecode(source)
        os.stat(path)  # Raises FileNotFoundError and its like.
        return os.path.join(os.curdir, path) if path == "-" else path, encoding, language
    file: Any = source
    is_text = isinstance(file.read(0), str)

    def read() -> bytes:
        some = file.read(1 << 16)
        return bytes(some.encode(errors="replace") if is_text else some)

    return read, None if is_text else encoding, language
