"""From a file's bytes to what every text reader takes: UTF-8, with each line ending in LF."""

import codecs
import os
import re
from dataclasses import dataclass, field

lazy import chardet

from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files.limits import MAX_LINE_BYTES, long_line_at
from dtree_cli.files.source import Source

_DETECTED = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "gb18030",
    "cp950",
    "cp1251",
    "cp932",
    "cp1252",
]
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: ("utf-8", "utf-8-sig"),
    codecs.BOM_UTF16_LE: ("utf-16", "utf-16-le", "utf-32", "utf-32-le"),
    codecs.BOM_UTF16_BE: ("utf-16", "utf-16-be"),
}
_NAME_IT = "Name its encoding with --encoding, such as utf-8, gbk or cp1251."


@dataclass(frozen=True)
class Text:
    name: str
    data: bytes = field(repr=False)
    notices: list[str]

    def line_at(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def fault(self, line: int, cause: str, hint: str = "") -> DataError:
        return DataError(f"{self.name}, line {line}: {cause}", hint)


def decode(source: Source, given: str | None) -> Text:
    named = given or os.environ.get("DTREE_ENCODING")
    encoding = named or _detect(source)
    data = _with_plain_lines(source.data if not named and encoding == "ascii" else _recoded(source, encoding))
    # DTREE_ENCODING was set for other files too, so it is no surer than a guess.
    is_legacy = not given and not codecs.lookup(encoding).name.startswith(("ascii", "utf"))
    shown = f"{encoding} (from DTREE_ENCODING)" if named else encoding
    notices = [_legacy_notice(source.name, data, shown)] if is_legacy and not data.isascii() else []
    text = Text(source.name, data, notices)
    if (offset := data.find(b"\0")) >= 0:
        raise text.fault(
            text.line_at(offset), "there is a NUL character.", "Remove it or, for UTF-16, use --encoding."
        )
    if (long := long_line_at(data, MAX_LINE_BYTES)) is not None:
        raise text.fault(
            text.line_at(long), f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB."
        )
    return text


def _detect(source: Source) -> str:
    data = source.data
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED)["encoding"]
    if encoding is None:
        raise DataError(
            f"{source.name} is not a table: it holds binary data, such as NUL bytes.",
            hint="dtree reads CSV, ARFF, Excel and Parquet. If this is text, name its --encoding.",
        )
    return encoding


def _recoded(source: Source, encoding: str) -> bytes:
    try:
        codec = codecs.lookup(encoding).name
        for mark, fitting in _BYTE_ORDER_MARKS.items():
            if source.data.startswith(mark) and codec not in fitting:
                raise DataError(
                    f"{source.name} is not {encoding} text: it has the byte order mark of {fitting[0]}.",
                    f"Read it with --encoding {fitting[0]}.",
                )
        text = source.data.decode(encoding)
        return source.data if codec in ("utf-8", "utf-8-sig") else text.encode()
    except DataError:
        raise
    except UnicodeDecodeError as error:
        before = source.data[: error.start].decode(encoding, "replace")
        line = len(re.findall(r"\r\n?|\n", before)) + 1
        raise DataError(f"{source.name}, line {line}: this is not {encoding} text.", _NAME_IT) from None
    except LookupError, ValueError:
        raise SettingsError(f"There is no text encoding '{encoding}'.", _NAME_IT) from None


def _with_plain_lines(data: bytes) -> bytes:
    # DOS tools end a file with Ctrl-Z.
    data = data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    if b"\r" in data:
        if re.search(rb"\r(?!\n)", data):
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        data = data.replace(b"\r", b"")  # four times as quick as replacing CRLF
    return data if data.endswith(b"\n") else data + b"\n"


def _legacy_notice(name: str, data: bytes, encoding: str) -> str:
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 12, 0) if first else 0
    words = re.findall(r"[A-Za-z]*[^\x00-\x7f]\w{0,12}", data[start : start + 200].decode(errors="ignore"))
    example = max(words, key=lambda word: len(word) > 1, default="")  # a lone sign such as № shows little
    return f"Read {name} as {encoding}, which gives '{example}'. If that is garbled, use --encoding."
