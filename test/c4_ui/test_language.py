"""A visitor reads their own language. The browser is real Chromium."""

import re

from fluent.syntax import FluentParser, ast
from playwright.sync_api import expect

from c4_graph.messages import refuse_trigger
from c4_interfaces.msg import Mood, Problem
from c4_language import LANGUAGES, catalogue, say
from support.page import PHONE, coded, game_state, solve_tictactoe, visit, wait

# Every text and label outside the Inside view's data, hidden or not.
WORDS = """() => [...document.querySelectorAll("title, body *:not(noscript, #inside-parts *)")].flatMap((element) => [
  ...[...element.childNodes].map((node) => node.nodeValue),
  ...["aria-label", "alt", "placeholder", "data-note"].map((name) => element.getAttribute(name)),
]).filter((text) => /[a-z]{2}/i.test(text ?? "")).map((text) => text.trim())"""
ALIKE = {"PopOut", "Pop", "Robot", "Newell-simon", "EN", "ES", "DE", "English", "Español", "Deutsch"}
TEXTS = "(all) => import('./language.js').then(({ textOf }) => all.map(textOf))"


def every_sentence():
    for file in catalogue.files("en").values():
        text = file.read_text("utf-8")
        for entry in FluentParser().parse(text).body:
            if isinstance(entry, ast.Message):
                facts = re.findall(r"\$(\w+)", text[entry.span.start : entry.span.end])
                for number in (1, 2):
                    yield say(entry.id.name, **dict.fromkeys(facts, number))


def test_the_browser_and_python_make_the_same_sentences(browser, stage):
    page, sentences = visit(browser, stage.start(), reduced_motion="reduce"), list(every_sentence())
    assert len(sentences) > 300
    for language in LANGUAGES:
        page.select_option("#language", language)
        expect(page.locator("#hint")).to_have_text(say("page-hint").text(language))
        expected = [words.text(language).replace("`", "") for words in sentences]
        assert page.evaluate(TEXTS, [words.plain for words in sentences]) == expected
    page.close()
    assert page.errors == []


def test_visitors_see_no_english_in_a_game(browser, stage):
    stage.answers["brain/compute_move"] = solve_tictactoe
    address = stage.start(simulated=True)
    locales = {"en": "en-GB", "de": "de-AT", "es": "es-MX"}
    pages = {code: visit(browser, address, PHONE, locale=tag, reduced_motion="reduce") for code, tag in locales.items()}
    english = pages.pop("en")

    def check(selector, code):
        expect(english.locator(selector)).to_contain_text(str(say(code)))
        for language, page in pages.items():
            expect(page.locator(selector)).to_contain_text(say(code).text(language))
            assert set(page.evaluate(WORDS)) & set(english.evaluate(WORDS)) <= ALIKE
            assert page.evaluate("[document.documentElement.lang, document.body.scrollWidth]") == [language, 375]

    check("#headline", "page-your-turn")
    stage.show(game_state("4"), Mood(face=3, game_id=stage.game.game_id))
    check("#headline", "page-thinking")
    stage.show(game_state("14253", "tictactoe"))
    check("#verdict", "page-that-was-the-game")

    # A change of language leaves nothing behind, not even what is drawn only once.
    english.select_option("#language", "de")
    expect(english.locator("html")).to_have_attribute("lang", "de")
    wait(lambda: english.evaluate(WORDS) == pages["de"].evaluate(WORDS), "the same words as on the German page")
    for page in (english, *pages.values()):
        page.close()
        assert page.errors == []


def test_the_switch_is_remembered_and_an_unknown_problem_keeps_its_detail(browser, stage):
    page = visit(browser, stage.start(), locale="fr-FR", reduced_motion="reduce")
    headline = page.locator("#headline")
    expect(headline).to_have_text("Your turn!")
    page.select_option("#language", "de")
    expect(headline).to_have_text("Du bist dran!")
    page.reload()
    expect(headline).to_have_text("Du bist dran!")

    # A screen reader would repeat a text that was written again.
    page.evaluate("() => { window.first = document.querySelector('#headline').firstChild; }")
    stage.show(game_state("44"))
    expect(page.locator(".pieces > [data-cell]")).to_have_count(2)
    assert page.evaluate("first.isConnected")

    stage.show(
        game_state(problem=coded("x", say("page-play", move=say("page-column", number=4)) + say("page-not-yet")))
    )
    expect(headline).to_have_text("Spalte 4 spielen Noch nicht: Du bist nicht dran.")
    stage.show(game_state(problem=Problem(code="mine", text="My own words.")))
    expect(headline).to_have_text("My own words.")
    stage.answers["game/continue"] = lambda _, reply: refuse_trigger(reply, say("page-no-room"))
    page.click("#continue")
    expect(page.locator("#toast")).to_have_text("Dort ist kein Platz.")
    refusal = Problem(code="bad_count", text="Too many.")
    stage.answers["arm/reload"] = lambda _, reply: setattr(reply, "problem", refusal)
    page.click("#reloaded")
    expect(page.locator("#toast")).to_have_text("Diese Anzahl geht nicht. (Too many.)")
    stage.show(game_state(problem=Problem(code="driver_fault", text="Servo <b>3</b> is hot.")))
    expect(headline).to_have_text("Der Arm meldet eine Störung. (Servo <b>3</b> is hot.)")
    page.select_option("#language", "es")
    expect(headline).to_have_text("El brazo tiene una avería. (Servo <b>3</b> is hot.)")
    page.select_option("#language", "en")
    expect(headline).to_have_text("Servo <b>3</b> is hot.")
    expect(page.get_by_label("Play column 1")).to_be_attached()
    page.close()
    assert page.errors == []
