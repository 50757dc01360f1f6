"""`referee count`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.documents import scores_document
from referee.game.events import Spread
from referee.game.names import check_different, find_player
from referee.game.rules import HouseRules
from referee.game.scoring import Count, check_caller, check_players, impossibility, score_spread

if TYPE_CHECKING:
    from referee.vision.backs.designs import Back

NAMED_FILE = re.compile(r"(.+?)=(.+)", re.DOTALL)
NAMED_COUNT = re.compile(r"(.+)=\s*(-?\d{1,6})\s*", re.DOTALL)


def count(
    photos: Annotated[
        list[Path], typer.Argument(metavar="PHOTO...", help="Each with other center cards.")
    ],
    table_path: Annotated[
        Path | None,
        typer.Option("--table", metavar="FILE", help="For photos from its camera's place."),
    ] = None,
    back: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="With no table: a picture of each player's back."),
    ] = None,
    left: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=COUNT", help="With no table: a player's Nertz cards left."),
    ] = None,
    nertz: Annotated[
        list[Path] | None,
        typer.Option(metavar="PHOTO", help="With no table: the Nertz piles, spread face down."),
    ] = None,
    draw: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="With no table: write the photos here, with marks."),
    ] = None,
    caller: options.Caller = None,
    bonus: options.Bonus = None,
    penalty: options.Penalty = None,
    rules: options.Rules = None,
    as_json: options.Json = False,
) -> None:
    """Score photos of the center cards, slid out face down in rows."""
    from referee.pipeline.setup import back_warnings

    house = options.house_rules(rules, bonus, penalty)
    if table_path and (back or left or nertz or draw):
        raise BadInputError("--back, --left, --nertz and --draw are for photos with no --table")
    if table_path:
        told: dict[str, int] = {}
        spread, backs = _at_the_table(photos, table_path, house, caller)
    elif back:
        files = _named(back, NAMED_FILE, "--back", "NAME=FILE, such as Ana=ana.png")
        players = [name for name, _ in files]
        _check(players, house, caller)
        told = _piles(left or [], players, house, photographed=bool(nertz))
        spread, backs = _handheld(photos, nertz or [], files, told, draw)
    else:
        raise BadInputError("give each player's --back NAME=FILE, or a --table")
    caller = caller and find_player(caller, [tally.player for tally in spread.tallies])
    scores = score_spread(spread, house, caller, told)
    for scored in scores:
        if scored.count.player == caller:
            check_caller(scored.count)
    for warning in back_warnings(backs):
        output.warn(warning)
    if as_json:
        output.print_json(scores_document(scores) | {"unknown_backs": spread.unknown})
    else:
        output.print_scores(scores)


def _check(players: Sequence[str], house: HouseRules, caller: str | None) -> None:
    check_players(players, house)
    if caller:
        find_player(caller, players)


def _at_the_table(
    photos: list[Path], path: Path, house: HouseRules, caller: str | None
) -> tuple[Spread, list["Back"]]:
    from referee.pipeline.count import count_spread
    from referee.pipeline.setup import enrol_backs
    from referee.table.table_file import TableFile

    table = TableFile.read(path)
    _check(table.players, house, caller)
    if missing := [seat.name for seat in table.seats if not seat.back]:
        raise BadInputError(f"{path}: counting needs a 'back' for {', '.join(missing)}")
    backs = enrol_backs(table)
    return count_spread(photos, table, backs), backs


def _handheld(
    center: list[Path],
    nertz: list[Path],
    files: list[tuple[str, str]],
    told: dict[str, int],
    draw: Path | None,
) -> tuple[Spread, list["Back"]]:
    from referee.capture.photos import read_photo, write_photo
    from referee.pipeline.handheld import count_handheld
    from referee.pipeline.setup import enrol_back
    from referee.vision.backs.drawing import draw_marks

    if draw:
        options.make_folder(draw)
    backs = [enrol_back(name, Path(file).expanduser()) for name, file in files]
    counted = count_handheld(center, nertz, backs, told)
    for path, rows in zip([*center, *nertz], counted.photos, strict=True):
        if not any(row.counts for row in rows):
            output.warn(f"{path} shows the same cards as an earlier photo, so they count once")
        if draw:
            cards = [card for row in rows for card in row.possible]
            marked = draw_marks(read_photo(path), cards, counted.doubted, [n for n, _ in files])
            write_photo(options.unused_photo(draw, path.stem), marked)
    return counted.spread, backs


def _named(texts: list[str], form: re.Pattern[str], flag: str, how: str) -> list[tuple[str, str]]:
    pairs = []
    for text in texts:
        if not (match := form.fullmatch(text)):
            raise BadInputError(f"{flag} {text!r}: write {how}")
        pairs.append((match[1].strip(), match[2].strip()))
    return pairs


def _piles(
    texts: list[str], players: list[str], house: HouseRules, photographed: bool
) -> dict[str, int]:
    pairs = _named(texts, NAMED_COUNT, "--left", "NAME=COUNT, such as Ana=3")
    check_different(name for name, _ in pairs)
    told = {find_player(name, players): int(number) for name, number in pairs}
    for player, number in told.items():
        if problem := impossibility(Count(player, 0, number), house):
            raise BadInputError(problem)
    if (missing := [player for player in players if player not in told]) and not photographed:
        raise BadInputError(f"give --left for {', '.join(missing)}, or a --nertz photo")
    return told
