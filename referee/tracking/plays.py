"""One pile's readings and the hands that came to it, explained as plays and misplays.

Between two clear readings, the rules say how many cards were laid, and the visits say by whom.
A clear reading is never bent into a legal one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.cards import ACE, KING, Card
from referee.game.events import Doubt, Event, FoulKind, Play, Removal, Standing, clock
from referee.game.rules import HouseRules
from referee.tracking.claims import CLEAR_ODDS, Claim, Spent, claims
from referee.tracking.credit import FETCHED_WITHIN_S, KEPT_IT, USUAL_REACH_S, Approach
from referee.tracking.errands import Errand
from referee.tracking.misreads import with_misreads_settled
from referee.tracking.piles import CLEAR_READING, Pile, Reading, Top
from referee.tracking.races import judge_race, lost_to
from referee.tracking.visits import Visit

WHO_PLAYED = "who played"
NEW_PILE_LOOKBACK_S = 6.0  # an arm may lie over a new ace for this long
UNCOVERING_S = 0.35  # from a card's landing to its being read, if no hand was seen
HIDDEN_FOR_S = 1.0  # in a crowd, from a card's landing to its being read
GLIMPSED_S = 1.0  # a card that shows for less, with no hand, may never have been there
SURELY_LAID_ODDS = 4.5
FAR_AIM = 7.0  # too far off to explain a surprising card
LAID_ODDS = -2.5  # a visit less likely than this does not allow for an unseen card


@dataclass(frozen=True)
class Setting:
    players: tuple[str, ...]
    rules: HouseRules
    gaps: Sequence[float]  # when the video broke off
    now: float
    spent: Spent = ()  # the cards that surely lie on other piles
    lost: Sequence[Errand] = ()  # those that no other pile accounts for


@dataclass(frozen=True)
class _Layer:
    card: Card
    play: Play | None  # None for a card that was there before the video began
    approach: Approach | None = None
    doubt: Doubt | None = None
    lead: float = 0.0

    @property
    def misplayed(self) -> bool:
        return bool(self.play and self.play.misplay)


class PileStory:
    def __init__(
        self, number: int, pile: Pile, approaches: list[Approach], setting: Setting
    ) -> None:
        self._number, self._setting, self._born = number, setting, pile.born
        self._unused = list(approaches)
        self._stack: list[_Layer] = []
        self._taken: list[_Layer] = []
        self._events: list[Event] = []
        self._since = pile.born - NEW_PILE_LOOKBACK_S
        self._puzzle: Reading | None = None
        self.lone_ace_taken: Removal | None = None  # unless that was the start of the sweep
        self.lone_misplay_gone: Play | None = None  # taken back, unless that was the sweep
        for reading in with_misreads_settled(pile.readings):
            if pile.standing and not self._stack and isinstance(reading.top, Card):
                self._stand(reading, reading.top)
            elif isinstance(reading.top, Card):
                self._explain(reading, reading.top)
            elif reading.top == Top.UNREADABLE:
                self._puzzle = reading
        if self._puzzle and self._puzzle.confidence < CLEAR_READING:
            self._assume_legal(self._puzzle)
        elif not self._puzzle:  # the pile may have been hidden ever since
            t = pile.ended or setting.now - HIDDEN_FOR_S
            self._assume_legal(Reading(Top.UNREADABLE, pile.place, t, self._since, 0.0))
        if pile.ended is not None:
            self._vanish(next(r for r in pile.readings if r.first_seen == pile.ended))

    @property
    def legal_plays(self) -> list[Play]:
        return [layer.play for layer in self._stack if layer.play and not layer.misplayed]

    @property
    def sure_plays(self) -> list[Play]:
        return [layer.play for layer in self._stack if layer.play and not layer.doubt]

    @property
    def leads(self) -> dict[Visit, float]:
        """The visits that laid a card here, and how much worse any other would fit."""
        return {layer.approach.visit: layer.lead for layer in self._stack if layer.approach}

    @property
    def in_doubt(self) -> bool:
        return any(layer.doubt for layer in self._stack)

    def events(self) -> list[Event]:
        events, legal = list(self._events), self.legal_plays
        losses = [
            (lost_to(approach, legal), approach) for approach in self._unused if approach.offered
        ]
        for layer in (*self._taken, *self._stack):
            raced: list[Event] = []
            if (
                layer.play and layer.approach and layer.card.rank > ACE
            ):  # aces have no pile to race to
                beaten = [approach for play, approach in losses if play is layer.play]
                raced += judge_race(layer.play, layer.approach, beaten, self._setting.rules)
            both_stayed = len(raced) > 1
            events += [layer.play, *raced] if layer.play else []
            events += [layer.doubt] if layer.doubt and not both_stayed else []
        for approach in (a for play, a in losses if play is None and a.laid > SURELY_LAID_ODDS):
            if self._born < approach.t < self._since and not approach.from_center:
                reason = f"was a second card laid on pile {self._number} at {clock(approach.t)}?"
                events.append(Doubt(approach.t, self._named([approach]), reason))
        if puzzle := self._puzzle:
            laid = [approach for approach in self._between(puzzle) if approach.laid > 0]
            if laid or (isinstance(puzzle.top, Card) and puzzle.confidence >= CLEAR_READING):
                t = laid[0].t if laid else puzzle.first_seen - UNCOVERING_S
                reason = f"the top card of pile {self._number} is unreadable or unexplained"
                events.append(Doubt(t, self._named(laid), reason))
        return events

    def _named(self, approaches: list[Approach]) -> tuple[str, ...]:
        """Everyone, if the approaches name nobody."""
        names = {name for a in approaches for name in (a.player, a.lender, a.other_player)}
        players = self._setting.players
        return tuple(player for player in players if player in names) or players

    def _between(self, reading: Reading) -> list[Approach]:
        return [
            a for a in self._unused if self._since - 0.1 < a.t and a.earliest < reading.first_seen
        ]

    def _gap(self, reading: Reading) -> float | None:
        return next((t for t in self._setting.gaps if self._since <= t < reading.first_seen), None)

    def _stand(self, reading: Reading, card: Card) -> None:
        self._stack = [_Layer(Card(rank, card.suit), None) for rank in range(1, card.rank + 1)]
        self._events.append(Standing(reading.first_seen, self._number, card))
        self._since = reading.last_seen

    def _explain(self, reading: Reading, card: Card) -> None:
        visits = self._between(reading)
        cards = [layer.card for layer in self._stack]
        if any(approach.moved_pile == card for approach in visits):
            return  # one pile put on another, as they are gathered
        unfed = all(approach.visit.takes for approach in visits)  # no hand came with a card
        if cards[-1:] == [card]:
            pass
        elif cards and unfed and reading.confidence < CLEAR_READING and not self._gap(reading):
            self._puzzle = reading
            return
        elif steps := self._steps(self._continues_from(), card, reading):
            self._lay(reading, card, steps)
        elif reading.confidence < CLEAR_READING or all(a.aim > FAR_AIM for a in visits):
            self._puzzle = reading  # a card doesn't change by itself: perhaps misread
            return
        elif card in cards[-3:]:
            while self._stack[-1].card != card:
                self._take_off(reading)
        elif (
            cards
            and self._stack[-1].misplayed
            and (steps := self._steps(cards[-2:-1] or [None], card, reading))
        ):
            if len(visits) > steps or any(approach.visit.took > 0.5 for approach in visits):
                self._take_off(reading)  # otherwise it was only covered up
            self._lay(reading, card, steps)
        else:
            self._lay(reading, card, 1, FoulKind.WRONG_CARD if cards else FoulKind.NO_ACE)
        self._since, self._puzzle = reading.last_seen, None

    def _assume_legal(self, unclear: Reading) -> None:
        """A card that was surely laid but can't be read is most likely the next in order."""
        laid = [
            a for a in self._between(unclear) if a.laid > SURELY_LAID_ODDS and not a.from_center
        ]
        if not (laid and self._stack) or (top := self._stack[-1].card).rank + len(laid) > KING:
            return
        self._lay(unclear, Card(top.rank + len(laid), top.suit), len(laid))
        reason = f"the top card of pile {self._number} could not be read, and was taken to be legal"
        doubt = self._stack[-1].doubt or Doubt(laid[-1].t, self._named(laid), reason)
        self._stack[-1] = replace(self._stack[-1], doubt=doubt)
        self._since, self._puzzle = unclear.last_seen, None

    def _continues_from(self) -> list[Card | None]:
        """The top card; and if that is of the wrong suit, the card that it was taken for."""
        if not self._stack:
            return [None]
        top = self._stack[-1]
        if (
            top.misplayed
            and self._stack[:-1]
            and (under := self._stack[-2].card).rank + 1 == top.card.rank
        ):
            return [top.card, Card(top.card.rank, under.suit)]
        return [top.card]

    def _steps(self, tops: Sequence[Card | None], card: Card, reading: Reading) -> int:
        """How many legal plays lead from one of `tops` to `card`; 0 if no visits allow for them."""
        possible = sum(
            a.laid > LAID_ODDS and a.visit.took < KEPT_IT for a in self._between(reading)
        )
        most = max(1, possible) if self._gap(reading) is None else KING
        return next((n for top in tops if 0 < (n := _ranks_above(top, card)) <= most), 0)

    def _lay(
        self, reading: Reading, top: Card, count: int, misplay: FoulKind | None = None
    ) -> None:
        visits = self._between(reading)
        cards = [Card(rank, top.suit) for rank in range(top.rank - count + 1, top.rank + 1)]
        unseen_at = self._gap(reading) or reading.first_seen - UNCOVERING_S
        for claim in claims(cards, visits, unseen_at, self._setting.spent):
            inferred = claim.card != reading.top
            play = Play(
                unseen_at, self._number, claim.card, None, reading.place, inferred, misplay=misplay
            )
            if approach := claim.approach:
                self._unused = [a for a in self._unused if a.visit is not approach.visit]
                play = replace(
                    play,
                    t=approach.t,
                    player=approach.player,
                    lender=approach.lender,
                    set_off=approach.set_off,
                )
            if approach is None or approach.laid < LAID_ODDS:
                play = self._by_lost_hand(play, reading)
            doubt = self._doubt(play, claim, visits if len(visits) > count else [])
            self._stack.append(_Layer(claim.card, play, approach, doubt, claim.lead))

    def _by_lost_hand(self, play: Play, reading: Reading) -> Play:
        """With no hand seen to lay it, a card is put down to one that set off and was lost."""
        since = max(self._since, reading.first_seen - HIDDEN_FOR_S) - FETCHED_WITHIN_S
        lost = {
            errand.player: errand.fetch.left
            for errand in self._setting.lost
            if since < errand.fetch.left < reading.first_seen - UNCOVERING_S
            and (errand.player, play.card) not in self._setting.spent
        }
        if len(lost) != 1:
            return play
        ((player, set_off),) = lost.items()
        t = min(max(set_off + USUAL_REACH_S, self._since), play.t)
        return replace(play, t=t, player=player, lender=None, set_off=set_off)

    def _doubt(self, play: Play, claim: Claim, too_many: list[Approach]) -> Doubt | None:
        where = f"the {play.card} on pile {self._number} at {clock(play.t)}"
        approach = claim.approach
        if approach is None or approach.laid < LAID_ODDS:
            anyone = (p for p in self._setting.players if (p, play.card) not in self._setting.spent)
            named = {*anyone, play.owner}
            players = tuple(player for player in self._setting.players if player in named)
            return Doubt(play.t, players or self._setting.players, f"{WHO_PLAYED} {where}?")
        if claim.rivals or approach.other_player:
            return Doubt(play.t, self._named([approach, *claim.rivals]), f"{WHO_PLAYED} {where}?")
        skipped = 0 < _ranks_above(self._continues_from()[0], play.card) <= 3
        if too_many and play.misplay and skipped:
            return Doubt(play.t, self._named(too_many), f"was a card missed under {where}?")
        return None

    def _take_off(self, reading: Reading) -> None:
        layer = self._stack.pop()
        if layer.play and not layer.misplayed:  # a misplay that is taken back never happened
            taker = min(self._between(reading), key=lambda a: a.laid + 2 * a.aim)
            self._taken.append(layer)
            self._events.append(
                Removal(taker.t, self._number, layer.card, taker.player, reading.place)
            )

    def _vanish(self, reading: Reading) -> None:
        """A pile that is put away still counts, but a lone card was taken back, or never there."""
        if not self._stack:
            return
        top = self._stack[-1]
        if len(self._stack) == 1 and top.play and reading.top == Top.GONE:
            soon = reading.first_seen - top.play.t < NEW_PILE_LOOKBACK_S
            takers = [approach for approach in self._between(reading) if approach.visit.takes]
            glimpsed = self._since - self._born < GLIMPSED_S
            if soon and (top.misplayed or (glimpsed and not top.approach)):
                self._stack = []
                self.lone_misplay_gone = top.play if top.approach else None
            elif takers and not top.misplayed:
                t, player = takers[-1].t, takers[-1].player
                self.lone_ace_taken = Removal(t, self._number, top.card, player, reading.place)
        elif top.card.rank == KING - 1 and any(a.laid > CLEAR_ODDS for a in self._between(reading)):
            # Whoever lays a king often turns the pile over in the same movement.
            self._lay(reading, Card(KING, top.card.suit), 1)


def _ranks_above(top: Card | None, card: Card) -> int:
    """0 for a card of another suit. None is the bare table."""
    if top is None:
        return card.rank
    return card.rank - top.rank if card.suit == top.suit else 0
