"""Timers of one period fire together, whenever they were started."""

import time

import pytest

from c4_graph.clock import steadily

PERIOD = 1000  # s, so that the test's own pace does not matter


@pytest.mark.parametrize(("into_period", "first_call"), [(0, 1), (0.3, 0.7), (0.9, 1.1)])
def test_the_first_call_is_on_a_multiple_about_a_period_away(into_period, first_call, probe, monkeypatch):
    monkeypatch.setattr(time, "monotonic_ns", lambda: round((7 + into_period) * PERIOD * 1e9))
    timer = steadily(probe.node, PERIOD, lambda: None)
    assert timer.time_until_next_call() / 1e9 / PERIOD == pytest.approx(first_call, abs=0.05)
    assert timer.timer_period_ns == PERIOD * 10**9
