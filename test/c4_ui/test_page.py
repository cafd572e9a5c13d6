"""The page in real Chromium, on the real ui node, with the test standing in for the other nodes."""

import json
import re
import urllib.error
import urllib.request

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from playwright.sync_api import expect
from rcl_interfaces.msg import SetParametersResult
from sensor_msgs.msg import CompressedImage

from c4_graph.messages import problem_message
from c4_graph.qos import EVENTS, NEWEST
from c4_guard import holds
from c4_interfaces.msg import ArmState, Mood, Problem, SimState
from c4_language import say
from support.page import DESKTOP, PHONE, game_state, solve_tictactoe, visit, wait

# Notes the pitch of every oscillator that the page starts.
LISTEN = """
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes.push(this.frequency.value); start.call(this, when); };
"""


@pytest.fixture
def open_page(browser, stage):
    pages = []

    def opened(address=None, **options):
        pages.append(visit(browser, address or stage.start(simulated=True), reduced_motion="reduce", **options))
        expect(pages[-1].locator("#headline")).to_have_text("Your turn!")
        return pages[-1]

    yield opened
    for page in pages:
        page.close()
        assert page.errors == []


def chips(page):
    return page.locator(".pieces > [data-cell]")


def test_moves_are_made_by_click_and_by_key_in_every_game(stage, open_page):
    page = open_page()

    def made():
        asked = stage.called("sim/hand")
        assert asked.colour == 1
        return asked.move.kind, asked.move.row, asked.move.column

    page.get_by_label("Play column 2").dblclick()
    expect(page.locator("#toast")).to_contain_text("still moving")  # first, because a toast fades
    assert made() == (1, 5, 1)

    stage.show(game_state("2"))
    expect(chips(page)).to_have_count(1)
    page.keyboard.press("3")
    expect(page.locator("#toast")).to_contain_text("isn't your turn")

    stage.show(game_state("2226", "popout"))
    expect(page.get_by_label("Play a pop in column 6")).to_be_disabled()
    page.keyboard.press("b")
    assert made() == (2, 5, 1)

    stage.show(
        game_state("123", "popout", phase="moving", problem=Problem(code="move_by_hand", text="Pop.", cells=[36]))
    )
    expect(page.locator("#headline")).to_have_text("Pop.")
    expect(page.locator("#board [aria-disabled=false]")).to_have_count(1)
    page.get_by_label("Play a pop in column 2").click()
    assert stage.called("sim/hand").move.column == 1

    stage.show(game_state("51", "tictactoe"))
    page.get_by_label("Play cell 8").click()
    assert "chip" not in page.text_content("#rig") + page.text_content("#players")
    assert made() == (3, 2, 1)
    assert not stage.calls


def test_each_control_calls_its_service(stage, open_page):
    page = open_page()
    stage.answers["game/set_parameters"] = lambda _, reply: reply.results.append(SetParametersResult(successful=True))
    page.get_by_label("Level").select_option("hard")
    assert stage.called("game/set_parameters").parameters[0].value.string_value == "hard"

    for name, label in {"game": "Tic-tac-toe", "level": "Newell-simon", "first": "Robot", "colour": "O"}.items():
        page.locator(f"select[name={name}]").select_option(label=label)
    page.click("#new-game")
    new = stage.called("game/new")
    assert (new.game, new.level, new.first, new.colour) == ("tictactoe", "newell-simon", "robot", "red")

    page.fill("input[name=count]", "12")
    page.click("#reloaded")
    assert (stage.called("sim/reload").count, stage.called("arm/reload").count) == (12, 12)

    page.get_by_label("Fault to inject").select_option("camera_dark")
    page.click("#inject")
    assert stage.called("sim/inject_fault").name == "camera_dark"
    stage.show(SimState(faults=["camera_dark"], active_faults=["camera_dark"]))
    page.click("#mend")
    assert stage.called("sim/inject_fault").name == "none"

    page.keyboard.press("s")
    stage.called("arm/stop")
    stage.show(ArmState(stopped=True))
    page.locator("#remedy", has_text="Reset and arm").click()
    stage.called("arm/reset")

    stage.answers["game/continue"] = lambda _, reply: (
        setattr(reply, "success", False),
        setattr(reply, "message", "No"),
    )
    page.click("#continue")
    expect(page.locator("#toast")).to_have_text("No")

    stage.show(ArmState(armed=True), game_state(refereed=True, turn_elapsed=16.5, turn_limit=20.0))
    expect(page.locator("#person .clock")).to_have_text("16/20s")
    expect(page.locator("#resend")).to_be_disabled()
    expect(page.locator("#new-game")).to_be_disabled()
    stage.show(game_state(refereed=True, notice=Problem(code="delivery_uncertain", text="Byte 4 may be lost.")))
    page.locator("#remedy", has_text="Resend").dblclick()
    stage.called("referee/resend")


def test_a_need_is_shown_as_text_with_its_cell_and_fits_any_screen(stage, open_page):
    page = open_page()
    text = "Please take the <img src=x> & <b>extra</b> yellow chip out of column 3, and then put the red one back."
    stage.show(game_state("44", "popout", level="<i>mine</i>", problem=Problem(code="x", text=text, cells=[37])))
    expect(page.locator("#headline")).to_have_text(text)
    expect(page.locator("select[name=level] :checked")).to_have_text("<i>mine</i>")
    expect(page.locator('[data-cell="37"] .flagged')).to_be_visible()
    for size in (
        PHONE,
        {"width": 320, "height": 640},
        {"width": 915, "height": 412},
        {"width": 1024, "height": 768},
        DESKTOP,
    ):
        page.set_viewport_size(size)
        assert page.locator(".pop").first.bounding_box()["height"] >= (44 if size is PHONE else 38)
        for part in ("#stop", "#face", "#headline", "#board svg"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.evaluate("document.documentElement.scrollHeight") == DESKTOP["height"]
    assert page.locator(".pieces .red .sign").get_attribute("d") != page.locator(".pieces .yellow .sign").get_attribute(
        "d"
    )


def test_a_hint_and_the_review_show_the_brains_scores(stage, open_page):
    stage.answers["brain/compute_move"] = solve_tictactoe
    page = open_page()
    stage.show(game_state("5281", "tictactoe"))
    expect(chips(page)).to_have_count(4)
    page.keyboard.press("h")
    expect(page.locator("#detail")).to_have_text("Psst: cell 3 holds the draw.")
    expect(page.locator(".verdict")).to_have_text(["Draw", "Lose", "Lose", "Lose", "Lose"])

    stage.show(game_state("528143", "tictactoe"))
    expect(page.locator("#slips button")).to_have_text(["Move 3 let the win slip", "Move 5 let the draw slip"])
    expect(page.locator("#bars > div:has(i)")).to_have_class(
        ["level", "up", "level slip", "level", "down slip", "down current"]
    )
    page.get_by_text("Move 5 let").click()
    expect(page.locator("#verdict")).to_have_text("Move 5: You played cell 4 and let the draw slip. Better was cell 3.")
    expect(page.locator('[data-cell="2"] .star')).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(chips(page)).to_have_count(4)

    stage.show(game_state(game_id=2))
    expect(chips(page)).to_have_count(0)
    page.click("#last-game")
    expect(chips(page)).to_have_count(4)


def test_twelve_faces_and_the_tunes_with_a_mute_that_is_remembered(stage, open_page):
    page = open_page()
    face, drawings = page.locator("#face"), set()
    for mood in (*(Mood(face=number) for number in range(-5, 6)), Mood(face=5, bewildered=True)):
        before = face.get_attribute("aria-label")
        stage.show(mood)
        expect(face).not_to_have_attribute("aria-label", before)
        drawings.add(face.inner_html())
    assert len(drawings) == 12

    loudest = page.evaluate("""async () => {
        const [{ TUNES }, { schedule }] = await Promise.all([import("./tunes.js"), import("./sound.js")]);
        return Promise.all(Object.values(TUNES).flat().map(async (tune) => {
            const context = new OfflineAudioContext(1, 4 * 8000, 8000);
            schedule(tune, context.destination);
            return (await context.startRendering()).getChannelData(0).reduce((a, b) => Math.max(a, b));
        }));
    }""")
    assert len(loudest) == 9
    assert all(0.1 < peak < 1 for peak in loudest)

    def notes_after(mood):
        before = face.get_attribute("aria-label")
        stage.show(mood)
        expect(face).not_to_have_attribute("aria-label", before)
        return page.evaluate("new Promise((done) => setTimeout(() => done(notes.splice(0)), 100))")

    page.add_init_script(LISTEN)
    page.keyboard.press("m")
    page.reload()
    expect(page.locator("#mute")).to_have_text("Sound off")
    expect(face).to_have_attribute("aria-label", re.compile("bewildered"))
    assert notes_after(Mood(ply=1, face=1, sound="victory")) == []
    page.click("#mute")
    tunes = []
    for ply in range(2, 50):  # a starved browser drops a tune that is late
        if len(notes := notes_after(Mood(ply=ply, face=ply % 2, sound="teasing"))) > 10:
            tunes.append(notes[-10:])
        if len({*map(tuple, tunes)}) > 1:
            break
    assert len({*map(tuple, tunes)}) > 1


def test_a_held_arm_shows_what_the_guard_saw_and_offers_continue(stage, open_page):
    guard = stage.probe.node.create_publisher(CompressedImage, "guard/overlay/compressed", NEWEST)
    page = open_page(stage.start(simulated=True))
    stage.show(game_state("4", problem=problem_message(holds.OBSTACLE)))
    page.locator("#camera-view").scroll_into_view_if_needed()
    frame = CompressedImage(data=cv2.imencode(".png", np.zeros((3, 4), np.uint8))[1].tobytes())
    wait(lambda: guard.publish(frame) or page.locator("#camera-view img").is_visible(), "the guard's picture")
    expect(page.locator("#speech")).to_contain_text("Something is still in my way")
    page.locator("#speech").get_by_role("button", name="Continue").click()
    stage.called("game/continue")


def test_viewers_need_the_token_to_control_and_catch_up_after_a_restart(stage, open_page, tmp_path):
    camera = stage.probe.node.create_publisher(CompressedImage, "vision/overlay/compressed", NEWEST)
    parameters = {"simulated": True, "names": "robot.example", "journal_dir": str(tmp_path)}
    address = stage.start(**parameters)
    plain, token = address.split("#token=")
    owner, visitor = open_page(address), open_page(plain, viewport=PHONE)
    assert token not in owner.url
    expect(visitor.locator("#watching")).to_be_visible()
    expect(visitor.locator("#reset")).to_be_disabled()
    visitor.locator("#camera-view").scroll_into_view_if_needed()
    expect(visitor.locator("#camera-view")).to_have_class("card private")
    frame = CompressedImage(data=cv2.imencode(".png", np.zeros((3, 4), np.uint8))[1].tobytes())
    wait(lambda: camera.publish(frame) or owner.locator("#camera-view img").is_visible(), "the owner's picture")
    assert visitor.locator("#camera-view img").get_attribute("src") is None
    for offered in ("", f"Bearer {token[::-1]}x"):
        headers = {"Content-Type": "application/json", "Authorization": offered}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError) as refused:
            direct.open(urllib.request.Request(f"{plain}controls/reset", b"{}", headers))
        assert json.load(refused.value)["problem"]["code"] == "no_token"
    assert not stage.calls

    stage.process.kill()
    stage.process.wait()
    expect(owner.locator("#headline")).to_contain_text("lost the connection")
    stage.show(game_state("4453"))
    assert stage.start(**parameters) == address
    for page in (owner, visitor):
        expect(chips(page)).to_have_count(4)
        page.errors[:] = [error for error in page.errors if "WebSocket connection" not in error]
    owner.click("#reset")
    stage.called("arm/reset")

    stage.game = None
    expect(owner.locator("#detail")).to_have_text("The game node is not answering.")

    # Again, with another token and no game node.
    visitor.close()
    stage.process.kill()
    stage.process.wait()
    stage.end_game_node()
    stage.start(**parameters, token="another-token")
    expect(owner.locator("#watching")).to_be_visible()
    expect(owner.locator("#reset")).to_be_disabled()
    expect(owner.locator("#table")).to_have_css("opacity", "0.45")
    expect(chips(owner)).to_have_count(4)
    owner.keyboard.press("3")
    expect(owner.locator("#toast")).to_have_text("The game node is not answering.")
    owner.click("#stop")
    stage.called("arm/stop")
    owner.errors[:] = [error for error in owner.errors if "WebSocket connection" not in error]


def test_stop_says_what_is_known_of_the_arm(stage, open_page):
    page = open_page()
    headline, hung = page.locator("#headline"), []
    page.route("**/controls/stop", lambda route: hung.append(route))
    assert page.evaluate("document.querySelector('#stop').click(), headline.textContent") == "Stopping…"
    expect(headline).to_have_text("Use the hardware emergency stop!")
    stage.show(ArmState(stopped=True))
    hung[0].continue_()
    expect(headline).to_have_text("Stopped.")
    page.click("#continue")
    expect(page.locator("#toast")).to_contain_text("still stopped")

    stage.show(ArmState(stopped=True, problem=Problem(code=Problem.NOT_STOPPED, text="It moves.")))
    expect(headline).to_have_text("The arm has NOT stopped!")
    expect(page.locator("#speech")).to_have_css("background-color", "rgb(179, 20, 11)")

    stage.show(ArmState(by_hand=True))
    for control in ("#stop", "#reset", "#reloaded"):
        expect(page.locator(control)).to_be_hidden()

    page.route_web_socket("**/state", lambda link: link.send('{"refused": "Full."}'))
    page.reload()
    expect(headline).to_have_text("Too many people are watching.")


def test_the_alarm_of_a_failed_stop_ends_when_the_robot_is_back_and_at_rest(stage, open_page, tmp_path):
    page = open_page(stage.start(journal_dir=str(tmp_path)))
    headline, alarm = page.locator("#headline"), "Use the hardware emergency stop!"
    page.route("**/controls/stop", lambda route: route.abort())
    page.click("#stop")
    expect(page.locator("#toast")).to_contain_text("did not reach the robot")
    stage.show(game_state("44"))
    expect(chips(page)).to_have_count(2)
    expect(headline).to_have_text(alarm)  # it is still the arm that was not told

    stage.process.kill()
    stage.process.wait()
    stage.show(ArmState(armed=True, busy=True, chips_left=7))
    stage.start(journal_dir=str(tmp_path))
    expect(page.locator("#robot small")).to_have_text("7 chips left")
    expect(headline).to_have_text(alarm)
    stage.show(ArmState(armed=True))
    expect(headline).to_have_text("Your turn!")

    # Nobody can reset an arm whose node has died.
    stage.show(ArmState(stopped=True), game_state("44", problem=Problem(code="arm_silent", text="No arm.")))
    expect(headline).to_have_text("No arm.")
    page.errors[:] = [error for error in page.errors if "WebSocket" not in error and "ERR_FAILED" not in error]


def test_stray_keys_lose_no_game_and_the_words_fit_the_moment(stage, open_page):
    camera = stage.probe.node.create_publisher(CompressedImage, "vision/overlay/compressed", NEWEST)
    page = open_page()
    headline, detail = page.locator("#headline"), page.locator("#detail")
    stage.show(game_state("4", game_id=1, phase="opponent_turn"), Mood(game_id=1, face=5))
    expect(page.locator("#face")).to_have_attribute("aria-label", re.compile("overjoyed"))
    expect(chips(page)).to_have_count(1)
    expect(detail).to_contain_text("Pick a column")

    stage.show(game_state("3154", "popout", game_id=1))
    expect(detail).to_have_text("I can see the finish line!")
    game, level = page.locator("select[name=game]"), page.locator("select[name=level]")
    game.press("c")
    expect(game).to_have_value("connect4")
    level.select_option("perfect")
    game.select_option("popout")
    expect(level).to_have_value("medium")
    page.locator("#new-game").press("Enter")
    expect(page.locator("#question")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_be_hidden()
    page.click("#reset")
    stage.called("arm/reset")
    assert not stage.calls
    page.locator("#new-game").press("Enter")
    page.click("#give-up")
    stage.called("game/new")

    stage.show(game_state("1212121", problem=Problem(code="camera_frozen", text="Try `c4 doctor`.")))
    expect(detail).to_have_text("Try c4 doctor.")
    expect(headline).to_have_text("You win!")
    frame = CompressedImage(data=cv2.imencode(".png", np.zeros((3, 4), np.uint8))[1].tobytes())
    wait(lambda: camera.publish(frame) or page.get_by_text("This picture is old.").is_visible(), "the mark")
    stage.show(game_state("1212121", notice=Problem(code="retrying", text="I missed.")))
    expect(detail).to_have_text("I want a rematch!")
    expect(page.locator("#camera-view")).not_to_have_class(re.compile("stale"))
    stage.show(game_state("44", "popout", game_id=3, ply=84, phase="over", result="draw"))
    expect(detail).to_have_text("PopOut ends after 42 turns each.")
    stage.show(game_state("51", "tictactoe", game_id=4))
    expect(page.locator(".pieces .letter.blue")).to_have_count(1)


def test_the_page_passes_on_what_vision_and_the_camera_know(stage, open_page):
    reports = stage.probe.node.create_publisher(DiagnosticArray, "/diagnostics", EVENTS)
    page = open_page(stage.start())
    stage.show(game_state("445", colours=["green", "orange"]))
    expect(page.locator(".pieces .green")).to_have_count(2)
    expect(page.locator("#robot .orange .disc")).to_have_css("fill", "rgb(255, 138, 28)")
    expect(page.locator("#person small")).to_have_text("Green")
    expect(page.locator("select[name=colour] option")).to_have_text(["Green", "Orange"])
    expect(page.locator("#board svg")).to_have_attribute("aria-label", re.compile("Green, Green"))
    stage.show(game_state("445", colours=["green", "<b>"]))
    expect(page.locator(".pieces .red")).to_have_count(2)

    stage.show(game_state(problem=Problem(code="clear_board", text="Please empty the board.")))
    page.locator("#remedy", has_text="This board is empty").click()
    stage.called("vision/call_empty")
    stage.show(game_state("44", problem=Problem(code="wrong_colour", text="Take it out.")))
    expect(page.locator("#headline")).to_have_text("Take it out.")
    expect(page.locator("#remedy")).to_be_hidden()
    page.locator("#empty").dispatch_event("click")
    expect(page.locator("#toast")).to_contain_text("only before a game's first move")

    assert reports.get_subscription_count() == 0
    stage.show(game_state(problem=Problem(code=Problem.CAMERA_MISSING, text="No pictures are coming.")))
    said = {"/camera": "No rtsp://me:secret@phone/. There is: 0 (<Webcam>).", "/other/camera": "Not ours."}
    statuses = [DiagnosticStatus(name=name, message=text, level=DiagnosticStatus.ERROR) for name, text in said.items()]

    def shown():
        reports.publish(DiagnosticArray(status=statuses))
        return page.inner_text("#headline") == "No rtsp://phone/. There is: 0 (<Webcam>)."

    wait(shown, "the camera's sentence")
    page.select_option("#language", "de")
    codes = say("common-or", first="rtsp://me:secret@phone/", rest="me@home").plain
    statuses[0].values = [KeyValue(key="sentences", value=json.dumps(codes))]
    reports.publish(DiagnosticArray(status=statuses))
    expect(page.locator("#headline")).to_have_text("rtsp://phone/ oder me@home")
    stage.show(game_state())
    wait(lambda: reports.get_subscription_count() == 0, "the page's node to stop listening")
