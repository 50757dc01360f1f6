"""Seeded nonsense for the API, the table file and the hand file: refusals, and never a crash."""

import contextlib
import copy
import io
import json
import zipfile
from pathlib import Path

import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from serving import begin

from referee.errors import BadInputError
from referee.night.night import Night
from referee.storage.store import Store
from referee.table.table_file import TableFile
from referee.vision.scene.view import View
from referee.web.app import create_app

ONE = Path(__file__).parent / "formats" / "1"
with zipfile.ZipFile(ONE / "hand.zip") as exported:
    MEMBERS = {name: exported.read(name) for name in exported.namelist()}
HAND = json.loads(MEMBERS["hand.json"])
ODD = [None, True, 0, -1, 2**70, 1e308, -1e308, 1e-300, float("nan"), "", "Elk", "\ud800", [], {}]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("data")) as store:
        yield TestClient(create_app(night := Night(store)), "http://127.0.0.1/api")
        night.close()


def zipped(**changed):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in (MEMBERS | changed).items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.mark.slow
def test_the_api_never_fails(host):
    host.post("/hands/import", content=zipped())
    # The stream of boards never ends, and a generated camera address would be connected to.
    # Letting phones in takes no input, and would open a port.
    schema = (
        schemathesis.openapi.from_dict(host.app.openapi())
        .exclude(path="/api/board/events")
        .exclude(path="/api/camera", method="PUT")
        .exclude(path="/api/phones", method="PUT")
    )
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 40
    for operation in operations:
        begin(host, "Fox")

        @seeded(12)
        @given(st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)))
        def answers(case):
            request = case.as_transport_kwargs(base_url="http://127.0.0.1")
            body = json.dumps(request["json"]) if "json" in request else request.get("data")
            answer = host.request(
                *(request["method"], request["url"]),
                params=request["params"],
                headers=request["headers"],
                content=body if isinstance(body, bytes | str) else None,
            )
            assert answer.status_code < 500

        answers()


def places(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


@seeded(250)
@given(st.sampled_from(list(places(HAND))), st.sampled_from(ODD))
def test_a_hand_file_with_any_field_spoilt_is_refused_or_usable(host, place, value):
    part = hand = copy.deepcopy(HAND)
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    answer = host.post("/hands/import", content=zipped(**{"hand.json": json.dumps(hand)}))
    assert answer.status_code in (200, 400)
    if answer.status_code == 200:
        shown = host.get(f"/hands/{answer.json()['id']}").raise_for_status().json()
        host.get(f"/matches/{shown['match']}/scores.csv").raise_for_status()
        clip = host.post(f"/hands/{shown['id']}/clips", json={"start": 1, "stop": 2})
        assert clip.status_code in (200, 404)


@seeded(150)
@given(st.integers(0, 6000), st.binary(max_size=4))
def test_a_damaged_hand_file_is_refused_or_usable(host, at, junk):
    content = (ONE / "hand.zip").read_bytes()
    damaged = content[:at] + junk + content[at + len(junk) :] if junk else content[:at]
    assert host.post("/hands/import", content=damaged).status_code in (200, 400)


def test_a_hand_file_writes_nothing_by_its_own_names_and_cannot_fill_the_disk(host):
    store = host.app.state.house.night.store
    host.post("/hands/import", content=zipped(**{"../stray.txt": "x"})).raise_for_status()
    assert list(store.folder.parent.rglob("stray.txt")) == []
    answer = host.post("/hands/import", content=zipped(**{"hand.mp4": bytes(50_000_000)}))
    assert "too large" in answer.json()["detail"]


@seeded(300)
@given(
    st.integers(0, 530),
    st.integers(0, 6),
    st.sampled_from(["", "nan", "inf", "-", "1e400", "9" * 30, "[", "]", '"', "\0", "\n", "0"]),
)
def test_a_mistyped_table_file_is_refused_in_one_line_or_usable(tmp_path, at, length, typed):
    text = (ONE / "table.toml").read_text("utf-8")
    (tmp_path / "t.toml").write_text(text[:at] + typed + text[at + length :], "utf-8")
    try:
        table = TableFile.read(tmp_path / "t.toml")
    except BadInputError as error:
        assert str(error).startswith(str(tmp_path))
    else:
        with contextlib.suppress(BadInputError):
            assert not table.plane or View.fitted(table, table.image_size, []).table.seats
