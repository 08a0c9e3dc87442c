"""Every example in the manual runs, and prints what the manual shows.

A page's blocks run in order, in an empty folder. In a ```console block, a line that starts with `$ ` goes to
bash, with the `> ` lines after it; what follows is its output and errors, where a line `...` stands for any
lines. A ```python block must not raise, and if it has `>>>` prompts it is a doctest.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)", re.MULTILINE)
HERE_DOCUMENT = re.compile(r"(?<!<)<<-? *['\"]?(\w+)")
END = "-- end of command --"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks_of(text):
    """Each block's language, text and first line."""
    for block in BLOCK.finditer(text):
        indent, _, language, body = block.groups()
        yield language, re.sub(f"(?m)^{indent}", "", body), text.count("\n", 0, block.start()) + 2


def examples_of(block):
    """Each command with the output shown for it."""
    before, *parts = COMMAND.split(block)
    assert not before, f"A console block starts with a command, not with {before!r}."
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        command = re.sub(r"(?m)^> ?", "", command)
        word = HERE_DOCUMENT.search(command)
        if word and not command.endswith(f"\n{word[1]}\n"):
            body, end, shown = shown.partition(f"{word[1]}\n")
            command += body + end
        yield command, shown


def matches(shown, printed):
    def lines(text):
        return [line.rstrip() for line in text.strip("\n").splitlines()]

    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + r"\n" for line in lines(shown)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in lines(printed))) is not None


@pytest.fixture
def shell(tmp_path_factory):
    """Runs a command in one bash, in which `dtree` and `python` are those under test."""
    programs = tmp_path_factory.mktemp("bin")
    dtree = "-c 'from dtree_cli.cli.app import main; main()'"
    for name, arguments in {"dtree": dtree, "python": "", "python3": ""}.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n')
        (programs / name).chmod(0o755)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))
    }
    environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["bash"], env=environment, encoding="utf-8", **pipes) as bash:

        def run(command):
            bash.stdin.write(f"eval {shlex.quote(command)} < /dev/null; printf '\\n%s\\n%s\\n' '{END}' $?\n")
            bash.stdin.flush()
            lines = []
            for line in bash.stdout:
                if line == f"{END}\n":
                    break
                lines.append(line)
            return "".join(lines), int(bash.stdout.readline())

        yield run


def run_console(block, place, shell):
    for command, shown in examples_of(block):
        printed, status = shell(command)
        report = f"{place}\n$ {command}The page shows:\n{shown}It exits with {status} and prints:\n{printed}"
        # `...` must not hide a failure.
        if not matches(shown, printed) or (status and shown.strip() in ("", "...")):
            pytest.fail(report, pytrace=False)


def run_python(block, page, line, names):
    if ">>> " not in block:
        exec(compile("\n" * (line - 1) + block, page, "exec"), names)
        return
    example = doctest.DocTestParser().get_doctest(block, names, page, page, line - 1)
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, verbose=False)
    if runner.run(example, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)
    names.update(example.globs)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for bash")
@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_examples_print_what_the_page_shows(page, shell, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())  # as at Python's prompt
    names = {"__name__": "__main__"}
    for language, block, line in blocks_of(page.read_text(encoding="utf-8")):
        if language == "console":
            run_console(block, f"{name_of(page)}, block at line {line}", shell)
        elif language in ("python", "pycon"):
            run_python(block, str(page), line, names)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    def prose(path):
        return re.sub(
            r"`[^`\n]*`", lambda code: code[0].replace("](", ""), BLOCK.sub("", path.read_text("utf-8"))
        )

    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


@pytest.mark.parametrize(
    ("shown", "printed", "verdict"),
    [
        ("a\nb\n", "a  \nb\n\n", True),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("a\n...\n", "a\n", True),
        ("a\n", "a\nb\n", False),
        ("", "Note: a\n", False),
        ("a.c\n", "abc\n", False),
        ("...\nb\n", "ab\n", False),
    ],
)
def test_only_dots_are_forgiving(shown, printed, verdict):
    assert matches(shown, printed) == verdict
