"""What a check is given, and what it reports."""

from dataclasses import dataclass
from enum import StrEnum

from c4_setup.devices.camera import Sections


@dataclass(frozen=True)
class Checkup:
    sections: Sections  # of the rig's file, pointed at the emulators if those are in use
    rig_path: str  # empty for the simulator
    game: str
    camera: str
    referee: str
    namespace: str
    emulated: bool = False
    move: bool = False
    drop: bool = False
    loopback: bool = False


class Verdict(StrEnum):
    OK = "ok"
    FAIL = "FAIL"
    SKIP = "skip"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:4}  {self.subject}: {self.text}"


def judged(subject: str, trouble: object, otherwise: str) -> Finding:
    return Finding(Verdict.FAIL, subject, str(trouble)) if trouble else Finding(Verdict.OK, subject, otherwise)
