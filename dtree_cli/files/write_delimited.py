"""CSV and TSV that a spreadsheet opens without running any of it."""

import re
from collections.abc import Sequence
from typing import IO, Any

from dtree_cli.files.cells import guarded
from dtree_cli.files.load import Column
from dtree_cli.files.write_lines import Texts, Writable, cells_of, write_lines

SEPARATORS = {"csv": ",", "tsv": "\t"}

_ANY_SEPARATOR = ",;|\t"
_IN_EVERY_FORMULA = "=@(|!"


class Delimited:
    """`also_quoted`: characters that a reader which has to guess the separator might take for it."""

    def __init__(self, form: str, also_quoted: str = "") -> None:
        self.separator = SEPARATORS[form]
        marks = f'{self.separator}{also_quoted}"\r\n'
        self._needs_quotes = re.compile(f"[{marks}]").search
        self._special = marks + _IN_EVERY_FORMULA

    def has_special(self, text: str) -> bool:
        """If not, no part of the text needs quotes or a guard."""
        return any(mark in text for mark in self._special)

    def spell(self, text: str) -> str:
        text = guarded(text)
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text

    def copied(self, texts: Any) -> Texts:
        """A column of texts, to be written as they are."""
        return Texts(texts, self.spell, self._special.encode(), self.separator)

    def typed(self, column: Column, gap: str) -> Writable:
        return cells_of(column, self.spell, gap, before_time=" ")


def write_header(file: IO[bytes], form: str, names: Sequence[str]) -> None:
    file.write(f"{SEPARATORS[form].join(map(Delimited(form, _ANY_SEPARATOR).spell, names))}\n".encode())


def write_delimited(file: IO[bytes], form: str, columns: Sequence[Column], gap: str) -> None:
    style = Delimited(form, f"{_ANY_SEPARATOR} " if len(columns) == 1 else "")
    write_header(file, form, [column.attribute.name for column in columns])
    write_lines(file, [style.typed(column, gap) for column in columns], style.separator)
