"""Where a model's rows came from, so that `explain` can read them again."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dtree_cli.files.atomic import is_stream
from dtree_cli.files.options import DataOptions
from dtree_cli.files.source import Source, read_source


class DataFile(NamedTuple):
    path: tuple[str, ...]  # the steps from the model's folder, alike on every system; none for a pipe
    checksum: str


class Origin(NamedTuple):
    options: DataOptions = DataOptions()
    training: DataFile | None = None
    validation: DataFile | None = None
    class_type: str | None = None  # int, float or bool, if Python gave the classes as such


def refer_to(path: str, checksum: str, model_path: str) -> DataFile:
    if is_stream(path):
        return DataFile((), checksum)
    file = Path(path).parent.resolve() / Path(path).name
    try:
        return DataFile(Path(os.path.relpath(file, _folder_of(model_path))).parts, checksum)
    except ValueError:  # on another Windows drive
        return DataFile((file.name,), checksum)


def places_of(file: DataFile, model_path: str) -> list[str]:
    """The files that could be it: where it was, beside the model, or in the working folder."""
    if not file.path:
        return []
    folder, name = _folder_of(model_path), file.path[-1]
    places = (folder.joinpath(*file.path), folder / name, Path(name))
    return [os.path.normpath(place) for place in places if os.path.isfile(place)]  # noqa: PTH113 (never raises)


def unchanged_copies(file: DataFile, model_path: str) -> Iterator[Source]:
    sources = map(read_source, places_of(file, model_path))
    return (source for source in sources if source.checksum == file.checksum)


def _folder_of(model_path: str) -> Path:
    return Path.cwd() if is_stream(model_path) else Path(model_path).resolve().parent
