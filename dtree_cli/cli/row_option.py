"""`--row Outlook=Rain,Wind=Strong`: rows that are typed rather than read."""

import re
from collections.abc import Sequence

from dtree_cli.core.schema import Schema
from dtree_cli.errors import SettingsError
from dtree_cli.files.load import DataOptions, Matched, read_rows

_COMMA = "[,，]"
_ANY_NAME = "[^,，=＝]*"


def typed_rows(texts: Sequence[str], schema: Schema, options: DataOptions) -> Matched:
    return read_rows([_pairs(text, schema) for text in texts], schema, options)


def _pairs(text: str, schema: Schema) -> list[tuple[str, str]]:
    """Names and values may hold commas and `=`, so the model's own are tried before cutting at those."""
    values = {attribute.name: attribute.values for attribute in schema.attributes}
    values[schema.target] = schema.classes
    name = rf"\s*({_awkward(list(values))}|{_ANY_NAME})\s*[=＝]"
    pairs: list[tuple[str, str]] = []
    start = 0
    while start < len(text) or not pairs:
        named = re.compile(name).match(text, start)
        if named is None:
            example = f"{schema.attributes[0].name}=..." if schema.attributes else "A=x"
            raise SettingsError(
                f"--row: '{text[start:]}' is not NAME=VALUE.",
                f"Write it as --row {example}, with commas between.",
            )
        typed = named[1].strip()
        value = re.compile(
            rf"(?s)({_awkward(values.get(typed, ()))}|.*?)(?:{_COMMA}?\s*\Z|{_COMMA}(?={name}))"
        )
        found = next(value.finditer(text, named.end()))
        pairs.append((typed, found[1]))
        start = found.end()
    return pairs


def _awkward(words: Sequence[str]) -> str:
    """A pattern for those that hold a comma or `=`, longest first."""
    awkward = sorted((word for word in words if not re.fullmatch(_ANY_NAME, word)), key=len, reverse=True)
    return "|".join(map(re.escape, awkward)) or "(?!)"
