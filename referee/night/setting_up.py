"""Setting a table up from the camera's picture: proposing its zones, and checking them."""

from referee.errors import BadInputError
from referee.game.rules import MOST_SEATS
from referee.night.camera.checks import check_picture
from referee.night.hands.decks import backs_of
from referee.night.night import Night
from referee.pipeline.calibrate import NO_LAYOUTS, Proposal, propose_table
from referee.table.table_file import TableFile


def propose(night: Night, as_dealt: bool) -> Proposal:
    if not ((match := night.store.filmed_match) or as_dealt):
        raise BadInputError("no match has been started")
    feed, seats = night.feed, len(match.record.roster) if match and not as_dealt else 0
    if seats > MOST_SEATS:
        raise BadInputError(f"a camera can follow {MOST_SEATS} players, and there are {seats}")
    if (proposal := propose_table(night.frame(), seats)) is None:
        no_cards = "no cards show; deal the layouts face up, under the camera"
        raise BadInputError(NO_LAYOUTS if as_dealt else no_cards)
    if feed and proposal.mirrored:
        feed.mirrored = not feed.mirrored
        if feed.live:
            night.store.set(mirrored=feed.mirrored)
    return proposal


def check(night: Night, table: TableFile) -> list[str]:
    match, frame, feed = night.store.filmed_match, night.frame(), night.feed
    backs = backs_of(night.store, match.record.roster if match else [])
    rate = feed.rate if feed and feed.live else None
    return check_picture(frame, rate, table, backs, feed.glimpse() if feed else ())
