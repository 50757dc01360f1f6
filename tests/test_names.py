"""A constant's name has one value in the whole package."""

import ast
from collections import defaultdict

from referee.files import PACKAGE


def constants(path):
    for node in ast.parse(path.read_bytes()).body:
        match node:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                yield from zip(names, values, strict=True)
            case ast.Assign([ast.Tuple(names)], value):
                yield from ((name, value) for name in names)
            case ast.Assign([ast.Name() as name], value) | ast.AnnAssign(name, _, value):
                yield name, value


def test_no_name_stands_for_two_values():
    values = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        for name, value in constants(path):
            if name.id.isupper() and name.id[0] != "_" and "TypeVar" not in ast.unparse(value):
                values[name.id].add(
                    value.value if isinstance(value, ast.Constant) else ast.unparse(value)
                )
    assert len(values) > 500
    assert {name: found for name, found in values.items() if len(found) > 1} == {}
