"""Runs inside Pyodide, for precompile.js. Only what the site imports is compiled, to stay small."""

import pkgutil
import py_compile
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PACKAGES = "/bundle/packages"
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))


def import_the_site() -> list[str]:
    """Gives the file of every module that is then loaded. Many of ours load only on demand."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, PACKAGES)
    for module in pkgutil.walk_packages([f"{PACKAGES}/holdem_audit"], "holdem_audit."):
        if "._cli" not in module.name and not module.name.endswith("__main__"):
            with suppress(ModuleNotFoundError):  # of an optional dependency
                import_module(module.name)
    import_module("tomllib")
    return [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]


def compiled(file: str, target: str | None = None, name: str | None = None) -> str:
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking does not keep a file's time
    return py_compile.compile(file, target, name, doraise=True, invalidation_mode=mode)


def write_library(loaded: list[str]) -> None:
    """Pyodide's standard library, with bytecode in place of the source that is loaded."""
    with ZipFile(LIBRARY) as old, ZipFile("/library.zip", "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            if name.endswith(".py") and f"{LIBRARY}/{name}" in loaded:
                bytecode = compiled(old.extract(name, "/tmp"), "/tmp/module.pyc", name)
                new.writestr(f"{name}c", Path(bytecode).read_bytes())
            else:
                new.writestr(name, old.read(name))


files = import_the_site()
write_library(files)
for source in files:
    if source.startswith(PACKAGES) and source.endswith(".py"):
        compiled(source)
