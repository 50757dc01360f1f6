import json
from dataclasses import dataclass

import pytest

from referee.cli.main import main
from referee.files import shipped


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def assert_refused(self, *words):
        assert (self.status, self.out) == (2, "")
        assert len(self.err.splitlines()) == 1
        for word in words:
            assert str(word) in self.err


@pytest.fixture
def referee(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def sample_video():
    return shipped("sample_videos") / "sample.mp4"


@pytest.fixture(scope="session")
def sample_table():
    return shipped("calibration") / "sample" / "table.toml"


@pytest.fixture(scope="session")
def sample_truth():
    return json.loads((shipped("sample_videos") / "sample.truth.json").read_text())
