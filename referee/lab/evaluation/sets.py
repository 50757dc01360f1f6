"""The three fixed sets of seeds. Each has one use, so that the published figures stay honest."""

from enum import StrEnum

from referee.errors import BadInputError


class SeedSet(StrEnum):
    FIT = "fit"  # for fitting the referee's parameters
    STUDY = "study"  # for looking at misses, and choosing between designs
    BLIND = "blind"  # run only for the published figures

    @classmethod
    def named(cls, name: str) -> "SeedSet":
        if name.lower() not in list(cls):
            raise BadInputError(f"no set is named {name}; there are {', '.join(cls)}")
        return cls(name.lower())

    @property
    def first_seed(self) -> int:
        return {SeedSet.FIT: 100_000, SeedSet.STUDY: 6000, SeedSet.BLIND: 900_000}[self]

    def hands(self, unfilmed: bool) -> int:
        return 200 if unfilmed else 20 if self is SeedSet.STUDY else 40
