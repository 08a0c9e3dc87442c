"""The bytes of an input, from a file or a pipe."""

from __future__ import annotations

import os
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from dtree_cli.errors import DataError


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
        return Source("standard input", sys.stdin.buffer.read())
    return Source(name, Path(name).read_bytes())
