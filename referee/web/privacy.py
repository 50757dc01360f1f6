"""What is kept from the pages: earlier nights' footage from guests, and hidden Nertz counts."""

from referee.storage.store import Store
from referee.web.hand_view import HandView
from referee.web.match_view import MatchView


def hand_for(hand: HandView, footage_since: float) -> HandView:
    if hand.started >= footage_since or not (hand.has_video or hand.has_photo):
        return hand
    withheld = {"has_video": False, "has_photo": False, "marks": [], "withheld": True}
    return hand.model_copy(update=withheld)


def match_in_play(store: Store, match: MatchView) -> MatchView:
    """The points of a hand that is being played would give its Nertz counts away."""
    if not store.settings.hide_nertz:
        return match
    hands = [
        row if row.counts or row.void else row.model_copy(update={"points": {}})
        for row in match.hands
    ]
    return match.model_copy(update={"hands": hands})
