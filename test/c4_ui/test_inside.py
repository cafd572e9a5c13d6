"""The view of the inside: in real Chromium on the real ui node, and its summaries on their own."""

import re

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from playwright.sync_api import expect
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import String
from trajectory_msgs.msg import JointTrajectory

from c4_game.plan import Stage as MoveStage
from c4_graph.qos import EVENTS, LATCHED
from c4_interfaces.msg import GameState
from c4_ui.ros.inside import Listener
from c4_ui.summary import summarise
from support.page import DESKTOP, PHONE, Stage, chromium, game_state, visit, wait

TOKEN = "open-sesame-1234"
MARKUP = "<img src=x><b>hello</b>"


def topic(page, name):
    return page.locator("#topics details").filter(has=page.get_by_text(name, exact=True))


def test_the_inside_shows_a_students_graph_to_those_with_the_token_and_listens_only_while_open(probe, tmp_path):
    node = probe.node
    games = node.create_publisher(GameState, "/lab/game/state", LATCHED)
    notes = node.create_publisher(String, "/lab/student/notes", LATCHED)
    pictures = node.create_publisher(Image, "/lab/student/picture", qos_profile_sensor_data)
    commands = node.create_publisher(JointTrajectory, "/lab/controller/joint_trajectory", EVENTS)
    outside = node.create_publisher(String, "/laboratory/notes", LATCHED)
    diagnostics = node.create_publisher(DiagnosticArray, "/diagnostics", EVENTS)
    statuses = [
        DiagnosticStatus(name="/lab/eyes", level=b"\x01", message=MARKUP, values=[KeyValue(key="lux", value="3")]),
        DiagnosticStatus(name="/laboratory/eyes"),
    ]
    node.create_timer(0.2, lambda: pictures.publish(Image(width=40, height=30, data=bytes(1200))))
    node.create_timer(0.2, lambda: diagnostics.publish(DiagnosticArray(status=statuses)))
    notes.publish(String(data=f"{MARKUP} {TOKEN}"))
    games.publish(game_state(stage="aiming"))
    addresses = probe.listen(String, "/lab/ui/address", LATCHED)
    probe.start("c4_ui.node", {"port": 0, "token": TOKEN}, namespace="/lab")

    def listeners():
        return [each.get_subscription_count() for each in (notes, pictures, diagnostics)]

    with Stage(probe), chromium() as browser:
        address = wait(lambda: addresses, "the page's address")[-1].data
        onlooker = visit(browser, address.replace(TOKEN, "not-the-token"), reduced_motion="reduce")
        onlooker.click("#look-inside")
        expect(onlooker.locator("#inside-note")).to_contain_text("needs the token")
        assert listeners() == [0] * 3
        onlooker.close()

        page = visit(browser, address, reduced_motion="reduce")
        page.click("#look-inside")
        expect(page.locator("#stages li")).to_have_text(list(MoveStage))
        lit = page.locator("#stages [aria-current=step]")
        expect(lit).to_have_text("aiming")
        games.publish(game_state(stage="releasing"))
        expect(lit).to_have_text("releasing")

        expect(page.locator("#nodes b")).to_have_text(["eyes", "ui"])
        expect(page.locator("#nodes li").first).to_contain_text(f"warn {MARKUP}lux: 3")
        for name in ("student/notes", "student/picture"):
            topic(page, name).locator("summary").click()
        expect(topic(page, "student/notes").locator("pre")).to_have_text(f'data: "{MARKUP} (hidden)"')
        expect(topic(page, "student/picture")).to_contain_text("data: (1200 values)")
        expect(topic(page, "student/picture").locator(".rate")).to_have_text(re.compile(r"[1-9]\d*\.\d Hz"))
        expect(topic(page, "student/picture").locator("pre")).to_be_visible()
        expect(topic(page, "ui/address")).to_contain_text("is not shown")
        assert TOKEN not in page.content()
        assert "laboratory" not in page.content()
        assert commands.get_subscription_count() == outside.get_subscription_count() == 0

        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            expect(page.locator("#stop")).to_be_in_viewport(ratio=1)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            page.screenshot(path=tmp_path / f"inside-{size['width']}.png", full_page=True)

        games.publish(game_state())
        expect(lit).to_have_count(0)
        page.click("#look-inside")
        wait(lambda: listeners() == [0] * 3, "every subscription to go")
        page.click("#look-inside")
        wait(lambda: all(listeners()), "the subscriptions to return")
        assert page.errors == []
        page.close()
        wait(lambda: listeners() == [0] * 3, "every subscription to go with the tab")


def test_a_node_that_dies_is_shown_as_gone_with_its_last_words(stage, browser):
    def start(words):
        node = rclpy.create_node("student", context=stage.probe.node.context)
        reports = node.create_publisher(DiagnosticArray, "/diagnostics", EVENTS)
        node.create_publisher(String, "notes", LATCHED).publish(String(data=words))
        report = DiagnosticArray(status=[DiagnosticStatus(name="/student", message=words)])
        wait(lambda: reports.publish(report) or row.filter(has_text=f"ok {words}").count(), "its report")
        return node

    page = visit(browser, stage.start(), reduced_motion="reduce")
    page.click("#look-inside")
    row, notes = page.locator("#nodes li", has_text="student"), topic(page, "notes").locator("pre")
    node = start("first")
    expect(notes).to_have_text('data: "first"')
    node.destroy_node()
    expect(notes).to_have_text('Nobody publishes it now. This was its last message: data: "first"')
    expect(row.locator("p")).to_have_text(["gone first"])

    node = start("second")
    expect(row.locator("p").last).to_have_text("before restart first")
    expect(notes).to_have_text('data: "second"')
    node.destroy_node()
    page.close()
    assert page.errors == []


def test_a_summary_is_short_and_leaves_no_part_of_a_token():
    assert "open" not in summarise(String(data="x" * 295 + TOKEN), TOKEN)
    assert summarise(String(data="http://other/#token=abcdefgh"), "") == 'data: "http://other/#token=(hidden)"'
    assert summarise(String(data="x" * 5000), "").endswith('x… (5000 characters)"')
    joints = summarise(JointState(name=["j"] * 10, position=[float("nan"), 1 / 3]), "")
    assert '  [7]: "j"\n  … and 2 more\nposition: [nan, 0.333333]\nvelocity: []' in joints
    assert "k: [0, 0, 0, 0, 0, 0, 0, 0, 0]" in summarise(CameraInfo(), "")
    many = DiagnosticArray(status=[DiagnosticStatus(values=[KeyValue()] * 8)] * 8)
    assert summarise(many, "").splitlines()[120:] == ["… and more"]


def test_a_rate_leaves_out_a_latched_message_and_falls_to_nothing_when_the_topic_stops():
    listener = Listener(("std_msgs/msg/String", True, True))
    assert listener.rate(0) is None
    listener.hear(b"")
    assert [listener.rate(1), listener.rate(2)] == [None, 0]
    for _ in range(10):
        listener.hear(b"")
    assert [listener.rate(second) for second in range(3, 9)] == [5, 3.3, 2.5, 2, 2, 0]
