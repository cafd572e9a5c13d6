"""A whole rehearsal of `c4 setup`, as a person sees it in real Chromium."""

import os
import re
import subprocess
import sys

from playwright.sync_api import expect

from c4_arm.rig import rig_file
from support.page import chromium, visit
from support.probe import PATIENCE

# The c4 command, in a world whose time passes as fast as the arm waits for it.
HURRIED = """
from c4_arm.drivers import script
from c4_bringup import cli
from c4_bringup.commands import setup

def stepped(game, live, make=setup.SimulatedRig):
    rig = make(game)
    script.monotonic, script.sleep = lambda: rig.time, rig.advance
    return rig

setup.SimulatedRig = stepped
setup.rehearsal.PERIODS["view"] = 5.0  # drawing it is slow, and nothing here looks at it
cli.main()
"""


def test_a_rehearsal_goes_from_the_box_to_a_saved_rig_and_leaves_the_real_one_alone(tmp_path):
    homes = {f"XDG_{name}_HOME": str(tmp_path / name.lower()) for name in ("CONFIG", "STATE", "DATA")}
    real = tmp_path / "config/c4/rig.yaml"
    real.parent.mkdir(parents=True)
    real.write_text("mine")
    command = [sys.executable, "-c", HURRIED, "setup", "--simulate", "--port", "0"]
    with (
        chromium() as browser,
        subprocess.Popen(command, env=os.environ | homes, stdout=subprocess.PIPE, text=True) as c4,
    ):
        try:
            page = visit(browser, c4.stdout.readline().split()[-1])

            def at(heading, button=None):
                expect(page.locator("#heading")).to_have_text(heading, timeout=4000 * PATIENCE)
                if button:
                    page.get_by_role("button", name=button).click()

            at("Lay out your robot", "Begin")
            at("Plug in the arm", "Find the arm")
            expect(page.locator("#camera")).to_have_class(re.compile("live"))
            at("Aim the camera", "Check the picture")
            at("Hold the arm", "Let it go limp")
            expect(page.locator("#warning")).to_contain_text("falls unless you hold it")
            expect(page.locator("#countdown")).to_be_visible()
            page.keyboard.press("Space")
            at("Show it the dispenser", "Let the simulated hand do it")
            at("Show it column 1")
            page.reload()
            for place in ("column 1", "column 4", "column 7", "where to rest"):
                at(f"Show it {place}", "Let the simulated hand do it")

            at("Watch a slow pass")
            answers = []
            page.on("request", lambda request: "answer" in request.url and answers.append(request.post_data))
            page.locator("#next").focus()
            page.keyboard.press("Space")  # one tap too many must not start the arm
            page.click("#stop")
            at("The arm is stopped")
            assert answers == []
            at("The arm is stopped", "It is safe")
            at("Watch a slow pass", "I am clear")
            at("Let it try some pieces", "I am clear")
            at("The pieces land", "Save")
            expect(page.locator("#command")).to_contain_text("c4 play --arm so101")
            assert page.errors == []
            at("The rehearsal is over", "Finish")
            assert c4.wait(PATIENCE) == 0
        finally:
            c4.kill()
    rig = rig_file.load_rig(tmp_path / "data/c4/rehearsal/rig.yaml")
    assert rig.simulated
    assert rig.layout_for("connect4")
    assert real.read_text() == "mine"
    assert not (tmp_path / "state").exists()
