"""Events that the game cannot have sent, and journals from another boot."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from c4_game import events
from c4_game.machine import not_after
from c4_game.plan import Plan, Stage
from c4_game.recording.folder import Folder
from c4_game.recording.recorder import BadEvent
from c4_game.recording.topics import EVENTS
from c4_game.ros.inputs import referee_said
from c4_interfaces.msg import GameEvent
from c4_rules import Kind, Move
from support import samples
from support.nonsense import nonsense
from support.recording import Script, Studio, replay


def test_spoiled_events_that_wait_for_a_first_move_harm_no_later_game(tmp_path, capsys):
    sound = []
    script = Script(sound.append)
    script.feed(referee_said(samples.refereed(samples.played("45")), script.state.rules))
    script.feed(events.NewGame(script.state.settings))
    Script(sound.append).play("45")
    for event in sound:
        event.decisions = []  # with none, they wait in memory and are folded into the checkpoint
    random = Random(1)
    for _ in range(30):
        studio = Studio(Folder(tmp_path / "games"))
        for _ in range(20):
            with suppress(BadEvent):
                studio.hear(EVENTS, nonsense(random, GameEvent, sound))
        studio.wait(30)
        studio.recorder.close()
    Script(lambda event: studio.hear(EVENTS, event), game_id=77).play("1212121")
    studio.recorder.close()
    assert [path.name for path in tmp_path.iterdir()] == ["games"]
    assert replay(capsys, *tmp_path.glob("games/*-77"), "--stages", "logic")[0] == 0


def test_no_time_in_a_journal_from_before_a_boot_lies_in_the_future():
    plan = Plan(Move(Kind.DROP, 4, 3), 3, stage=Stage.CONFIRMING, since=9000.0)
    state = not_after(replace(samples.played("4"), plan=plan, turn_began=8000.0), 30.0)
    assert (state.turn_began, state.plan.since) == (30.0, 30.0)
