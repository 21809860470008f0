import tomllib

from tests.support import ROOT


def test_the_wheel_lists_every_folder_of_the_package():
    files = [p for p in (ROOT / "holdem_audit").rglob("*.*") if "__pycache__" not in p.parts]
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in files}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert set(project["tool"]["setuptools"]["packages"]) == folders | {"holdem_audit.grammars"}
