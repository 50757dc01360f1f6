"""What holds for the routes as a whole."""

import dataclasses
from typing import get_args, get_type_hints

from pydantic import BaseModel

from referee.web.app import ROUTES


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
