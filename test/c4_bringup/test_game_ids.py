"""A game's id is never 0, which means no game, and never an earlier run's, whatever the clock says."""

from c4_graph.qos import EVENTS, LATCHED
from c4_interfaces.msg import GameEvent, GameState, RefereeState
from c4_interfaces.srv import NewGame
from support.cable import Cable

STOPPED_CLOCK = {"use_sim_time": True}  # nobody publishes /clock, so each run starts at 0


def test_two_runs_at_time_zero_share_no_id(probe, tmp_path):
    ids = []
    for run in ("/one", "/two"):
        events = probe.listen(GameEvent, f"{run}/game/events", EVENTS)
        games = probe.listen(GameState, f"{run}/game/state", LATCHED)
        refereed = probe.listen(RefereeState, f"{run}/referee/state", LATCHED)
        with Cable(tmp_path / run.strip("/")) as cable:
            probe.start("c4_game.node", STOPPED_CLOCK, run)
            probe.start("c4_referee.node", {"port": cable.path, **STOPPED_CLOCK}, run)
            probe.until(lambda refereed=refereed: refereed and refereed[-1].connected, "the line")
            cable.send(b"N")
            ids.append(probe.until(lambda refereed=refereed: refereed[-1].game_id, "the referee's game"))

        def two_games(run=run, heard=(events, games)):
            probe.call(NewGame, f"{run}/game/new")
            return len({each.game_id for messages in heard for each in messages}) > 1

        probe.until(two_games, "two games")
        ids += {each.game_id for each in (*events, *games)}
    assert min(ids) > 2  # the first game's may have been missed, but not one that was counted from 0
    assert len(set(ids)) == len(ids)
