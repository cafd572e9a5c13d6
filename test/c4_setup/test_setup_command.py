"""`c4 setup` with emulators for the arm, picture files for cameras, and a script for the person at the page."""

import asyncio
import json
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

import aiohttp
import cv2
import pytest

from c4_arm.drivers import script
from c4_arm.emulators import emulated_rig, feetech
from c4_arm.moves.claim import claim
from c4_arm.moves.journal import ArmJournal
from c4_arm.rig import rig_file
from c4_bringup.cli import COMMANDS, dispatch
from c4_graph import folders
from c4_graph.journal import Journal
from c4_language import Refused
from c4_setup.devices.camera import webcams
from c4_setup.page import dialogue
from c4_setup.page.server import Page
from c4_setup.procedure import robot
from c4_setup.steps import guide
from c4_setup.steps.order import follow
from support.emulated import CONFIG, PATIENCE, SteppedRig, example
from training.vision.scenes.photo import photograph

RELEASED = Path(__file__).parents[1] / "released/files/e4ca81f"
SO101 = {"arm": {"driver": "feetech"}}


@pytest.fixture(autouse=True)
def homes(tmp_path, monkeypatch):
    monkeypatch.setattr(robot.Camera, "glance", None)  # stepped time outruns the guard's pictures
    for name in ("CONFIG", "STATE", "DATA"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("camera") / "empty.png"
    cv2.imwrite(str(path), photograph(0, ["." * 7] * 6, plain=True)[0])
    return str(path)


class Left(BaseException):
    """The person has pressed Ctrl-C."""


class Desk:
    """Runs the steps on this thread. A person is a generator, which yields each answer, or None to wait."""

    def __init__(self, emulated, monkeypatch):
        self.emulated, self.monkeypatch = emulated, monkeypatch
        self.screen = {}

    def run(self, person, camera="", game="connect4"):
        folder = folders.lasting_journals("")
        self.journal = ArmJournal(Journal(folder / "arm.json"))
        with Page("127.0.0.1", 0, self.journal) as page, ExitStack() as stack:
            self.dialogue = page.dialogue = dialogue.PageDialogue(self._see, self.journal)
            take = self.dialogue.answer

            def answer():
                if choice := next(person, Left):
                    if choice is Left:
                        raise Left
                    self.press("answer", step=self.screen["number"], choice=choice)
                return take()

            self.dialogue.answer = answer
            sections = self.emulated.sections
            self.robot = robot.Robot(game, folders.saved_rig(), sections, self.journal, folder, camera, page.show)
            stack.callback(self.robot.close)
            self.guide = guide.Guide(self.robot, self.dialogue, robot.needs_every_pose(self.emulated.rig, game))
            with pytest.raises(Left):
                follow(self.guide)

    def press(self, control, **fields):
        asyncio.run(self.dialogue.press(control, fields))

    def at(self, heading, *answers):
        for answer in answers:
            assert (self.screen["heading"], self.screen["problem"]) == (heading, "")
            yield answer

    def to_the_board(self, first="Lay out your robot"):
        yield from self.at(first, "next")
        yield from self.at("Plug in the arm", "next")

    def once_moving(self, act):
        start, sleep, done = self.position, script.sleep, []

        def watchful(seconds):
            sleep(seconds)
            if self.position != start and not done:
                done.append(True)
                act()

        self.monkeypatch.setattr(script, "sleep", watchful)

    @property
    def position(self):
        return self.emulated.arm.device.position

    def _see(self, name, value):
        if name == "step":
            self.screen = value


@pytest.fixture
def desk_with(monkeypatch):
    monkeypatch.setattr(robot, "webcams", list)
    monkeypatch.setattr(dialogue, "SILENCE", PATIENCE)
    monkeypatch.setattr(dialogue, "IDLE", 0)
    with ExitStack() as stack:
        yield lambda sections: Desk(stack.enter_context(SteppedRig(sections, monkeypatch)), monkeypatch)


def to_the_jogs(desk):
    yield from desk.to_the_board()
    yield from desk.at("Aim the camera", "next")
    assert desk.screen["moves"]
    assert "seat" in desk.screen["warning"]
    yield from desk.at("Stand clear", "next")


def bare_epson():
    return {"arm": {key: value for key, value in example("epson")["arm"].items() if not key.startswith("connect4")}}


def test_an_arm_that_cannot_go_limp_is_jogged_once_the_person_stands_clear(desk_with, picture):
    desk = desk_with(bare_epson())
    start, model = desk.position, desk.emulated.rig.model

    def person():
        yield from to_the_jogs(desk)
        assert desk.position == start
        yield from desk.at("Show it the dispenser", "z 20", "z -4")
        assert model.tool_pose(desk.position)[2] - model.tool_pose(start)[2] == pytest.approx(0.016, abs=0.001)
        yield from desk.at("Show it the dispenser", "1 -1.7", "next")
        assert desk.position[0] - start[0] == pytest.approx(-0.03, abs=0.002)
        yield from desk.at("Show it column 1", None)

    desk.run(person(), picture)


@pytest.mark.parametrize("how", ["stop", "closed page", "silent page", "ctrl-c"])
def test_a_motion_is_cut_short_and_the_next_needs_another_stand_clear(desk_with, picture, monkeypatch, how):
    desk = desk_with(bare_epson())
    start = desk.position

    def leave():
        raise Left

    acts = {
        "stop": lambda: desk.press("stop"),
        "closed page": lambda: desk.dialogue.watched(False),
        "silent page": lambda: monkeypatch.setattr(dialogue, "SILENCE", 0),
        "ctrl-c": leave,
    }

    def person():
        yield from to_the_jogs(desk)
        desk.once_moving(acts[how])
        yield "1 8.6"
        assert desk.journal.entry.stopped == (how == "stop")
        assert ("STOP was pressed" if how == "stop" else "page was closed") in desk.screen["problem"]
        if how == "stop":
            yield "next"
        assert desk.screen["heading"] == "Stand clear"

    desk.run(person(), picture)
    desk.emulated.let_pass(2)
    assert 0 < desk.position[0] - start[0] < 0.1  # of the 0.15 that was asked for


def test_a_stop_outlasts_the_command_until_it_is_cleared(desk_with):
    desk = desk_with(SO101)

    def stops():
        desk.press("stop")
        yield None
        yield from desk.at("The arm is stopped", None)

    def comes_back():
        assert desk.journal.entry.stopped
        yield from desk.at("The arm is stopped", "next")
        yield from desk.at("Lay out your robot", None)
        assert not desk.journal.entry.stopped

    desk.run(stops())
    desk.run(comes_back())


def test_the_arm_goes_limp_only_after_a_countdown_and_the_set_up_can_be_taken_up_again(desk_with, picture, monkeypatch):
    desk = desk_with(SO101)
    servos = desk.emulated.arm.device.servos[:5]
    for servo in servos:
        servo.put(feetech.GOAL, servo.word(feetech.POSITION))
        servo.memory[feetech.TORQUE] = 1

    def holding():
        return [servo.memory[feetech.TORQUE] for servo in servos]

    def first():
        yield from desk.to_the_board()
        yield from desk.at("Aim the camera", "next")
        with pytest.raises(Refused):  # the space bar must not drop an arm that nobody holds
            desk.press("answer", step=desk.screen["number"], choice="now")
        yield from desk.at("Hold the arm", "next", None, "back", None)
        assert holding() == [1] * 5
        monkeypatch.setattr(guide, "COUNTDOWN", 1e-9)
        yield from desk.at("Hold the arm", "next", None)
        number = desk.screen["number"]
        assert holding() == [0] * 5
        yield from desk.at("Show it the dispenser", "now")
        assert "has not moved" in desk.screen["problem"]
        desk.emulated.arm.device.mechanics.angles[0] += 0.5
        desk.emulated.let_pass(0.1)
        yield "now"
        with pytest.raises(Refused, match="moved on"):
            desk.press("answer", step=number, choice="now")

    def second():
        yield from desk.to_the_board("Welcome back")
        yield from desk.at("Hold the arm", "next", None)
        yield from desk.at("Show it column 1", "back")
        yield from desk.at("Show it the dispenser", "keep")
        yield from desk.at("Show it column 1", None)

    def afresh():
        yield from desk.at("Welcome back", "afresh")
        yield from desk.at("Plug in the arm", "next")
        yield from desk.at("Aim the camera", None)

    desk.run(first(), picture)
    desk.run(second())  # the camera is remembered too
    desk.run(afresh())
    notes = folders.lasting_journals("") / "setup-connect4.json"
    assert notes.stat().st_mode & 0o777 == 0o600  # it names the camera, which may have a password


def left_unfinished(camera, **changes):
    """Notes in which every place has been shown."""
    stored = json.loads((RELEASED / "setup-connect4.json").read_text())["entry"]["progress"] | changes
    notes = {"rig": [str(folders.saved_rig()), 0], "camera": camera, "progress": stored}
    Journal(folders.lasting_journals("") / "setup-connect4.json").write(notes)


@pytest.mark.parametrize(("passed", "heading"), [(False, "Calibrate the camera"), (True, "Let it try some pieces")])
def test_the_seat_is_said_to_be_out_before_the_arm_moves_even_on_resuming(desk_with, picture, passed, heading):
    desk = desk_with(SO101)
    left_unfinished(picture, passed=passed)

    def person():
        yield from desk.to_the_board("Welcome back")
        yield from desk.at(heading, None)
        assert "Take the seat out" in desk.screen["warning"]
        assert desk.screen["button"].startswith("The seat is out")

    desk.run(person())


def test_what_one_camera_saw_land_does_not_count_for_another(desk_with, picture):
    desk = desk_with(SO101)
    left_unfinished("/dev/the_old_one", trials=[[column, [0, 0], column] for column in (0, 6, 3, 6)])

    def person():
        yield from desk.to_the_board("Welcome back")
        yield from desk.at("Aim the camera", "next")
        yield from desk.at("Calibrate the camera", "skip")
        yield from desk.at("Watch a slow pass", None)

    desk.run(person(), picture)


def test_an_arm_with_no_calibration_is_guided_through_one(desk_with, picture, monkeypatch):
    monkeypatch.setattr(emulated_rig, "FeetechBus", lambda mechanics: feetech.FeetechBus(mechanics, calibrated=False))
    desk = desk_with(SO101)
    mechanics = desk.emulated.arm.device.mechanics

    def person():
        yield from desk.to_the_board()
        yield from desk.at("Hold the arm", "next", "now")
        yield from desk.at("Put every joint in the middle", "now")
        yield from desk.at("Move every joint from end to end", "back")
        yield from desk.at("Put every joint in the middle", "now")
        yield "next"
        assert "not yet been moved" in desk.screen["problem"]
        for end in (0, 1):
            mechanics.angles = [travel[end] for travel in feetech.TRAVEL]
            desk.emulated.let_pass(0.1)
            yield from (None, None)
        yield "now"
        yield from desk.at("Aim the camera", None)

    desk.run(person(), picture)


def test_the_camera_is_chosen_among_those_that_give_pictures(desk_with, picture, monkeypatch, tmp_path):
    desk, other = desk_with(SO101), str(tmp_path / "desk.png")
    cv2.imwrite(other, cv2.imread(picture)[:40, :40])

    def person():
        yield "next"
        assert "No camera was found" in desk.screen["problem"]
        monkeypatch.setattr(robot, "webcams", lambda: [other, str(tmp_path / "gone.png"), picture])
        yield "next"
        assert [name for *_, name in desk.screen["choices"]] == ["choice_0", "choice_1"]
        yield "1"
        yield from desk.at("Plug in the arm", "next")
        yield from desk.at("Aim the camera", "next")
        assert desk.screen["problem"]
        yield from ("camera", "2", "next")
        yield from desk.at("Aim the camera", "next")
        yield from desk.at("Hold the arm", None)

    desk.run(person())
    assert desk.guide.setup.progress.camera == picture


def test_a_rig_that_is_set_up_offers_the_short_run(desk_with, picture):
    desk = desk_with(example("epson"))

    def person():
        assert desk.screen["button"] == "The board has moved"
        yield from desk.to_the_board("Welcome back")
        yield from desk.at("Aim the camera", "next")
        yield from desk.at("Stand clear", "next")
        yield from desk.at("Show it column 1", None)

    desk.run(person(), picture)
    assert desk.robot.play_command.endswith(f"c4 play --rig {folders.saved_rig()}")


def test_a_carriage_with_no_model_and_no_camera_is_taught_popout_in_two_sittings(desk_with):
    desk = desk_with(example("grbl", board=None))

    def steer():
        yield "next"
        assert "No camera was found" in desk.screen["problem"]
        yield "without"
        yield from desk.at("Plug in the arm", "next")
        yield from desk.at("Stand clear", "next")

    def first():
        yield from steer()
        assert [word for word, *_ in desk.screen["axes"]] == ["1", "2"]
        yield from desk.at("Show it home", "1 -99", "2 -9", "next")
        yield from desk.at("Show it connect4.dispenser.at", "skip")

    def second():
        yield from steer()
        for station, jogs, depth in (
            ("column_1", ["1 -79", "2 -9"], 60),  # it has found its home switches again
            ("column_7", ["1 -100", "1 -100", "1 -10"], 60),
            ("pop_1", ["1 100", "1 100", "1 10"], 40),
            ("pop_7", ["1 -100", "1 -100", "1 -10"], 40),
        ):
            yield from desk.at(f"Show it connect4.{station}.at", *jogs, f"2 -{depth}", "next")
            yield from desk.at(f"Show it connect4.{station}.over", f"2 {depth}", "next")
        yield from desk.at("Review the poses", "fix column_5")
        yield from desk.at("Show it connect4.column_5.at", "go", "1 2", "next")
        yield from desk.at("Review the poses", "next")
        assert desk.screen["moves"]
        yield from desk.at("Watch a slow pass", "next")
        yield from desk.at("Review the poses", "next")
        yield from desk.at("The poses are ready", "next")
        yield from desk.at("Check left and right", "next")
        yield from desk.at("There is no camera", "4")
        assert "meant for column 2" in desk.screen["problem"]
        yield "next"
        yield from desk.at("There is no camera", "2")
        yield from desk.at("Check the referee's numbering", "next")
        yield from desk.at("Your robot is ready", None)

    desk.run(first(), game="popout")
    desk.run(second(), game="popout")
    stations = rig_file.load_rig(folders.saved_rig()).layout_for("popout").stations
    assert stations["column_5"].at == pytest.approx((-0.218, -0.07))
    assert stations["pop_4"].at == pytest.approx((-0.185, -0.05))


def test_webcams_go_by_names_that_outlast_unplugging(tmp_path):
    for name in ("video10", "video2", "video0"):
        (tmp_path / name).touch()
    (link := tmp_path / "v4l/by-id/usb-cam").parent.mkdir(parents=True)
    link.symlink_to("../../video2")
    assert webcams(tmp_path) == [str(tmp_path / "video0"), str(link), str(tmp_path / "video10")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--simulate", "mine.yaml"], "leave out RIG"),
        ([str(CONFIG / "sim.yaml")], "simulated rig"),
        ([str(CONFIG / "manual.yaml")], "no arm"),
        (["--simulate", "--game", "popout"], "cannot show the pops"),
        (["--port", "70000"], "from 0 to 65535"),
        (["--camera", "nowhere.png"], "nowhere.png"),
        ([], "another c4 is driving"),
    ],
)
def test_what_cannot_be_set_up_is_refused_with_its_cause(words, cause, capsys):
    with claim(folders.lasting_journals("")):
        assert dispatch("c4", COMMANDS, ["setup", *words]) == 2
    assert cause in capsys.readouterr().err


def test_on_a_network_the_buttons_need_the_token():
    journal = ArmJournal(Journal(None))
    with Page("0.0.0.0", 0, journal) as page:
        address, token = page.address.rpartition(":")[2].split("/#token=")

        def press(control, token):
            headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
            request = urllib.request.Request(f"http://127.0.0.1:{address}/controls/{control}", b"{}", headers)
            return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))

        with pytest.raises(urllib.error.HTTPError, match="401"):
            press("anything_else", "")
        with pytest.raises(urllib.error.HTTPError, match=r"400|409"):
            press("anything_else", token)
        assert not journal.entry.stopped
        assert press("stop", "") == {}
        assert journal.entry.stopped


def test_on_a_network_no_picture_is_given_without_the_token(picture):
    async def first_message(page, name, *token):
        address = f"http://127.0.0.1:{page.port}/pictures/{name}"
        async with aiohttp.ClientSession() as session, session.ws_connect(address, protocols=["c4", *token]) as link:
            with suppress(ConnectionError):
                await link.send_str("next")
            message = asyncio.create_task(link.receive(PATIENCE))
            while not message.done():
                page.show(name, cv2.imread(picture))
                await asyncio.sleep(0.02)
            return message.result().data

    with Page("0.0.0.0", 0, ArmJournal(Journal(None))) as page:
        for name in ("camera", "view", "choice_0"):
            assert "need the token" in str(asyncio.run(first_message(page, name)))
            assert asyncio.run(first_message(page, name, page.token)).startswith(b"\xff\xd8")


def test_ctrl_z_ends_it_and_writes_no_rig():
    command = [sys.executable, "-m", "c4_bringup", "setup", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as c4:
        try:
            assert "http://127.0.0.1:" in c4.stdout.readline()
            c4.send_signal(signal.SIGTSTP)
            assert "takes it up again" in c4.communicate(timeout=PATIENCE)[0]
        finally:
            c4.kill()
    assert not folders.saved_rig().exists()
