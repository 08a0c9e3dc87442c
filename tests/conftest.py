import pytest


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """`train` saves into the working folder."""
    monkeypatch.chdir(tmp_path)
