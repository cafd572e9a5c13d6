"""The game's settings, from the node's parameters and from requests for a new game."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from c4_game.state import BaseSettings, Settings
from c4_graph.errors import UsageError
from c4_graph.settings import about
from c4_language import Problem, Refused, Words, say
from c4_rules import COLOUR_NAMES, GAMES

T = TypeVar("T")
ROBOT_FIRST = {"human": False, "robot": True}


@dataclass(frozen=True)
class Parameters(BaseSettings):
    colour: Annotated[Literal["red", "yellow"], about("The colour of the robot's chips")] = "red"
    first: Annotated[Literal["human", "robot"], about("Who makes the first move")] = "human"

    def settings(self) -> Settings:
        if not self.camera and not self.refereed:
            raise UsageError(
                "with no camera and no referee, the game cannot learn the opponent's moves; "
                "set camera or refereed to true"
            )
        given = asdict(self)
        return Settings(robot=COLOUR_NAMES[given.pop("colour")], robot_first=ROBOT_FIRST[given.pop("first")], **given)


def requested(settings: Settings, request: Any, levels: Mapping[str, list[str]]) -> Settings:
    """The settings for a NewGame request. `levels` gives the games that each of the brain's levels plays."""
    if settings.refereed:
        raise _refusal(say("game-host-starts"))
    settings = replace(
        settings,
        game=_chosen("game", request.game, {name: name for name in GAMES}, settings.game),
        level=request.level or settings.level,
        robot=_chosen("colour", request.colour, COLOUR_NAMES, settings.robot),
        robot_first=_chosen("first", request.first, ROBOT_FIRST, settings.robot_first),
    )
    check_level(settings.level, settings.game, levels)
    return settings


def check_level(level: object, game: str, levels: Mapping[str, list[str]]) -> None:
    """Until the brain has listed its levels, any name passes; the brain then names a bad one itself."""
    known = [name for name, games in levels.items() if game in games]
    if not isinstance(level, str) or (levels and level not in known):
        raise _refusal(say("game-no-such-level", level=repr(level), game=game, choices=", ".join(known)))


def _chosen(name: str, text: str, choices: Mapping[str, T], current: T) -> T:
    if text and text not in choices:
        raise _refusal(say("game-no-such-choice", name=name, given=repr(text), choices=", ".join(choices)))
    return choices.get(text, current)


def _refusal(words: Words) -> Refused:
    return Refused(Problem("bad_request", words))
