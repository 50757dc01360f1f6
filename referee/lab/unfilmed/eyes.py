"""A trial watched with no film, and the same steps run beside a film to learn its faults."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from referee.capture.frames import Frame, Still
from referee.errors import BadInputError
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.arms import ArmsDrawn, ArmsRecorded
from referee.lab.unfilmed.cards import ON_FACE, number_of
from referee.lab.unfilmed.corners import CornersDrawn, CornersRecorded
from referee.lab.unfilmed.cover import CoverDrawn, CoverRecorded
from referee.lab.unfilmed.faces import Misreadings
from referee.lab.unfilmed.looks import LooksDrawn, LooksRecorded
from referee.lab.unfilmed.noise import Dice, Noise, Record
from referee.lab.unfilmed.scene import Scene
from referee.lab.unfilmed.surveys import SurveysDrawn, record_survey
from referee.lab.unfilmed.vantage import Vantage, Watched
from referee.pipeline.calibrate import calibrate
from referee.pipeline.setup import Sample
from referee.table.geometry import CARD_LENGTH_MM, Points
from referee.table.observations import FoundSpread, Observation
from referee.vision.observer import SURVEY_LAG_S
from referee.vision.scene.view import View

OUTLINE_ERROR_PX = 0.7
PILE_MM = 10
RIM_BY_PILE = ((0.0, 0.2), (0.6, 0.3))  # the logarithm of its steps: the mean, and the deviation
WHOLE_SHARE = 0.9  # of a card, for it to be found in the deal


def watch_unfilmed(trial: Trial, noise: Noise) -> Watched | None:
    """None if the referee finds no table."""
    rng = np.random.default_rng([trial.production.seed, 9])
    try:
        vantage = _found_table(trial, rng)
    except BadInputError:
        return None
    return Watched(vantage, tuple(_observed(trial, vantage, Dice(noise, rng))))


def recorded(trial: Trial, watched: Watched) -> Record:
    """How the eyes did on a trial's film."""
    scene, record = Scene(trial.production, watched.vantage), Record()
    frames = [(o, o.cover) for o in watched.observations if o.cover]
    surveys = {o.spread.t: o.spread for o in watched.observations if o.spread}
    corners = CornersRecorded(scene, record, {c: o.t for o, _ in frames for c in o.corners})
    looks, arms = LooksRecorded(scene, record), ArmsRecorded(scene, record)
    covers = CoverRecorded(scene, record)
    moments = scene.moments(np.array([o.t for o, _ in frames]))
    for (seen, cover), moment in zip(frames, moments, strict=True):
        corners.see(moment, seen.corners)
        looks.see(moment, seen.patches)
        arms.see(moment, seen.arms)
        covers.see(moment, cover)
        if moment.t in surveys:
            record_survey(record, scene, moment, surveys[moment.t])
    return record


def true_vantage(trial: Trial) -> Vantage:
    venue = trial.production.evening.timeline.venue
    view = View(np.linalg.inv(venue.view), venue.table, venue.size)
    return Vantage(view, venue, view.to_table)


def frame_times(trial: Trial) -> Points:
    fps = trial.production.webcam.fps
    return np.arange(int(trial.length_s * fps)) / fps


def _found_table(trial: Trial, rng: Rng) -> Vantage:
    """By the referee's own steps, from the outlines of the cards that show whole."""
    scene = Scene(trial.production, true_vantage(trial))
    venue = trial.production.evening.timeline.venue
    widths = [deck.width_mm for deck in trial.production.decks()]

    def sample(frame: Frame) -> Sample:
        moment = next(scene.moments(np.array([frame.t])))
        cards, outlines = moment.cards, {}
        whole = (cards.open[:, ON_FACE] > moment.hidden[:, ON_FACE]).mean(1) > WHOLE_SHARE
        for piece, card in scene.cards.top.cards.items():
            if number_of(piece) in cards.numbers[whole & ~cards.held]:
                corners = venue.pixels(card.pose.corners(widths[piece.deck], CARD_LENGTH_MM))
                outlines[card] = rng.normal(corners, OUTLINE_ERROR_PX)
        faces = [card for card in outlines if card.face_up]
        lying = np.array([card.pose.point for card in scene.cards.top.cards.values()])
        piles = [(np.hypot(*(lying - card.pose.point).T) < PILE_MM).sum() > 1 for card in faces]
        rims = [rng.normal(0, rng.lognormal(*RIM_BY_PILE[int(pile)]), (4, 4)) for pile in piles]
        return Sample([*outlines.values()], [outlines[card] for card in faces], rims, False)

    blank = np.broadcast_to(np.uint8(0), (*venue.size[::-1], 3))
    proposal, _ = calibrate((Still(t, blank) for t in frame_times(trial).tolist()), "", sample)
    return Vantage.named(View.fitted(proposal.table, venue.size, []), venue, np.eye(3))


def _observed(trial: Trial, vantage: Vantage, dice: Dice) -> Iterator[Observation]:
    scene, misread = Scene(trial.production, vantage), Misreadings(dice, len(vantage.venue.seats))
    corners, looks = CornersDrawn(scene, dice, misread), LooksDrawn(scene, dice, misread)
    arms = ArmsDrawn(scene, dice)
    covers = CoverDrawn(scene, dice)
    surveyor = SurveysDrawn(scene, dice)
    surveys: deque[FoundSpread] = deque()
    for moment in scene.moments(frame_times(trial)):
        t, cover = moment.t, covers.at(moment)
        yield Observation(
            t, arms.at(moment), looks.at(moment), corners=corners.at(moment), cover=cover
        )
        surveys += filter(None, [surveyor.at(moment, last=False)])
        while surveys and t - surveys[0].t > SURVEY_LAG_S:
            yield Observation(t, spread=surveys.popleft())
    surveys += filter(None, [surveyor.at(moment, last=True)])
    yield from (Observation(t, spread=survey) for survey in surveys)
