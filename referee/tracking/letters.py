"""What a V stands for at this table: a Dutch queen, or a French jack."""

from collections import Counter
from dataclasses import replace

from referee.game.cards import Card
from referee.game.indices import Language
from referee.table.faces import LEAST_CONFIDENCE, Lettering
from referee.table.observations import FoundCard, Observation, Patch

TELLING_READINGS = 8  # of one letter; fewer may be blurs that were misread


class Letters:
    """Learns from the other court cards that show, anywhere on the table."""

    def __init__(self, lettering: Lettering) -> None:
        self._given = self.lettering = lettering
        self._read: Counter[str] = Counter()

    def named(self, observation: Observation) -> list[Patch]:
        """Its patches, with their cards named in the lettering as it now seems to be."""
        faces = [corner.face for corner in observation.corners if corner.t == observation.t]
        faces += [card.face for patch in observation.patches for card in patch.cards if card.face]
        self._read.update(face.mark for face in faces if face.mark)
        told = self._given.knowing([m for m, n in self._read.items() if n >= TELLING_READINGS])
        self.lettering = self.lettering if told == self.lettering else told
        return [
            replace(patch, cards=tuple(card.lettered(self.lettering) for card in patch.cards))
            for patch in observation.patches
        ]


def settled_by_play(found: FoundCard, top: Card | None) -> FoundCard:
    """On a center pile, a V that no letter has settled is the card that was there, or the next."""
    if found.card or not found.face or found.face.mark != "V":
        return found
    meanings = [
        Lettering.named([one]).best(found.face) for one in (Language.FRENCH, Language.DUTCH)
    ]
    for card, chance in meanings:
        if chance >= LEAST_CONFIDENCE and (card == top or card.follows(top)):
            return replace(found, card=card, confidence=chance)
    return found
