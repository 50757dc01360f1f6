"""What players may say of their own cards, from their own phones."""

import itertools
from collections.abc import Sequence

from referee.errors import BadInputError, ConflictError, TwinHandError
from referee.game.decisions import Caller, Counted, Decision, Net, Recount, TypedCount
from referee.game.names import name_key
from referee.game.questions import Topic
from referee.game.roster import Entrant
from referee.game.scoring import check_net, impossibility
from referee.night.club import targets
from referee.night.hands import scorebook
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand

FIGURES = (Topic.CENTER, Topic.NERTZ)


def side_of(person: str, roster: Sequence[Entrant]) -> str | None:
    """The name that they play under, which may be their team's."""
    ours = (e for e in roster if name_key(person) in map(name_key, (e.name, *e.people)))
    return next((entrant.name for entrant in ours), None)


def open_to_players(store: Store, hand: StoredHand) -> set[tuple[str, Topic]]:
    """The figures that their players may give: those asked for, and those that they gave last.

    If the host allows own counts, so are all in the hand that has just been played.
    """
    if not hand.summary.counts:
        return set()
    playing = store.settings.own_counts and store.tables.with_match(hand.match)
    if playing and store.matches.get(hand.match).last_hand == hand.id:
        return set(itertools.product(hand.hand.players, FIGURES))
    gave_last = {
        figure: change.by_player
        for change in hand.standing_changes
        for decision in change.decisions
        for figure in _figures_in(hand.recasting.decision(decision))
    }
    asked = {(q.player, q.topic) for q in hand.outcome.report.questions if q.player}
    return asked | {figure for figure, own in gave_last.items() if own}


def _figures_in(decision: Decision) -> set[tuple[str, Topic]]:
    if not isinstance(decision, Counted):
        return set()
    topics = [topic for topic in FIGURES if topic == decision.kind] or FIGURES
    return {(decision.player, topic) for topic in topics}


def may_say(store: Store, hand: StoredHand, person: str, batch: Sequence[Decision]) -> bool:
    """Those who may have called can also answer who did."""
    side = side_of(person, hand.setup.roster)
    theirs = {figure for figure in open_to_players(store, hand) if figure[0] == side}
    asked = (q for q in hand.outcome.report.questions if q.topic == Topic.CALLER)
    rivals = [name for question in asked for name, _ in question.answers]

    def is_theirs(decision: Decision) -> bool:
        if isinstance(decision, Caller):
            return side in rivals and decision.player in rivals
        return isinstance(decision, Counted) and _figures_in(decision) <= theirs

    return all(map(is_theirs, batch))


def hand_in(store: Store, number: int, count: TypedCount, after: int, another: bool) -> None:
    """For the hand after the one with the id `after`. With the last count, that hand is added.

    Just after a hand has come in, it may be meant for that one, unless it is said to be `another`.
    If the bonus could go to either of two, it waits for a scorekeeper to say who called.
    """
    with store.database.transaction():
        match = targets.still_open(store, number)
        rules = match.record.rules
        if match.last_hand != after:
            raise ConflictError("that hand has been added meanwhile; look at your score in it")
        if not another and (twin := scorebook.hand_just_added(store, match)):
            raise TwinHandError(twin)
        if isinstance(count, Net):
            check_net(count.player, count.points, rules)
        elif why := impossibility(count.count, rules):
            raise BadInputError(why)
        store.handed_in.keep(match, count)
        counts = store.handed_in.waiting(match)
        emptied = [c.player for c in counts if isinstance(c, Recount) and not c.nertz_left]
        if len(counts) == len(match.record.roster) and not (rules.bonus and emptied[1:]):
            caller = emptied[0] if len(emptied) == 1 else None
            scorebook.type_hand(store, number, counts, caller)
