"""The noise model of the unfilmed hands, fitted to the fit set's films."""

from functools import partial

from referee.errors import BadInputError
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.sources import Source
from referee.lab.evaluation.suites import side_by_side
from referee.lab.simulation.trials import Trial, seeds_for
from referee.lab.unfilmed.eyes import recorded
from referee.lab.unfilmed.noise import Noise, Record
from referee.lab.unfilmed.surveys import STRAY_CARD


def fitted_noise(source: Source, hands: int, jobs: int) -> Noise:
    seeds = seeds_for(hands, SeedSet.FIT.first_seed)
    records = [*filter(None, side_by_side(partial(_record, source), seeds, jobs))]
    if not any(record.rows[STRAY_CARD] for record in records):
        raise BadInputError(f"{hands} hands show too few spreads to fit the noise to")
    return Noise.fitted(records)


def _record(source: Source, seed: int) -> Record | None:
    trial = Trial.of(seed)
    watched = source.watched(trial)
    return recorded(trial, watched) if watched else None
