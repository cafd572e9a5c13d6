"""The two views, the welcome, the tally, the voice and the tunes."""

from datetime import date

import pytest
from playwright.sync_api import expect
from rcl_interfaces.msg import SetParametersResult

from c4_interfaces.msg import ArmState, Problem
from c4_ui.booth import Tally
from support.page import DESKTOP, PHONE, game_state, visit

WON, LOST = "1212121", "12121232"

# A test machine has no voices, so this notes what the browser is asked to say.
OVERHEAR = """() => {
  window.heard = [];
  speechSynthesis.speak = ({ lang, text }) => heard.push(`${lang} ${text}`);
  speechSynthesis.cancel = () => heard.push("hush");
}"""

RENDER = """async () => {
  const { schedule } = await import("./sound.js");
  const { TUNES } = await import("./tunes.js");
  const rate = 16000;
  async function render(tune) {
    const context = new OfflineAudioContext(1, 6 * rate, rate);
    const length = schedule(tune, context.destination);
    const samples = (await context.startRendering()).getChannelData(0);
    const rises = (from, to) =>
      samples.slice(from * rate, to * rate).filter((value, i, all) => value > 0 && all[i - 1] <= 0).length;
    return {
      length,
      ends: samples.findLastIndex((value) => Math.abs(value) > 1e-4) / rate,
      peak: samples.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
      pitches: [0, 1, 2, 3].map((second) => 2 * rises(second + 0.25, second + 0.75)),
      last: 10 * rises(3.92, 4.02),
    };
  }
  const scale = await render({ tempo: 60, voices: [["sine", "A4 - C#5 A3~"]] });
  return [scale, await Promise.all(Object.values(TUNES).flat().map(render))];
}"""


def test_the_tally_counts_each_game_once_across_restarts_and_starts_again_each_day(tmp_path):
    file, day = str(tmp_path / "tally.json"), date(2030, 5, 1)
    tally = Tally(file, pytest.fail, lambda: day)
    for number, moves in [(1, WON), (1, WON), (2, "44"), (3, LOST), (4, LOST), (4, "1212"), (4, WON)]:
        tally.follow(game_state(moves, game_id=number))
    tally = Tally(file, pytest.fail, lambda: day)
    assert tally.follow(game_state(WON, game_id=4)) == {"opponent": 2, "robot": 1, "draw": 0}
    day = date(2030, 5, 2)
    assert tally.follow(game_state(WON, game_id=4)) == {"opponent": 0, "robot": 0, "draw": 0}
    assert tally.follow(game_state(LOST, game_id=5)) == {"opponent": 0, "robot": 1, "draw": 0}


def test_a_damaged_tally_is_reported_and_counting_goes_on(tmp_path):
    (tmp_path / "tally.json").write_text("{")
    warnings = []
    assert Tally(str(tmp_path / "tally.json"), warnings.append).follow(game_state(WON))["opponent"] == 1
    assert "tally.json" in warnings[0]


@pytest.fixture
def stage(stage):
    stage.answers["game/set_parameters"] = lambda _, reply: reply.results.append(SetParametersResult(successful=True))
    return stage


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent") == name:
            return page.keyboard.press("Enter")
    pytest.fail(f"the Tab key never reaches {name}")


def test_a_visitor_plays_by_keyboard_and_the_booth_welcomes_the_next(browser, stage):
    page = visit(browser, stage.start(simulated=True, booth=True), reduced_motion="reduce")
    page.clock.install()
    page.reload()  # the new clock cannot cancel a timer of the old one, so the page would drop its link after 8 s
    welcome = page.locator("#welcome")
    expect(welcome).to_be_visible()
    tab_to(page, "Hard")
    assert stage.called("game/set_parameters").parameters[0].value.string_value == "hard"
    expect(welcome).to_be_hidden()
    tab_to(page, "Play column 4")
    assert stage.called("sim/hand").move.column == 3

    for size in (PHONE, {"width": 320, "height": 640}, {"width": 915, "height": 412}, DESKTOP):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        for part in ("#stop", "#face", "#headline", "#board svg"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        for button in page.locator("#stop, #new-game, #hint, #settings .levels button").all():
            assert min(button.bounding_box()["width"], button.bounding_box()["height"]) >= 48

    tab_to(page, "STOP")
    stage.called("arm/stop")
    stage.show(ArmState(stopped=True))
    expect(page.locator("#fetch-help")).to_be_visible()
    expect(page.get_by_role("button", name="Reset and arm")).to_have_count(0)
    tab_to(page, "Operator's view")
    tab_to(page, "Reset and arm")
    stage.called("arm/reset")

    stage.show(ArmState(armed=True), game_state(WON))
    expect(page.locator("#tally dd")).to_have_text(["1", "0", "0"])
    page.clock.fast_forward(91_000)
    expect(welcome).to_be_visible()
    stage.show(game_state(WON, problem=Problem(code="chip_moved", text="Help me.")))
    expect(page.get_by_text("Help me.")).to_be_visible()
    stage.show(game_state(WON))
    welcome.get_by_text("Easy").click()
    assert stage.called("game/new").level == "easy"
    assert page.errors == []
    page.close()


def test_the_voice_and_the_tunes(browser, stage):
    page = visit(browser, stage.start(simulated=True), reduced_motion="reduce")
    expect(page.locator("#headline")).to_have_text("Your turn!")
    expect(page.locator("#rig")).to_be_visible()
    page.evaluate(OVERHEAR)

    def ask(text):
        stage.show(game_state(problem=Problem(code="x", text=text)))
        expect(page.locator("#headline")).to_have_text(text)

    ask("One.")
    page.wait_for_function("() => heard.includes('en One.')")
    page.evaluate("heard.length = 0")
    page.click("#mute")
    ask("Two.")
    page.evaluate("new Promise((done) => setTimeout(done, 300))")  # it runs after the voice's own timer
    assert set(page.evaluate("heard")) == {"hush"}
    page.click("#mute")
    stage.show(game_state())
    page.wait_for_function("() => heard.includes('en Your turn!')")
    page.select_option("#language", "de")
    expect(page.locator("#headline")).not_to_have_text("Your turn!", use_inner_text=True)
    page.wait_for_function("(words) => heard.includes(words)", arg=f"de {page.inner_text('#headline')}")

    scale, tunes = page.evaluate(RENDER)
    assert scale["pitches"][:3] == pytest.approx([440, 0, 554], abs=3)
    assert scale["last"] < 200 < scale["pitches"][3], "the last note sags"
    assert len(tunes) >= 9
    for tune in tunes:
        assert 0.05 < tune["peak"] < 1, "heard, and not clipped"
        assert tune["ends"] == pytest.approx(tune["length"], abs=0.02)
    assert page.errors == []
    page.close()
