"""Scores from photos of the spread alone, whichever way round the camera saved them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from referee.capture.frames import Still
from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.game.events import Spread
from referee.pipeline.setup import Sample
from referee.table.geometry import Image
from referee.table.observations import FoundSpread
from referee.table.table_file import TableFile
from referee.tracking.count import NertzFit, count_photos, nertz_fit
from referee.vision.backs.designs import Back
from referee.vision.cards.mirror import flipped
from referee.vision.observer import survey_photo
from referee.vision.scene.view import View

CLEARLY_MORE_BACKS = 2  # one could be a stock, or a misread


@dataclass(frozen=True, eq=False)
class _Way:
    """One way to lay a photo onto the table file."""

    mirrored: bool
    turned: bool  # by half a turn
    view: View

    def survey(self, photo: Image, backs: Sequence[Back]) -> FoundSpread:
        photo = cv2.flip(photo, 1) if self.mirrored else photo
        photo = cv2.flip(photo, -1) if self.turned else photo
        return survey_photo(Still(0, photo), self.view, backs)


def count_spread(photos: Sequence[Path], table: TableFile, backs: Sequence[Back]) -> Spread:
    """The photos are all from the table file's camera position, though of any resolution."""
    known: dict[tuple[int, int], _Way] = {}
    surveys = []
    for path in photos:
        still = Still(0, read_photo(path))
        table.to_picture(still.size)
        usual = known.get(still.size)
        best: tuple[_Way, FoundSpread, NertzFit] | None = None
        for way in _ways(still, table, usual):
            survey = way.survey(still.picture, backs)
            fit = nertz_fit(survey, way.view.table)
            if best is None or _fits_better(fit, best[2]):
                best = way, survey, fit
            if best[0] is way and not fit.strays and (fit.own or way is usual):
                break
        if best is None:
            raise BadInputError(f"{path}: no whole card shows, so the table's scale is unknown")
        known[still.size], survey, fit = best
        if fit.foreign >= fit.own + CLEARLY_MORE_BACKS:
            raise BadInputError(
                f"{path}: the Nertz piles have other players' backs. The photo is not from the "
                f"camera's place, or the seats or decks are not those of {table.path}"
            )
        surveys.append((survey, known[still.size].view.table))
    return count_photos(surveys)


def _fits_better(one: NertzFit, other: NertzFit) -> bool:
    return one.own >= other.own + CLEARLY_MORE_BACKS and one.strays - one.own < (
        other.strays - other.own
    )


def _ways(still: Still, table: TableFile, usual: _Way | None) -> Iterator[_Way]:
    """The likeliest first. Many decks read as well in a mirror, so reading can't rule one out."""
    if usual:
        yield usual
    sample, (width, height) = Sample.of(still), still.size
    if not (sample.outlines or table.plane):
        return
    # The table file of a mirrored camera may have been drawn on either picture.
    choices = [(sample.mirrored, table), (True, table.flipped() if sample.mirrored else table)]
    for turned in (False, True):
        for mirrored, file in choices:
            outlines = sample.outlines
            if mirrored != sample.mirrored:
                outlines = [flipped(outline, width) for outline in outlines]
            if turned:
                outlines = [(width - 1, height - 1) - outline for outline in outlines]
            yield _Way(mirrored, turned, View.fitted(file, still.size, outlines))
