"""What people enter about hands: typed counts, corrections and rulings, and taking them back."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from referee.errors import BadInputError, ConflictError, TwinHandError
from referee.game.decisions import (
    Caller,
    CenterCount,
    Counted,
    Decision,
    NertzLeft,
    Net,
    TypedCount,
    check_decisions,
    net_points,
    player_named,
)
from referee.game.names import name_key
from referee.game.recasting import Recasting
from referee.game.roster import names
from referee.game.rules import HouseRules
from referee.game.scoring import check_net, impossibility
from referee.ledger.outcome import check_call, outcome
from referee.night.club import matches, targets
from referee.night.hands import seats
from referee.night.hands.scored_rows import counting_once
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.storage.stored_hand import Change, StoredHand

SHORTEST_HAND_S = 60


@dataclass(frozen=True)
class Seen:
    """What a page knew of the match when someone began to type a hand."""

    last_hand: int  # its id, or 0
    added_here: bool = False


def type_hand(
    store: Store,
    number: int | None,
    counts: Sequence[TypedCount],
    caller: str | None,
    seen: Seen | None = None,
) -> int:
    """A match that is named by its `number` must still be open.

    Given what was `seen`, it refuses a hand that another page may have added.
    """
    with store.database.transaction():
        match = targets.still_open(store, number)
        players = names(match.record.roster)
        if sorted(name_key(count.player) for count in counts) != sorted(map(name_key, players)):
            raise BadInputError("a hand needs one count for each player")
        if seen:
            _refuse_a_twin(store, match, seen)
        match = matches.taking_a_hand(store, match)
        hand = store.hands.add(match.id, seats.new_hand(match.record, None, time.time()), True)
        decide(store, hand, [*counts, Caller(player=caller or None)])
    return hand


def hand_just_added(store: Store, match: StoredMatch) -> int | None:
    """One so recent that no other can have been played since."""
    last = next((line.id for line in reversed(match.lines) if line.counts), None)
    return last if last and time.time() - store.hands.get(last).started < SHORTEST_HAND_S else None


def _refuse_a_twin(store: Store, match: StoredMatch, seen: Seen) -> None:
    newer = [line.id for line in match.lines if line.counts and line.id > seen.last_hand]
    if twin := newer[-1] if newer else not seen.added_here and hand_just_added(store, match):
        raise TwinHandError(twin)


def decide(store: Store, number: int, batch: Sequence[Decision], by_player: bool = False) -> None:
    with counting_once(store, number):
        stored = store.hands.get(number)
        spelling = Recasting.renaming(_spellings(stored, batch))
        batch = [spelling.decision(decision) for decision in batch]
        check_decisions(stored.hand, batch)
        if any(isinstance(decision, Counted | Caller) for decision in batch):
            said = [*stored.decisions, *batch]
            _check_nets(batch, net_points(said), stored.hand.rules)
            check_call(stored.outcome, after := outcome(stored.hand, said), said)
            counted = {decision.player for decision in batch if isinstance(decision, CenterCount)}
            for count in (s.count for s in after.report.scores if s.count.player in counted):
                if why := impossibility(replace(count, kings=0), stored.hand.rules):
                    raise BadInputError(why)
        by_seat = Recasting.renaming({name: seat for seat, name in stored.recasting.seats.items()})
        store.hands.decide(
            number, [by_seat.decision(decision) for decision in batch], by_player=by_player
        )


def _check_nets(batch: Sequence[Decision], nets: Collection[str], rules: HouseRules) -> None:
    for decision in batch:
        if isinstance(decision, Net):
            check_net(decision.player, decision.points, rules)
        elif isinstance(decision, CenterCount | NertzLeft) and decision.player in nets:
            raise BadInputError(f"only {decision.player}'s points are known, so give both counts")


def _spellings(stored: StoredHand, batch: Sequence[Decision]) -> dict[str, str]:
    players = {name_key(name): name for name in stored.hand.players}
    typed = {name for decision in batch if (name := player_named(decision))}
    return {name: players.get(name_key(name), name) for name in typed - set(stored.hand.players)}


def undo(store: Store, number: int, change: int | None) -> None:
    """With no `change` named, the last. One that has been undone already stays so."""
    with counting_once(store, number):
        stored = store.hands.get(number)
        if not any(c.id == change and c.undone for c in stored.changes):
            last = _expected(stored.to_undo, change, "undo")
            store.hands.undo(number, last.id)
            seats.follow(store, stored, last)


def redo(store: Store, number: int, change: int | None) -> None:
    with counting_once(store, number):
        stored = store.hands.get(number)
        if not any(c.id == change for c in stored.standing_changes):
            last = _expected(stored.to_redo, change, "redo")
            store.hands.redo(number, last.id)
            seats.follow(store, stored, last)


def _expected(found: Change | None, named: int | None, verb: str) -> Change:
    if found is None:
        raise BadInputError(f"there is nothing to {verb}")
    if named not in (None, found.id):
        raise ConflictError(f"the hand has been changed meanwhile; look again before you {verb}")
    return found
