"""What the observer finds people and cards with. Others can stand in, to try it on their faults."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.table.geometry import Image, Points
from referee.table.zones import Table
from referee.vision.cards.finder import Box
from referee.vision.cards.on_table import boxes_in
from referee.vision.people.masks import FoundPeople, find_people
from referee.vision.scene.overhead import Grid, Overhead


@dataclass(frozen=True)
class Detectors:
    people: Callable[[Image, Image, Grid, Table], FoundPeople]
    boxes: Callable[[Overhead, Image, Points, float], list[Box]]


NETWORKS = Detectors(find_people, boxes_in)
