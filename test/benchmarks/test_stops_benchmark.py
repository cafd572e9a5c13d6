from contextlib import ExitStack

import pytest

from benchmarks import stops
from c4_arm.emulators.emulated_rig import ARMS


@pytest.mark.parametrize("driver", ARMS)
def test_every_emulated_arm_has_a_rig_to_be_stopped_on(driver):
    with ExitStack() as stack:
        rig, truth = stops._emulate(driver, stack)
        assert (rig.driver, len(truth())) == (driver, len(rig.joints))
