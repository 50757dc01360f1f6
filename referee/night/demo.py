"""The sample hand, played to the referee as if it were live."""

from referee.capture.feeds import FileFeed
from referee.capture.video import Video
from referee.files import shipped
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night import matches
from referee.night.night import Night
from referee.night.seats import save_table
from referee.pipeline.setup import required_view
from referee.table.table_file import TableFile


def sample() -> tuple[Video, TableFile]:
    table = TableFile.read(shipped("calibration") / "sample" / "table.toml")
    return Video(shipped("sample_videos") / "sample.mp4"), table


def seat_as_in(night: Night, video: Video, table: TableFile) -> None:
    """Begins a match with a table file's players and zones."""
    view = required_view(table, video)
    roster = [Entrant(player=name) for name in table.players]
    night.use(None)
    number = matches.begin(night.store, roster, HouseRules())
    save_table(night.store, night.store.matches.get(number), view.as_file())


def play_sample(night: Night) -> None:
    video, table = sample()
    seat_as_in(night, video, table)
    night.use(FileFeed(video, "A simulated hand", paced=True))
