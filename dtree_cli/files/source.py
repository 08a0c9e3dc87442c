"""The bytes of an input, from a file or a pipe."""

import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import IO
lazy from lzma import LZMAError

from dtree_cli.errors import DataError, did_you_mean
from dtree_cli.files.limits import check_expansion

_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh[1-9]1AY&SY": "bz2", rb"\xfd7zXZ\x00": "lzma"}
_BLOCK_BYTES = 1 << 22


@dataclass(frozen=True)
class Source:
    name: str  # for messages
    data: bytes = field(repr=False)

    @property
    def checksum(self) -> str:
        """Tells a changed file from the one that a model was trained on. It is no signature."""
        return f"crc32:{zlib.crc32(self.data):08x}:{len(self.data)}"


Readable = Source | str | os.PathLike[str]


def read_source(source: Readable) -> Source:
    """Read a path, or standard input for `-`. A pipe can be read only once, so a `Source` is passed on."""
    if isinstance(source, Source):
        return source
    name = os.fspath(source)
    if name == "-":
        if sys.stdin is None:
            raise DataError("Standard input is closed.", hint="Give a file instead of -.")
        return Source("standard input", sys.stdin.buffer.read())
    # A name may hold bytes that are not text, which no output could show.
    path, name = Path(name), name.encode(errors="backslashreplace").decode()
    try:
        if path.is_dir():
            raise DataError(f"{name} is a folder.", hint="Give one of the files in it.")
        return Source(name, path.read_bytes())
    except FileNotFoundError:
        raise DataError(f"There is no file {name}.", hint=_nearest_file(path)) from None
    except OSError as error:
        raise DataError(f"{name} cannot be read: {error.strerror}.") from None


def _nearest_file(path: Path) -> str:
    neighbours = (neighbour.name for neighbour in path.parent.glob("*"))
    return did_you_mean(path.name, neighbours) or "Check the name and the folder."


def unpacked(source: Source) -> Source:
    """The file inside a compressed one, which is known by its first bytes; any other as it is."""
    module = next((name for magic, name in _COMPRESSIONS.items() if re.match(magic, source.data)), None)
    if module is None:
        return source
    whole = io.BytesIO()
    try:
        with import_module(module).open(io.BytesIO(source.data)) as stream:
            whole.writelines(expanding(source, stream))
    except OSError, EOFError, zlib.error, LZMAError:
        raise damaged(source, "compressed file") from None
    return Source(source.name, whole.getvalue())


def expanding(source: Source, stream: IO[bytes], already: int = 0) -> Iterator[bytes]:
    """The blocks of a stream that unpacks `source`, until they pass the limit."""
    while block := stream.read(_BLOCK_BYTES):
        already += len(block)
        check_expansion(source.name, len(source.data), already)
        yield block


def damaged(source: Source, kind: str) -> DataError:
    return DataError(
        f"{source.name} is a {kind} that is damaged or cut short.", hint="Save or copy it again."
    )
