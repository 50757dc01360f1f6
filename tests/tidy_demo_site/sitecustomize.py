"""Run by Python as a `TidyDemo` starts, so that its demo plays the sample."""

from referee.process import prepare_process

prepare_process()  # before ONNX Runtime is imported

from referee.capture.feeds import FileFeed  # noqa: E402
from referee.night import demo  # noqa: E402


def play_the_tidy_hand(night):
    video, table = demo.sample()
    demo.seat_as_in(night, video, table)
    night.use(FileFeed(video, "A simulated hand", paced=True))


demo.play_demo = play_the_tidy_hand
