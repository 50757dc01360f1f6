"""How one maker's deck departs from the English pattern: its letters, its inks and its aces."""

from dataclasses import dataclass, field

from referee.game.cards import ACE, JACK, RANK_NAMES, Card, Suit
from referee.game.indices import MARKS, Language, marks_of
from referee.lab.simulation.art import ink
from referee.lab.simulation.art.cutting import Cutting
from referee.lab.simulation.art.ink import Color, Rng, pick

ACE_MARKS = {Language.FRENCH: "11A", Language.SWEDISH: "EA1"}
# Courts of decks that the referee doesn't know. The empty one is a court with no letter at all.
STRANGE_MARKS = (*"UWXMNPTLSF&ДЖЛΣΩ", "11", "12", "13", "", "")
# The hue of each suit that is neither red nor black, in the four-color decks that are sold.
FOUR_COLORS = (
    *[{Suit.DIAMONDS: 0.61, Suit.CLUBS: 0.36}] * 3,
    {Suit.DIAMONDS: 0.11, Suit.SPADES: 0.36},
    {Suit.DIAMONDS: 0.08, Suit.CLUBS: 0.61},
)


@dataclass(frozen=True, eq=False)
class Edition:
    marks: tuple[str, ...] = RANK_NAMES  # as printed, from the ace to the king
    inks: dict[Suit, Color] = field(default_factory=dict)  # in place of red or black
    pictured_aces: bool = False
    outer_frame: bool = False  # courts fill a frame that goes around the indices too
    strange_suits: bool = False  # stars, rings and the like
    cutting: Cutting | None = None  # otherwise the letters are the font's own
    large_figures: bool = False  # each court has one, the right way up at one end only

    @classmethod
    def random(cls, rng: Rng) -> "Edition":
        language = pick(rng, [*Language, Language.ENGLISH, Language.DUTCH, Language.FRENCH])
        marks = [pick(rng, ACE_MARKS.get(language, "AAAA1")), *marks_of(language)[1:]]
        if rng.random() < 0.1:
            marks[JACK - 1 :] = [pick(rng, STRANGE_MARKS) for _ in range(3)]
        hues = pick(rng, FOUR_COLORS) if rng.random() < 0.22 else {}
        inks = {
            suit: ink.hsv(rng.normal(hue, 0.025), rng.uniform(0.6, 1), rng.uniform(0.45, 0.95))
            for suit, hue in hues.items()
        }
        continental = language is not Language.ENGLISH
        return cls(
            tuple(marks),
            inks,
            pictured_aces=rng.random() < (0.45 if continental else 0.15),
            outer_frame=rng.random() < (0.5 if continental else 0.1),
            strange_suits=rng.random() < 0.04,
            cutting=Cutting.random(rng) if rng.random() < 0.8 else None,
            large_figures=rng.random() < 0.3,
        )

    def mark(self, card: Card) -> str | None:
        """The one of MARKS that a card bears, if any."""
        printed = "A" if card.rank == ACE else self.marks[card.rank - 1]
        return printed if printed in MARKS else None


ENGLISH = Edition()
