"""Writing a file whole or not at all, and never over an input."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dtree_cli.errors import DataError

STANDARD_STREAM = "-"

# These name an open descriptor, which may lead to a regular file that the shell is writing to.
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_REMEDIES = {
    errno.ENOSPC: "Free some space.",
    errno.EDQUOT: "Free some space.",
    errno.EFBIG: "Write it to a disk that takes larger files.",
}

Inputs = Iterable[str | None]  # as typed; None stands for an option that was not given


def check_output(path: str, inputs: Inputs = ()) -> None:
    """Refuse a path that cannot or must not be written. Call it before the long work starts."""
    if path == STANDARD_STREAM:
        return
    if not path or path.endswith(("/", os.sep)) or Path(path).is_dir():
        raise DataError(f"Cannot write '{path}': it names a folder.", "Give the name of a file.")
    if any(_is_same_file(path, name) for name in inputs if name is not None):
        raise DataError(f"Will not write over {path}: it is an input of this command.", "Name another file.")
    if is_stream(path):
        return
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise DataError(f"Cannot write {path}: there is no folder {Path(path).parent}.", "Create it first.")
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise DataError(f"Cannot write {path}: it or its folder is read-only.", "Name another file.")


def is_stream(path: str) -> bool:
    """Whether `path` is standard output, a device or a pipe: those are written to, never replaced."""
    if path == STANDARD_STREAM or path.startswith(_DESCRIPTORS):
        return True
    return Path(path).exists() and not Path(path).is_file()


def is_standard_output(path: str) -> bool:
    return path in (STANDARD_STREAM, "/dev/stdout", "/dev/fd/1")


def write_file(path: str, data: bytes | str, inputs: Inputs = ()) -> None:
    """Text is written as UTF-8, with its line endings as they are."""
    with open_output(path, inputs) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def open_output(path: str, inputs: Inputs = ()) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` once the block has ended without an error."""
    check_output(path, inputs)
    if is_stream(path):  # a program with no console, as under pythonw, has no sys.stdout
        sys.stdout.flush()
    if is_standard_output(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        with Path(path).open("ab") if is_stream(path) else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = _REMEDIES.get(error.errno or 0, "If a program has it open, close that.")
        raise DataError(f"Cannot write {path}: {error.strerror or error}.", hint) from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    # A rename is atomic only within one file system. The random name keeps parallel runs apart.
    draft = target.with_name(f".dtree-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there is no old file, or the file system has no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_same_file(output: str, name: str) -> bool:
    """By identity, so that links, other spellings and `< FILE` are all seen through."""
    try:
        read = os.fstat(sys.stdin.fileno()) if name == STANDARD_STREAM else Path(name).stat()
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, Path(output).stat())
    except OSError:
        return False
