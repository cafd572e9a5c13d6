"""What `c4 replay` is asked to do. The command's help explains each option."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from c4_graph.errors import UsageError

STAGES = {"vision": "boards", "rules": "positions", "logic": "decisions", "brain": "searches"}  # and what each counts


@dataclass(frozen=True)
class Options:
    game: str | None = None
    camera: str = ""
    colours: str | None = None
    mirrored: bool | None = None
    player: Sequence[str] = ()
    expect: str | None = None
    stages: Sequence[str] | None = None
    csv: Path | None = None
    export: Path | None = None
    publish: bool = False
    namespace: str = ""

    def __post_init__(self) -> None:
        if self.namespace and not self.publish:
            raise UsageError(
                "--namespace goes with --publish only, so leave it out; replay finds a bag's namespace itself"
            )
        if self.publish and (self.expect is not None or self.stages or self.csv or self.export):
            raise UsageError("--publish compares nothing, so it takes no --expect, --stages, --csv or --export")
        if self.expect is not None and not self.vision:
            raise UsageError("--expect is about the pictures, so --stages must include vision")

    @property
    def vision(self) -> bool:
        return "vision" in (self.stages or STAGES)
