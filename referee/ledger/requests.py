"""The least that the table must do to make every score sure."""

from collections.abc import Mapping
from dataclasses import replace

from referee.game.events import SURE
from referee.game.questions import Question, Topic
from referee.game.rulings import Entered
from referee.ledger.center import Centers
from referee.ledger.chances import offered
from referee.ledger.counts import Counting


def requests(counting: Counting, said: Mapping[str, Entered], centers: Centers) -> list[Question]:
    """The greatest doubt first, and then what would still be open after its likeliest answer."""
    entered, call, asked = dict(said), counting.call, []
    t = call.t if call else max((event.t for event in counting.hand.in_force.values()), default=0)
    parts = counting.parts(entered, centers)
    if rivals := counting.rivals(parts):
        names = sorted(rivals, key=lambda name: name != (call and call.by))
        asked.append(Question(Topic.CALLER, t, tuple((name, 1 / len(names)) for name in names)))
    while doubts := [
        (player, topic, part)
        for player, both in parts.items()
        if both.chance < SURE
        for topic, part in both.by_topic.items()
    ]:
        player, topic, part = min(doubts, key=lambda doubt: doubt[2].chance)
        given = entered[player].points if topic == Topic.CENTER else 0
        answers = tuple((n + given, p) for n, p in offered(part.chances) if n + given >= 0)
        asked.append(Question(topic, t, answers, player))
        if topic == Topic.CENTER:
            entered[player] = replace(entered[player], center=part.value, cards=part.value)
            centers = counting.center.weighed(entered)
        else:
            entered[player] = replace(entered[player], nertz_left=part.value)
        parts = counting.parts(entered, centers)
    return asked
