"""Imports point one way, and small files do not pay for large libraries."""

import ast
import subprocess
import sys
from functools import cache

import pytest
from support import ROOT, SAMPLES, run

PACKAGE = ROOT / "dtree_cli"
MODULES = sorted(PACKAGE.rglob("*.py"))

# Any layer may also import itself and `errors`.
MAY_IMPORT = {
    "__init__": {"estimator", "library"},
    "__main__": {"cli"},
    "cli": {"__init__", "files", "views", "core"},
    "estimator": {"library", "files", "views", "core"},
    "library": {"files", "core"},
    "files": {"core"},
    "views": {"core"},
    "core": {"kernels"},
    "kernels": set(),
    "errors": set(),
}
ONLY_IN = {"click": {"cli"}, "sklearn": {"estimator"}, "cython": {"kernels"}}
LARGE = {"numpy", "pandas", "pyarrow", "rich", "sklearn", "scipy", "matplotlib", "pygraphviz", "xlsxwriter"}


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports_of(path):
    """Dotted names, those inside functions too."""
    for node in nodes_of(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def offences(is_allowed):
    """The imports that `is_allowed(layer, library, name in it)` refuses."""
    return [
        f"{path.relative_to(ROOT).as_posix()} imports {name}"
        for path in MODULES
        for name in imports_of(path)
        if not is_allowed(layer_of(path), *f"{name}.".split(".")[:2])
    ]


def test_imports_point_one_way():
    def is_allowed(layer, library, part):
        imported = part if part in MAY_IMPORT else "__init__"
        return library != "dtree_cli" or imported in {layer, "errors", *MAY_IMPORT[layer]}

    assert offences(is_allowed) == []


def test_a_library_stays_in_its_layer():
    assert offences(lambda layer, library, _: layer in ONLY_IN.get(library, {layer})) == []


def test_numpy_stays_out_of_the_commands_that_block_it():
    """`main` hides numpy from most commands, which only a test that starts a process would notice."""
    allowed = ("estimator/", "library.py", "files/memory.py", "core/profile.py", "views/evaluation/")
    users = offences(lambda _, library, __: library not in {"numpy", "pandas", "scipy", "matplotlib"})
    assert [user for user in users if not user.removeprefix("dtree_cli/").startswith(allowed)] == []


def test_the_kernels_need_only_the_standard_library():
    known = {*sys.stdlib_module_names, "dtree_cli", "cython"}
    assert offences(lambda layer, library, _: layer != "kernels" or library in known) == []


def test_only_the_command_line_prints_or_exits():
    banned = {"print", "exit", "sys.exit", "SystemExit"}
    calls = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in MODULES
        if layer_of(path) != "cli"
        for node in nodes_of(path)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in banned
    ]
    assert calls == []


def modules_after(script, *arguments):
    report = "print('\\n', *filter(sys.modules.get, sys.modules))"
    script = f"import sys\ntry:\n    {script}\nfinally:\n    {report}"
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], encoding="utf-8")
    loaded = set(printed.splitlines()[-1].split())
    assert "dtree_cli" in loaded
    return loaded


def test_importing_the_package_loads_no_large_library():
    assert modules_after("import dtree_cli") & LARGE == set()


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("--version", ""),
        ("--help", ""),
        ("sample play", ""),
        ("train play.csv", ""),
        ("train play.arff --algo cart --prune ccp", ""),
        ("predict model.json play.csv --proba --why", ""),
        ("explain play.csv --format json", ""),
        ("explain model.json --steps", "rich"),
        ("render model.json --format text", ""),
        ("render model.json -o tree.pdf", "pygraphviz"),
        ("evaluate play.csv --format json", ""),
        ("evaluate play.csv", "rich"),
        ("inspect play.csv --format json", ""),
        ("convert play.csv converted.arff", ""),
        ("weka J48 -t play.arff", ""),
    ],
)
def test_a_small_run_loads_only_what_it_needs(words, needed, tmp_path):
    for name in ("play.csv", "play.arff"):
        (tmp_path / name).write_bytes((SAMPLES / name).read_bytes())
    run("train", "play.csv", "-o", "model.json")
    script = "from dtree_cli.cli.app import main; main()"
    assert modules_after(script, *words.split()) & LARGE <= set(needed.split())


@pytest.mark.parametrize("words", ["predict model.json --row Outlook=Rain", "render model.json"])
def test_using_a_saved_model_does_not_load_the_learner(words):
    run("train", SAMPLES / "play.csv", "-o", "model.json")
    script = "from dtree_cli.cli.app import main; main()"
    assert "dtree_cli.core.learn" not in modules_after(script, *words.split())
