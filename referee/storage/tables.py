"""The tables that are open. Each is a place with at most one match, and one may have the camera."""

from collections.abc import Collection
from dataclasses import dataclass

from referee.storage.database import InDatabase

HOME = 0  # the one table of a night that has no numbered ones


@dataclass(frozen=True)
class Place:
    number: int
    match: int | None
    has_camera: bool

    @property
    def name(self) -> str:
        return f"table {self.number}" if self.number else "the table"


class Tables(InDatabase):
    """Either numbered tables are open, or the home table is."""

    def all(self) -> list[Place]:
        rows = self._database.rows("SELECT number, match, camera FROM tables ORDER BY number")
        return [Place(number, match, bool(camera)) for number, match, camera in rows]

    @property
    def open_matches(self) -> list[int]:
        return [place.match for place in self.all() if place.match]

    @property
    def filmed(self) -> Place | None:
        return next((place for place in self.all() if place.has_camera), None)

    def numbered(self, number: int) -> Place | None:
        return next((place for place in self.all() if place.number == number), None)

    def with_match(self, match: int) -> Place | None:
        return next((place for place in self.all() if place.match == match), None)

    def keep_only(self, numbers: Collection[int]) -> None:
        marks = ",".join("?" * len(numbers))
        self._database.write(f"DELETE FROM tables WHERE number NOT IN ({marks})", *numbers)

    def put(self, number: int, match: int | None) -> None:
        """A table that was closed is opened."""
        self._database.write(
            "INSERT INTO tables (number, match) VALUES (?, ?) "
            "ON CONFLICT (number) DO UPDATE SET match = excluded.match",
            *(number, match),
        )

    def bring_camera(self, number: int) -> None:
        self._database.write("UPDATE tables SET camera = (number = ?)", number)
