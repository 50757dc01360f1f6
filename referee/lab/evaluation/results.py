"""Each hand's counts, kept in a file so that two runs can be compared pair by pair."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt, ValidationError

from referee.errors import BadInputError
from referee.files import require_file


class HandResult(BaseModel, frozen=True):
    seed: int
    hand: int  # of those that the seed plays in a row, from 1
    variant: str
    counts: dict[str, NonNegativeInt]

    @property
    def key(self) -> tuple[int, int, str]:
        return self.seed, self.hand, self.variant


def write_results(path: Path, results: Iterable[HandResult]) -> None:
    path.write_text("".join(f"{result.model_dump_json()}\n" for result in results), "utf-8")


def read_results(path: Path) -> list[HandResult]:
    require_file(path)
    results = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        try:
            results += [HandResult.model_validate_json(line)] if line.strip() else []
        except ValidationError:
            cause = "not a hand's result, as `evaluate --out` writes them"
            raise BadInputError(f"{path}: line {number} is {cause}") from None
    return results
