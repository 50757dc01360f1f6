"""What only fails on another system or another Python, caught on this one."""

import errno
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from serving import Server, begin, current, type_hand
from test_photo_hands import photo

from referee.files import PACKAGE
from referee.storage import importing

HAND = Path(__file__).parent / "formats" / "1" / "hand.zip"


def test_no_query_numbers_its_placeholders():
    """Python 3.12.1 takes them for names, and warns when they are bound from a tuple."""
    sources = {path.name: path.read_text("utf-8") for path in PACKAGE.glob("storage/*.py")}
    assert "season.py" in sources
    assert [name for name, source in sources.items() if re.search(r"\?\d", source)] == []


@pytest.mark.parametrize("started", [0, 3600, 10**11])
def test_a_hand_from_a_day_that_windows_does_not_know_is_refused(host, tmp_path, started):
    with zipfile.ZipFile(HAND) as good, zipfile.ZipFile(tmp_path / "hand.zip", "w") as spoilt:
        hand = json.loads(good.read("hand.json"))
        spoilt.writestr("hand.json", json.dumps(hand | {"started": started}))
    answer = host.post("/hands/import", content=(tmp_path / "hand.zip").read_bytes())
    assert answer.status_code == 400
    assert answer.json()["detail"] == "That file: its date is not between 1971 and 2999"


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 507), (errno.EINVAL, 500)])
def test_only_a_full_disk_is_called_insufficient_storage(host, monkeypatch, number, status):
    def fail(*_):
        raise OSError(number, "the cause")

    monkeypatch.setattr(importing, "import_hand", fail)
    answer = host.post("/hands/import", content=b"a hand")
    assert (answer.status_code, answer.json()["detail"]) == (status, "the cause")


@pytest.mark.slow
def test_without_visual_cpp_it_is_named_at_the_start_and_typed_scores_work(tmp_path, monkeypatch):
    failure = "DLL load failed while importing onnxruntime_pybind11_state"
    (tmp_path / "onnxruntime.py").write_text(f"raise ImportError({failure!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server("serve", "--data", tmp_path / "data") as server:
        assert "Visual C++" in server.errors
        begin(server.client, "Fox")
        answer = server.client.post("/photos", content=photo("AAB"))
        assert answer.status_code == 400 and "Visual C++" in answer.json()["detail"]
        type_hand(server.client, {"Fox": (7, 0)})
        assert current(server.client)["totals"] == {"Fox": 7}
    (tmp_path / "rows.jpg").write_bytes(photo("AAB"))
    command = [sys.executable, "-m", "referee", "read", tmp_path / "rows.jpg"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 2 and "Visual C++" in refused.stderr
