"""Simulated photos from a phone, counted as `referee count` does with no table file."""

from collections import Counter

import numpy as np

from referee.errors import BadInputError
from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.spreads import distinct_decks
from referee.lab.simulation.handheld import LaidRows
from referee.table.geometry import Image
from referee.tracking.row_count import PhotoRows, count_rows
from referee.vision.backs.designs import Back
from referee.vision.backs.handheld import look_at

PHOTO_SIZES = ((1920, 1080), (2016, 1512))


def phone_photo(
    seed: int, size: tuple[int, int] | None = None
) -> tuple[Image, LaidRows, list[Back]]:
    rng = np.random.default_rng([seed, 4])
    decks, backs = distinct_decks(rng, "ABCDEF"[: (2, 3, 4, 4, 6)[seed % 5]])
    layout = LaidRows.random(rng, decks)
    return layout.photo(rng, size or PHOTO_SIZES[seed % 2]), layout, backs


def judge_handheld(seed: int) -> Tallies:
    picture, layout, backs = phone_photo(seed)
    tallies = Tallies(Counter(photos=1, counts=len(backs), cards=len(layout.cards), refused=0))
    try:
        found = look_at(picture, backs).rows
        first_time = look_at(picture, [], len(backs)).rows
    except BadInputError as error:
        tallies.counts["refused"] += 1
        tallies.check("photos_exact", False, f"photo {seed}: {error}")
        return tallies
    spread = count_rows([back.deck for back in backs], [PhotoRows(found)], {}).spread
    pairs = list(zip(spread.tallies, layout.counts, strict=True))
    wrong = [tally for tally, true in pairs if tally.center != true]
    groups = sorted(
        Counter(card.deck for row in first_time for card in row if card.counted).values()
    )
    tallies.counts.update(
        cards_off=sum(abs(tally.center - true) for tally, true in pairs),
        unsure=sum(bool(tally.center_doubt) for tally in spread.tallies),
        wrong_but_sure=sum(not tally.center_doubt for tally in wrong),
        exact_with_no_backs_known=int(groups == sorted(filter(None, layout.counts))),
    )
    tallies.check("photos_exact", not wrong, f"photo {seed}: {wrong} for {layout.counts}")
    return tallies
