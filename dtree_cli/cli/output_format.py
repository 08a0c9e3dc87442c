"""The format that `--format` and the extension of `-o FILE` agree on."""

from __future__ import annotations

from collections.abc import Container, Mapping
from pathlib import Path

from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import is_stream

ANY_TEXT = ".txt"


def chosen_format(
    typed: str | None, path: str, by_extension: Mapping[str, str], binary: Container[str] = ()
) -> str:
    """The default is the format of a `.txt` file, a name that suits any format but the `binary` ones."""
    extension = Path(path).suffix.lower()
    implied = by_extension.get(extension)
    if typed is None:
        if implied is None and not is_stream(path):
            hint = f"Add --format, or end the name in one of {' '.join(by_extension)}"
            raise SettingsError(f"-o {path}: the name does not tell the format.", hint)
        return implied or by_extension[ANY_TEXT]
    if implied not in (None, typed) and (extension != ANY_TEXT or typed in binary):
        raise SettingsError(
            f"--format {typed} contradicts -o {path}.", "Leave --format out, or rename the file."
        )
    return typed
