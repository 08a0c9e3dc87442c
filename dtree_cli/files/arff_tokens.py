"""ARFF's words, as Weka cuts them: commas and spaces only separate, and `%` starts a comment anywhere."""

import re
from collections.abc import Sequence
from functools import cache

from dtree_cli.files.separators import outside, squeezed

_QUOTED = r"""'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*\""""
_UNCLOSED = r"""['"].*"""  # the end of the line closes it
_WORD = r"""[^\x00-\x20,{}%'"]+"""
_TOKEN = re.compile(rf"{_QUOTED}|{_UNCLOSED}|%.*|[{{}}]|{_WORD}")
_WHOLE_TOKEN = re.compile(rf"[ \t]*(?:{_QUOTED}|{_WORD})[ \t]*")
_ESCAPES = dict(zip("ntrabfv", "\n\t\r\a\b\f\v", strict=True))
_SEPARATORS = bytes(code for code in range(0x21) if code != ord("\n"))
_BLOCK_BYTES = 1 << 22


def tokens(line: str) -> list[str]:
    """With their quotes still on, so that `'?'` and `'{'` differ from `?` and `{`."""
    found: list[str] = _TOKEN.findall(line)
    return found[:-1] if found and found[-1].startswith("%") else found


def are_tokens(cells: Sequence[str]) -> bool:
    """Whether cutting at commas has given just one value in each cell."""
    return all(map(_WHOLE_TOKEN.fullmatch, cells))


def unquote(token: str) -> str:
    token = token.strip(" \t")
    if not token.startswith(("'", '"')):
        return token
    inside = token[1:-1] if re.fullmatch(_QUOTED, token) else token[1:]
    return re.sub(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)", _unescape, inside) if "\\" in inside else inside


def unquote_all(cells: Sequence[str]) -> list[str]:
    together = "".join(cells)
    return list(map(unquote, cells)) if any(mark in together for mark in "'\" \t") else list(cells)


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 8)) if match[1][0] in "01234567" else _ESCAPES.get(match[1], match[1])


def plain_rows(data: bytes, start: int) -> bytes:
    """The same rows on the same lines, written so that they can be cut at commas.

    Comments go, one comma stands between tokens, and commas and braces inside quotes become octal escapes.
    """
    special = re.compile(rf"({_QUOTED}|{_UNCLOSED}|%.*)".encode())
    blocks = []
    while start < len(data):
        end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        block = data[start:end]
        if any(mark in block for mark in (b"'", b'"', b"%")):
            block = outside(special, block, _with_commas, cache(_plain_token))
        else:
            block = _with_commas(block)
        blocks.append(squeezed(block, b",").replace(b"{,", b"{").replace(b",}", b"}"))
        start = end
    return b"".join(blocks)


def _with_commas(data: bytes) -> bytes:
    data = data.translate(bytes.maketrans(_SEPARATORS, b"," * len(_SEPARATORS)))
    return data.replace(b"{", b",{").replace(b"}", b"},")


def _plain_token(token: bytes) -> bytes:
    return b"" if token.startswith(b"%") else f",{as_token(unquote(token.decode()))},".encode()


def as_token(value: str) -> str:
    return "'" + re.sub(r"[\x00-\x1f,{}'\\]", lambda match: f"\\{ord(match[0]):03o}", value) + "'"
