"""The simulated hands that come with the referee: the demo's, played as if live, and the sample."""

from functools import cache

from referee.capture.feeds import FileFeed
from referee.capture.video import Video
from referee.files import shipped
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club import matches, targets
from referee.night.hands.seats import save_table
from referee.night.night import Night
from referee.pipeline.calibrate import Proposal, calibrate, named
from referee.pipeline.setup import required_view
from referee.table.table_file import TableFile

DEMO_PLAYERS = ("Fox", "Hare", "Owl", "Lynx")  # clockwise from the bottom of the picture


def sample() -> tuple[Video, TableFile]:
    """The tidy hand, for tests and benchmarks."""
    table = TableFile.read(shipped("calibration") / "sample" / "table.toml")
    return Video(shipped("sample_videos") / "sample.mp4"), table


def seat_as_in(night: Night, video: Video, table: TableFile) -> None:
    """Begins a match with a table file's players and zones."""
    _begin_match(night, required_view(table, video).as_file())


def play_demo(night: Night) -> None:
    """As with an uploaded video, the referee is told only who sits where."""
    proposal = _demo_proposal()
    _begin_match(night, named(proposal.table, DEMO_PLAYERS, {}))
    night.use(FileFeed(_demo_video(), "A simulated hand", paced=True), proposal.mirrored)


def _demo_video() -> Video:
    return Video(shipped("sample_videos") / "demo.mp4")


@cache
def _demo_proposal() -> Proposal:
    """Kept, so that the demo starts again at once."""
    video = _demo_video()
    return calibrate(video.frames(), video.path)[0]


def _begin_match(night: Night, table: TableFile) -> None:
    roster = [Entrant(player=name) for name in table.players]
    night.use(None)
    store = night.store
    place = store.tables.filmed or targets.table_of(store, None, None)
    save_table(store, store.matches.get(matches.begin(store, place, roster, HouseRules())), table)
