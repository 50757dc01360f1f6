"""A few seconds of the real recipe. Run with `pytest -m training`."""

import json

import numpy as np
import pytest

from referee.vision import model_io, networks
from referee.vision.backs.sequence import SIGNS

pytestmark = pytest.mark.training


def test_tuning_begins_where_the_shipped_models_are(referee, tmp_path, monkeypatch):
    def answers():
        crops = np.random.default_rng(0).random((1, 3, 112, 80), np.float32)
        return [networks.run(name, crops) for name in ("finder", "reader", "spotter")]

    shipped = answers()
    referee("train", "--tune", "--out", tmp_path, "--effort", 0.0001)
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "models"))
    for tuned, before in zip(answers(), shipped, strict=True):
        assert not np.array_equal(tuned, before)
        assert np.corrcoef(tuned.ravel(), before.ravel())[0, 1] > 0.9
    assert not (tmp_path / "models" / "people.onnx").exists()


def test_training_exports_models_that_run_and_resumes(referee, tmp_path, monkeypatch):
    train = "train", "--out", tmp_path, "--effort", 0.0003
    assert "finder: step 7 of 7" in referee(*train).err
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "models"))
    for name, shape, answer in (
        ("finder", (1, 3, 64, 160), (1, 9, 8 * 20)),
        ("reader", (3, 3, 112, 80), (3, model_io.READER_OUTPUTS)),
        ("spotter", (1, 3, 64, 160), (1, model_io.SPOTTER_OUTPUTS, 8, 20)),
        ("corner", (3, 3, 64, 48), (3, model_io.CORNER_OUTPUTS)),
        ("tracer", (1, 3, 64, 160), (1, model_io.TRACER_OUTPUTS, 8, 20)),
        ("ribbon", (1, 3, 80, 160), (1, model_io.RIBBON_OUTPUTS, 80)),
        ("likeness", (3, 4, 20, 64), (3, model_io.LIKENESS_AXES + 1)),
        ("people", (1, 6, 40, 64), (1, model_io.PEOPLE_OUTPUTS, 10, 16)),
    ):
        output = networks.run(name, np.full(shape, 0.5, np.float32))
        assert output.shape == answer
        assert np.isfinite(output).all()
        with networks.quickly():
            rounded = networks.run(name, np.full(shape, 0.5, np.float32))
        assert rounded == pytest.approx(output, abs=0.5, rel=0.2)
    clip = np.full((1, 20, 4, 32, 48), 0.5, np.float32)
    assert networks.run("finish", clip).shape == (1, model_io.FINISH_OUTPUTS, 20, 24)
    assert len(list(tmp_path.glob("models/*-8bit.onnx"))) == 5
    assert tuple(json.loads((tmp_path / "models" / "ribbon.json").read_text())["cut"]) == SIGNS
    exported = (tmp_path / "models" / "reader.onnx").read_bytes()
    again = referee(*train).err
    assert "finder: resuming at step 7" in again and "losses" not in again
    assert (tmp_path / "models" / "reader.onnx").read_bytes() == exported
    referee(*train, "--seed", 1).assert_refused("another run")
