"""The bags of games that did not start from an empty board."""

from c4_game import events
from c4_game.recording.folder import Folder
from support.recording import Studio, replay


def test_a_take_back_and_a_carried_on_game_each_get_a_bag_that_replays(tmp_path, capsys):
    studio = Studio(Folder(tmp_path / "games"))
    studio.play("1234")
    studio.feed(events.TakeBack())
    studio.show("12")
    studio.play("12")
    studio.feed(events.NewGame(studio.state.settings))
    studio.feed(events.CarryOn())
    studio.play("121")
    studio.recorder.close()
    said = [replay(capsys, bag, "--stages", "logic") for bag in studio.bags]
    assert [status for status, _, _ in said] == [0, 0, 0]
    for (_, out, _), game in zip(
        said, ("1234, unfinished", "1212, unfinished", "1212121, the robot lost"), strict=True
    ):
        assert game in out and out.count("connect4 1") == 1
