"""`c4 replay --export`: the files, and what the page holds."""

import json
from copy import deepcopy
from html.parser import HTMLParser
from importlib import import_module

import cv2
import numpy as np
import pytest

from c4_game.recording.bag_reader import BagError
from c4_game.recording.topics import EVENTS, PICTURES, STATE
from c4_graph.errors import UsageError
from c4_replay.options import Options
from support.page import chromium
from support.recording import SHIPPED, shipped, types_in, write

exporting = import_module("c4_replay.export")  # the module, whose function has the same name
MARKUP = '</script><!--<script><b id="bold">Zoë</b> & BAG_AS_JSON'


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags = []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes).get("id")))

    def handle_data(self, data):
        if self.tags[-1:] == [("script", "bag")] and data.strip():
            self.bag = json.loads(data)


def export(bag, folder, **options):
    exporting.export(bag, folder, Options(**options))
    return Page(folder / "index.html")


def copy(tmp_path, messages):
    return write(tmp_path / "bag", messages, types_in("cheat"))


def pictures(messages):
    return [message for topic, _, message in messages if topic.endswith(PICTURES)]


def test_a_game_is_exported_whole(tmp_path):
    bag = export(SHIPPED / "cheat", tmp_path).bag
    stored = [bytes(each.data) for each in pictures(shipped("cheat"))]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["frames", "index.html", "overlays"]
    for number, data in enumerate(stored, 1):
        assert (tmp_path / f"frames/{number:06}.jpg").read_bytes() == data
        overlay = cv2.imread(str(tmp_path / f"overlays/{number:06}.jpg"))
        assert overlay[:5].mean() < cv2.imdecode(np.frombuffer(data, np.uint8), 1)[:5].mean() / 2  # the caption's band
    assert {step["frame"] for step in bag["steps"]} - {0} == set(range(1, len(stored) + 1))
    assert all(frame[kind].startswith("data:") for frame in bag["frames"] for kind in ("picture", "overlay"))
    assert not any(frame["differs"] for frame in bag["frames"])
    decided = [list(each.decisions) for topic, _, each in shipped("cheat") if topic.endswith(EVENTS) and each.decisions]
    assert [step["decisions"] for step in bag["steps"] if step["decided"]] == decided
    assert any("One move at a time" in "".join(step["problems"]) and step["cells"] for step in bag["steps"])


def test_a_frame_that_is_read_differently_today_is_marked(tmp_path):
    first = export(SHIPPED / "cheat", tmp_path, mirrored=True).bag["frames"][0]
    assert first["differs"]
    assert first["today"]["cells"] == np.fliplr(np.reshape(first["recorded"]["cells"], (6, 7))).ravel().tolist()


def test_a_broken_picture_keeps_its_number_and_a_full_page_links_to_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "PAGE_PICTURES", 1)
    messages = deepcopy([each for each in shipped("cheat") if each[0].endswith(PICTURES)][:3])
    messages[1][2].data = np.zeros(9, np.uint8)
    first, broken, last = export(copy(tmp_path, messages), tmp_path / "out").bag["frames"]
    assert first["picture"].startswith("data:")
    assert broken["trouble"]
    assert "picture" not in broken
    assert last["picture"] == "frames/000003.jpg"
    assert (tmp_path / "out" / last["picture"]).is_file()


def test_a_bags_text_stays_text(tmp_path):
    messages = deepcopy([each for each in shipped("cheat") if each[0].endswith((STATE, EVENTS))])
    plain = export(write(tmp_path / "plain", messages, types_in("cheat")), tmp_path / "before")
    for topic, _, message in messages:
        if topic.endswith(STATE):
            message.moves = message.problem.text = message.problem.code = MARKUP
        else:
            message.decisions = [MARKUP]
    page = export(copy(tmp_path, messages).rename(tmp_path / "<i>"), tmp_path / "out")
    assert page.tags == plain.tags
    assert page.bag["title"].strip() == "<i>"
    last = page.bag["steps"][-1]
    assert (last["moves"], last["decisions"], last["problems"][0]) == (MARKUP, [MARKUP], f"{MARKUP} ({MARKUP})")
    assert "HTML" not in (tmp_path / "out/index.html").read_text("utf-8")  # innerHTML and its kin


@pytest.mark.parametrize(("target", "error"), [("", "already holds files"), ("index.html", "Cannot export")])
def test_nothing_is_overwritten(tmp_path, target, error):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UsageError, match=error):
        export(SHIPPED / "cheat", tmp_path / target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_failed_export_leaves_the_folder_empty(tmp_path):
    with pytest.raises(BagError, match="chip colours"):
        export(SHIPPED / "cheat", tmp_path, colours="red,tartan")
    assert not list(tmp_path.iterdir())


def test_the_page_shows_the_chips_colours_and_the_columns_numbers(tmp_path):
    messages = [each for each in shipped("cheat") if each[0].endswith((STATE, EVENTS))]
    export(copy(tmp_path, messages), tmp_path / "out", colours="green,white")
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "out/index.html").as_uri())
        page.evaluate("show(steps.findLastIndex(step => step.moves))")
        assert page.locator("#board small").all_inner_texts() == list("1234567")
        assert page.inner_text("#sides") == "The robot plays green, and its opponent plays white."
        assert page.locator("#moves .white").all_inner_texts() == ["4", "2"]
        assert page.inner_text("#decisions") == "The move 4 was accepted."
        shades = page.locator("#board span").evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
        assert len(set(shades)) == 3
