"""The format that `--format` and the extension of `-o FILE` agree on."""

from collections.abc import Container, Mapping
from pathlib import Path

from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files.atomic import is_stream
from dtree_cli.files.model_json import holds_model

ANY_TEXT = ".txt"


def refuse_extensions(path: str, cause: str, remedies: Mapping[str, str]) -> None:
    """`remedies` gives, for each piece of advice, the extensions that call for it."""
    for remedy, extensions in remedies.items():
        if Path(path).suffix.lower() in extensions.split():
            raise SettingsError(f"-o {path}: {cause}.", remedy)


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


def check_not_a_model(path: str) -> None:
    """Other JSON must not take the place of one."""
    if not is_stream(path) and Path(path).exists() and holds_model(path):
        raise DataError(f"Will not write over {path}: it is a dtree model.", "Name another file.")
