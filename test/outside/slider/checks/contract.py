from pathlib import Path

from c4_arm.testing.contract import DriverContract


class TestSlider(DriverContract):
    rig = Path(__file__).with_name("rig.yaml")
