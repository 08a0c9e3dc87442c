"""The fixed parts of the HTML report and of the Python export."""

from importlib.resources import files


def asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
