"""c4's own drivers take the tests that it ships for everybody's."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from c4_arm.rig import rig_file
from c4_arm.rig.registry import ARMS, GRIPPERS
from c4_arm.testing.contract import DriverContract
from support.emulated import CONFIG
from support.plants import make_plant


class TestEpson(DriverContract):
    rig = CONFIG / "epson.yaml"


class TestEpsonThatAnswersEarly(DriverContract):
    rig = CONFIG / "epson.yaml"

    @pytest.fixture(autouse=True)
    def early(self, plant):
        plant.emulated.arm.device.early = True


class TestFeetech(DriverContract):
    rig = Path(__file__).with_name("feetech.yaml")


class TestGrbl(DriverContract):
    rig = CONFIG / "grbl.yaml"
    feedback = False


class TestOwi(DriverContract):
    rig = CONFIG / "owi.yaml"


class TestRos2Control(DriverContract):
    rig = CONFIG / "ros2_control.yaml"

    @pytest.fixture
    def plant(self, request):
        with ExitStack() as stack:
            yield make_plant("ros2_control", stack, request)


def test_the_contract_covers_every_driver_of_ours():
    rigs = [rig_file.load(each.rig)["arm"] for each in DriverContract.__subclasses__() if each.__module__ == __name__]
    arms, grippers = (
        {name for name, claims in registry.items() if any(claim.ours for claim in claims)}
        for registry in (ARMS, GRIPPERS)
    )
    assert {rig["driver"] for rig in rigs} == arms
    assert {rig.get("gripper", rig["driver"]) for rig in rigs} == grippers
