"""What pyproject.toml cannot say. HOLDEM_AUDIT_COMPILE=1 compiles the hot modules with mypyc."""

import ast
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path("holdem_audit")
COMPILED_FOLDERS = {"_replay", "_ledger"}
COMPILED_MARK = "# Compiled by mypyc."  # any other module asks for it with this line
OPEN_CLASSES = {"Fact", "Undecided"}  # modules that are not compiled may subclass these

IMPORTS = """
import dataclasses, typing
from holdem_audit._values.frozen import by_value
if typing.TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
"""
BASES = {"Frozen", "Mutable"}
EVENT = "Event"
COPIES = {"on_line": {"line": "int"}, "for_player": {"line": "int", "player": "str"}}
DATACLASS = "dataclasses.dataclass(init=False, eq=False, repr=False)"
NO_CYCLES = "mypyc_attr(acyclic=True)"
OPEN = "mypyc_attr(allow_interpreted_subclasses=True)"
C_FLAGS = ["-fno-plt"] if sys.platform == "linux" else []  # calls into Python are then direct


def hot_modules() -> list[Path]:
    return sorted(
        path
        for path in PACKAGE.rglob("*.py")
        if path.stem != "__init__"
        if path.parts[1] in COMPILED_FOLDERS or COMPILED_MARK in path.read_text("utf-8")
    )


def with_native_classes(source: str) -> str:
    """mypyc reads the fields of only its own classes quickly, so msgspec's are written out."""
    module = ast.parse(source)
    known: dict[str, tuple[str, list[ast.AnnAssign]]] = {base: (base, []) for base in BASES}
    for kind in [node for node in module.body if isinstance(node, ast.ClassDef)]:
        parent = ast.unparse(kind.bases[-1]) if kind.bases else ""
        if parent in known:
            base, inherited = known[parent]
            known[kind.name] = base, inherited + list(filter(is_field, kind.body))
            write_out(kind, *known[kind.name])
            after = module.body.index(kind) + 1
            module.body[after:after] = ast.parse(f"by_value({kind.name}, {base == 'Frozen'})").body
        if kind.name in OPEN_CLASSES:
            kind.decorator_list.append(expression(OPEN))
    if len(known) == len(BASES) and not any(f"class {name}" in source for name in OPEN_CLASSES):
        return source
    start = sum(getattr(node, "module", "") == "__future__" for node in module.body) + 1
    module.body[start:start] = ast.parse(IMPORTS).body
    return ast.unparse(module)


def write_out(kind: ast.ClassDef, base: str, fields: list[ast.AnnAssign]) -> None:
    finishes = any(getattr(node, "name", "") == "__post_init__" for node in kind.body)
    names = [field.target.id for field in fields]
    changed = ", ".join(f"changes.get({name!r}, self.{name})" for name in names)
    methods = [
        constructor(fields, finishes),
        f"def __replace__(self, **changes: typing.Any) -> object: return {kind.name}({changed})",
        *copies(kind, names),
    ]
    kind.body = [
        ast.AnnAssign(node.target, node.annotation, None, 1) if is_field(node) else node
        for node in kind.body
        if getattr(node, "name", "") not in COPIES or kind.name != EVENT
    ] + ast.parse("\n".join(methods)).body
    kind.bases = [node for node in kind.bases if ast.unparse(node) not in BASES]
    kind.decorator_list = [expression(DATACLASS), *[expression(NO_CYCLES)] * (base == "Frozen")]


def copies(kind: ast.ClassDef, names: list[str]) -> list[str]:
    """An event's `on_line` and `for_player`, without msgspec."""
    if EVENT not in [kind.name, *map(ast.unparse, kind.bases)]:
        return []
    methods = []
    for method, given in COPIES.items():
        parameters = ", ".join(f"{name}: {type}" for name, type in given.items())
        values = ", ".join(name if name in given else f"self.{name}" for name in names)
        copy = f"typing.cast(Self, {kind.name}({values}))"
        methods.append(f"def {method}(self, {parameters}) -> Self: return {copy}")
    return methods


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def is_field(node: ast.stmt) -> bool:
    return isinstance(node, ast.AnnAssign) and "ClassVar" not in ast.unparse(node.annotation)


def constructor(fields: list[ast.AnnAssign], finishes: bool) -> str:
    parameters, steps = ["self"], []
    for field in fields:
        name, parameter = field.target.id, ast.unparse(field)
        declared, _, factory = parameter.removesuffix(")").partition(" = field(default_factory=")
        parameters.append(f"{declared} | None = None" if factory else parameter)
        fallback = f" if {name} is not None else {factory}()" if factory else ""
        steps.append(f"self.{name} = {name}{fallback}")
    steps += ["self.__post_init__()"] if finishes else []
    return f"def __init__({', '.join(parameters)}) -> None: {'; '.join(steps) or 'pass'}"


def compiled_modules() -> list[object]:
    from mypyc.build import mypycify

    arguments = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    for path in hot_modules():
        copy = "build/with_native_classes" / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(with_native_classes(path.read_text("utf-8")), "utf-8")
        arguments += ["--shadow-file", str(path), str(copy)]
    arguments += map(str, hot_modules())
    extensions = mypycify(
        arguments, opt_level="2", debug_level="0", multi_file=True, group_name="holdem_audit"
    )
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
    return extensions


def build() -> None:
    from setuptools import find_namespace_packages, setup
    from setuptools.command.build_py import build_py

    class BuildWithGrammarCache(build_py):
        def run(self) -> None:
            super().run()
            fill = "from holdem_audit._formats.grammar.patterns import fill_cache; fill_cache()"
            folder = "." if self.editable_mode else self.build_lib
            script = f"import sys; sys.path.insert(0, {folder!r}); {fill}"
            subprocess.run([sys.executable, "-B", "-c", script], check=True)

    packages = [*find_namespace_packages(include=["holdem_audit*"]), "holdem_audit.grammars"]
    options = {"packages": packages, "cmdclass": {"build_py": BuildWithGrammarCache}}
    if os.environ.get("HOLDEM_AUDIT_COMPILE") != "1":
        setup(**options)
    elif find_spec("mypyc") is None:
        # pip installs it, and then runs this file again.
        setup(**options, setup_requires=["mypy>=2.5"])
    else:
        setup(**options, ext_modules=compiled_modules())


if __name__ == "__main__":
    build()
