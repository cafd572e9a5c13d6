"""Runs one bag or video through the chosen stages, and words what is found."""

import argparse
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path

from c4_brain.brain import Brain
from c4_game.recording.bag_reader import STORAGE, Bag, BagError
from c4_game.recording.topics import EVENTS, PICTURES, SECOND, STATE
from c4_replay.decisions import replay_events, replay_positions
from c4_replay.findings import STAGES, Difference, Findings
from c4_replay.grades import Row, played_row, watched_row
from c4_replay.pictures import Eye, Pictures, replay_pictures
from c4_replay.robots import Robot, robots_in
from c4_replay.scorecards import scorecards
from c4_replay.sight import check_sight
from c4_replay.spectator import watch
from c4_replay.todays_brain import TodaysBrain
from c4_replay.todays_vision import Film, Footage, TodaysVision
from c4_replay.truth import Truth, hold_to
from c4_replay.truth_file import truth_beside
from c4_rules import GAMES


@dataclass
class Report:
    """On one robot's part of a bag."""

    name: str
    start: int = 0  # 0 in a video, which has no date
    agreed: str = "same"  # the verdict if nothing differs
    findings: Findings = field(default_factory=Findings)
    frames: list[int] = field(default_factory=list)  # the pictures' times
    rows: list[Row] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "DIFFERENT" if self.findings.differences else "INCOMPLETE" if self.findings.gaps else self.agreed

    def __str__(self) -> str:
        findings = self.findings
        if difference := findings.first:
            games = [] if self.agreed == "same" else findings.games
            lines = [f"{self.name}: {self.verdict}", *self._shown(difference), *games]
        else:
            kinds = ("boards", "decisions", "searches") if self.agreed == "same" else ("boards",)
            counts = ", ".join(f"{findings.compared[kind]} {kind}" for kind in kinds)
            lines = [f"{self.name}: {self.verdict} ({counts})", *findings.games, *findings.gaps, *findings.notes]
        return "\n".join(lines).replace("\n", "\n  ")

    def _shown(self, difference: Difference) -> list[str]:
        when = f"{(difference.time - self.start) / SECOND:.2f} s into the {'bag' if self.start else 'video'}"
        if self.start:
            when += f" ({datetime.fromtimestamp(difference.time // SECOND, UTC):%Y-%m-%d %H:%M:%S} UTC)"
        if frame := bisect_right(self.frames, difference.time):
            when += f", at frame {frame}"
        if difference.ply is not None:
            when += f", at move {difference.ply + 1}"
        lines = [f"when:     {when}, in {difference.part}"]
        for label, text in ((f"{difference.source}:", difference.recorded), ("now:", difference.now)):
            lines += [f"{word:10}{line}" for word, line in zip_longest([label], text.splitlines(), fillvalue="")]
        return lines


def examine(path: Path, brain: Brain, args: argparse.Namespace) -> Iterator[Report]:
    truth = truth_beside(path) if "vision" in (args.stages or STAGES) else None
    if args.expect is not None:
        truth = replace(truth or Truth(), moves=args.expect)
    game = args.game or (truth.game if truth else "")
    if path.is_file() and path.suffix not in STORAGE and (film := Film.open(path)):
        if "vision" not in (args.stages or STAGES):
            raise BagError("a video has only pictures, so --stages must include vision")
        report = Report(str(path), agreed="seen", frames=film.times)
        _watch(film.pictures(), TodaysVision(args), game or "connect4", truth, report)
        yield report
        return
    with Bag(path) as bag:
        robots = robots_in(bag, args.camera)
        for robot in robots:
            report = Report(f"{path} {robot.namespace or '/'}" if len(robots) > 1 else str(path), bag.start)
            _replay(bag, robot, brain, game, truth, report, args)
            if report.findings.differences and PICTURES in robot.topics:
                report.frames = [time for _, time, _ in bag.serialized([robot.topics[PICTURES]])]
            yield report


def _replay(
    bag: Bag, robot: Robot, brain: Brain, game: str, truth: Truth | None, report: Report, args: argparse.Namespace
) -> None:
    findings, topics = report.findings, robot.topics
    stages = set(args.stages or (["vision"] if truth else STAGES))
    pictures, events = PICTURES in topics and "vision" in stages, EVENTS in topics and stages != {"vision"}
    if not {PICTURES, EVENTS} & set(topics):
        raise BagError(f"it has neither pictures nor {EVENTS}, so there is nothing to replay")
    if truth and not pictures:
        raise BagError("it has no pictures, so the moves or boards that you expect cannot be checked")
    if not pictures and not events:
        raise BagError(f"it has no {'pictures' if EVENTS in topics else EVENTS}, so those stages cannot be compared")
    if bag.cut_off:
        findings.note("The file was cut off; everything before the cut was read.")
    if events:
        replay_events(bag.messages([topics[EVENTS]]), TodaysBrain(brain, findings), findings, stages)
    if STATE in topics and "rules" in stages:
        replay_positions(bag.messages([topics[STATE]]), findings)
    if pictures:
        _look(bag, robot, game, truth, report, args)
    elif "vision" in stages and not args.stages:
        findings.note("The bag has no pictures, so vision was left out.")
    if "vision" in stages and not truth:
        check_sight(bag, robot, findings)
    for stage in args.stages or (["vision"] if pictures else []):
        if not findings.compared[STAGES[stage]]:
            lack = "pictures" if stage == "vision" and not pictures else f"{STAGES[stage]} to compare"
            findings.gap(f"The stage {stage} checked nothing, because the bag has no {lack}.")
    if args.csv and EVENTS in topics and not truth:
        report.rows = [played_row(card, brain) for card in scorecards(bag.messages([topics[EVENTS]]))]


def _look(bag: Bag, robot: Robot, game: str, truth: Truth | None, report: Report, args: argparse.Namespace) -> None:
    footage = Footage(bag, robot, args)
    pictures = (each for each in footage.pictures() if not footage.calls.is_unheard(each[2]))
    if robot.views and not truth:
        replay_pictures(pictures, footage.recorded, footage.eye, report.findings)
        return
    if EVENTS not in robot.topics:
        report.agreed = "seen"
    elif not truth:
        report.findings.note("The bag has no `board` topic, so its pictures were watched and not compared.")
    _watch(pictures, footage.eye, game or footage.game(), truth, report)


def _watch(pictures: Pictures, eye: Eye, game: str, truth: Truth | None, report: Report) -> None:
    findings = report.findings
    if truth:
        truth.check(GAMES[game])
    viewing = watch(pictures, GAMES[game], eye)
    if truth:
        report.agreed = "as stated"
        hold_to(truth, viewing, report.start, findings)
    elif viewing.games:
        findings.differences += [difference for _, difference in viewing.strays]
    else:
        raise BagError(f"vision finds no steady {game} board in its pictures. {viewing.trouble}".rstrip())
    findings.compared["boards"] += len(viewing.boards)
    findings.games += map(str, viewing.games)
    report.rows = [watched_row(each) for each in viewing.games]
