"""The piles' stories made to agree: a hand lays one card at a time, and a deck has each once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.tracking.credit import Approach
from referee.tracking.errands import Errand
from referee.tracking.misreads import BEYOND_DOUBT, trust_in_ace, with_other_ace
from referee.tracking.piles import Pile
from referee.tracking.plays import PileStory, Setting


def center_story(
    near: Mapping[Pile, list[Approach]], setting: Setting, lost: Sequence[Errand]
) -> dict[Pile, PileStory]:
    """Piles are numbered in the order of `near`."""
    numbers = {pile: number for number, pile in enumerate(near, 1)}
    stories = {pile: PileStory(numbers[pile], pile, near[pile], setting) for pile in near}
    leads = [(lead, v, pile) for pile, s in stories.items() for v, lead in s.leads.items()]
    laid_on = {visit: pile for _, visit, pile in sorted(leads, key=lambda claim: claim[0])}
    own = {pile: [a for a in near[pile] if laid_on.get(a.visit, pile) is pile] for pile in near}
    mended: dict[Pile, Pile] = {}

    def retell(pile: Pile, known: Setting) -> None:
        stories[pile] = PileStory(numbers[pile], mended.get(pile, pile), own[pile], known)

    for pile in near:
        if len(own[pile]) < len(near[pile]):
            retell(pile, setting)
    for pile in sorted(near, key=trust_in_ace):
        if trust_in_ace(pile) < BEYOND_DOUBT and _ace_is_misread(pile, stories):
            mended[pile] = with_other_ace(pile)
            retell(pile, setting)
    sure = [play for story in stories.values() for play in story.sure_plays if play.owner]
    accounted = {visit.last_stop for visit in laid_on}
    lost = [errand for errand in lost if errand.fetch not in accounted]
    for pile, number in numbers.items():
        if stories[pile].in_doubt:
            spent = {(play.owner, play.card) for play in sure if play.pile != number}
            retell(pile, replace(setting, spent=spent, lost=lost))
    return stories


def _ace_is_misread(pile: Pile, stories: Mapping[Pile, PileStory]) -> bool:
    """Its player surely laid that ace on another pile, and not the other of its color."""
    ace = next((play for play in stories[pile].sure_plays if play.card == pile.first_card), None)
    if ace is None:
        return False
    others = (play for p, story in stories.items() if p is not pile for play in story.sure_plays)
    laid = {play.card for play in others if play.owner == ace.owner}
    return ace.card in laid and with_other_ace(pile).first_card not in laid
