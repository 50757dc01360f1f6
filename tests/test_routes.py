"""What holds for the routes as a whole."""

import dataclasses
import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from pydantic import BaseModel

from referee.web.app import ROUTES

FORMATS = Path(__file__).parents[1] / "docs" / "formats.md"


@pytest.fixture
def manual():
    if not FORMATS.exists():
        pytest.skip("a wheel has no docs")
    return FORMATS.read_text("utf-8").partition("## Routes for programs")[2]


def test_the_manual_lists_the_routes_that_are_tagged_stable(app, manual):
    tagged = {
        f"{method.upper()} {path}"
        for path, methods in app.openapi()["paths"].items()
        for method, operation in methods.items()
        if "stable" in operation["tags"]
    }
    assert tagged == set(re.findall(r"^\| `([A-Z]+ /api\S+)`", manual, re.MULTILINE)) != set()


def test_the_manuals_example_works(host, manual):
    steps = re.findall(r"^(GET|POST) /api(\S+)\n(.*?)^→ (.*?)$", manual, re.MULTILINE | re.DOTALL)
    assert len(steps) == 3
    for method, path, body, shown in steps:
        answer = host.request(method, path, json=json.loads(body) if body else None).json()
        assert json.loads(shown.replace(", …", "")).items() <= answer.items()


def shapes_in(annotation, found):
    """Every model and dataclass in it, at any depth."""
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    if not (is_model or (isinstance(annotation, type) and dataclasses.is_dataclass(annotation))):
        parts = get_args(annotation)
    elif annotation in found:
        parts = ()
    else:
        found.add(annotation)
        hints = annotation.model_fields if is_model else get_type_hints(annotation)
        parts = [hint.annotation if is_model else hint for hint in hints.values()]
    for part in parts:
        shapes_in(part, found)
    return found


def test_no_body_or_answer_is_a_stored_record():
    shapes = set()
    for route in (route for module in ROUTES for route in module.router.routes):
        shapes_in(route.response_model, shapes)
        for body in route.dependant.body_params:
            shapes_in(body.field_info.annotation, shapes)
    assert {"MarkView", "Figures", "Seen"} <= {shape.__name__ for shape in shapes}
    bases = {base for shape in shapes for base in shape.__mro__}
    assert not [base for base in bases if base.__module__.startswith("referee.storage")]
