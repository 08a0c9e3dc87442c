"""Saved models: flat JSON, as docs/model-format.md describes it. Loading runs no code and checks all."""

import json
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from dtree_cli.core.model import Model
from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.core.settings import NAMES, Settings
from dtree_cli.errors import DtreeError, ModelError
from dtree_cli.files.atomic import Inputs, write_file
from dtree_cli.files.options import DataOptions
from dtree_cli.files.origin import DataFile, Origin
from dtree_cli.files.source import Readable, Source, read_source
from dtree_cli.files.tree_json import Lists, list_text, lists_of, tree_from, typed_lists
lazy from dtree_cli.core.checks import check_model

KIND = "dtree model"
FORMAT = 1

_HEAD_BYTES = 200
_NO_ORIGIN = Origin()
_RETRAIN = "Train it again, or restore it from a copy."


class Saved(NamedTuple):
    model: Model
    origin: Origin


def save_model(model: Model, path: str, origin: Origin = _NO_ORIGIN, inputs: Inputs = ()) -> None:
    write_file(path, model_bytes(model, origin), inputs)


def model_bytes(model: Model, origin: Origin = _NO_ORIGIN) -> bytes:
    """One line for each attribute and each list of the tree."""
    description, lists = _describe(model, origin), lists_of(model.tree)
    texts = {key: _json(value) for key, value in description.items()}
    texts["attributes"] = _block("[", [_json(attribute) for attribute in description["attributes"]], "]")
    texts["tree"] = _block("{", [f'"{name}": {list_text(items)}' for name, items in lists.items()], "}")
    texts["checksum"] = _json(checksum(description, lists))
    members = ",\n".join(f'  "{key}": {text}' for key, text in texts.items())
    # A file name may hold bytes that are not text; its escapes are the same as JSON's.
    return f"{{\n{members}\n}}\n".encode(errors="backslashreplace")


def load_model(source: Readable) -> Saved:
    source = read_source(source)
    document = _parse(source)
    try:
        return _read(document)
    except KeyError as error:
        raise ModelError(f"{source.name} is damaged: {error} is missing.", _RETRAIN) from None
    except RecursionError:
        raise ModelError(f"{source.name} is damaged: it is nested too deeply.", _RETRAIN) from None
    except DtreeError as error:
        raise ModelError(f"{source.name} is damaged: {error.message.rstrip('.')}.", _RETRAIN) from None


def is_json(source: Source) -> bool:
    """Whether this is meant for a model rather than a table, sound or not."""
    return re.match(r'\{\s*("\w+"\s*:|\}\s*$|$)', _head(source.data)) is not None


def holds_model(path: str) -> bool:
    with Path(path).open("rb") as file:
        return _starts_as_model(file.read(_HEAD_BYTES))


def checksum(document: dict[str, Any], lists: Lists) -> str:
    """Of the content and not of its layout, so that other line endings or indents do no harm."""
    description = {key: value for key, value in document.items() if key not in ("tree", "checksum")}
    crc = zlib.crc32(json.dumps(description, sort_keys=True).encode())
    for name in sorted(lists):
        crc = zlib.crc32(lists[name], crc)
    return f"{crc:08x}"


def _describe(model: Model, origin: Origin) -> dict[str, Any]:
    def describe(attribute: Attribute) -> dict[str, Any]:
        values = {"values": attribute.values} if attribute.is_nominal else {}
        return {"name": attribute.name, "type": attribute.kind, **values}

    def plain(value: object) -> object:
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return {
        "kind": KIND,
        "format": FORMAT,
        "target": model.schema.target,
        "classes": model.schema.classes,
        "attributes": [describe(attribute) for attribute in model.schema.attributes],
        "settings": {name: plain(getattr(model.settings, name)) for name in NAMES},
        "data_options": origin.options.to_json(),
        "training_file": origin.training and origin.training._asdict(),
        "validation_file": origin.validation and origin.validation._asdict(),
        **({"class_type": origin.class_type} if origin.class_type else {}),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(opening: str, lines: list[str], closing: str) -> str:
    return opening + ",".join(f"\n    {line}" for line in lines) + f"\n  {closing}"


def _head(data: bytes) -> str:
    return data[:_HEAD_BYTES].decode(json.detect_encoding(data), errors="ignore").lstrip()


def _starts_as_model(data: bytes) -> bool:
    return re.match(rf'\{{\s*"kind"\s*:\s*"{KIND}"', _head(data)) is not None


def _parse(source: Source) -> dict[str, Any]:
    if not source.data:
        raise ModelError(f"{source.name} is empty, so it is not a dtree model.", _RETRAIN)
    try:
        document = json.loads(source.data)
    except (ValueError, RecursionError) as error:
        if _starts_as_model(source.data):
            place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise ModelError(f"{source.name}{place}: the model is cut short or damaged.", _RETRAIN) from None
        document = None
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise ModelError(f"{source.name} is not a dtree model.", "`dtree train DATA` saves one.")
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise ModelError(
            f"{source.name} is a model of format {version}, newer than this dtree's format {FORMAT}.",
            "Upgrade dtree, or train the model again with this one.",
        )
    return document


def _read(document: dict[str, Any]) -> Saved:
    if document["format"] != FORMAT:
        raise ModelError("its format is unknown")
    lists = typed_lists(_member(document, "tree", dict))
    model = Model(_schema(document), _settings(_member(document, "settings", dict)), tree_from(lists))
    check_model(model)
    origin = Origin(
        DataOptions.from_json(document["data_options"]),
        _data_file(document, "training_file"),
        _data_file(document, "validation_file"),
        _member(document, "class_type", str) if "class_type" in document else None,
    )
    if document["checksum"] != checksum(document, lists):
        raise ModelError("it was edited after it was saved, for its checksum does not match")
    return Saved(model, origin)


def _schema(document: dict[str, Any]) -> Schema:
    attributes = []
    for entry in _member(document, "attributes", list):
        kind = _member(entry, "type", str)
        values = _names(entry, "values") if kind == "nominal" else ()
        attributes.append(Attribute(_member(entry, "name", str), entry["type"], values))
    return Schema(tuple(attributes), _member(document, "target", str), _names(document, "classes"))


def _settings(saved: dict[str, Any]) -> Settings:
    """`Settings` checks its own choices and numbers, which leaves the switches and the names."""
    names = [name for name in NAMES if name in saved]  # one that came after the model has its default
    for name in names:
        default = getattr(Settings, name)
        if isinstance(default, (bool, str)):
            _member(saved, name, type(default))
    if saved.get("root") is not None:
        _member(saved, "root", str)
    return Settings(**{name: saved[name] for name in names})


def _data_file(document: dict[str, Any], key: str) -> DataFile | None:
    entry = document[key]
    return None if entry is None else DataFile(_names(entry, "path"), _member(entry, "checksum", str))


def _member[Expected](entry: object, key: str, kind: type[Expected]) -> Expected:
    value = entry[key] if isinstance(entry, dict) else None
    if not isinstance(value, kind):
        raise ModelError(f"'{key}' is of the wrong type")
    return value


def _names(entry: object, key: str) -> tuple[str, ...]:
    names = tuple(_member(entry, key, list))
    if not set(map(type, names)) <= {str}:
        raise ModelError(f"'{key}' is not a list of names")
    return names
