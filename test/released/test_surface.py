"""Everything that release 2f771f9 offered is still offered. Mend the code, never surface.txt."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
# The one exception. A plan's stage took the place of four fields, and c4_game.machine.trace converts those in old bags.
MIGRATED = re.compile(
    r"python c4_game\.state\.Plan(\.| parameter )((finished|dropped|misses|reported)\b|(interrupted|landed) at )"
)


def broken(released, today):
    """What has gone, and what a released command, call or subclass must now supply as well."""
    gone = {fact for fact in released - today if " needs " not in fact}
    demanded = {fact for fact in today - released if " needs " in fact and fact.partition(" needs ")[0] in released}
    return sorted([f"gone: {fact}" for fact in gone] + [f"new: {fact}" for fact in demanded])


def test_todays_surface_includes_the_released_one(domain):
    listing = subprocess.run([sys.executable, HERE / "surface.py", HERE.parents[1]], capture_output=True, text=True)
    assert listing.returncode == 0, listing.stderr
    released = {fact for fact in (HERE / "surface.txt").read_text().splitlines() if not MIGRATED.match(fact)}
    faults = broken(released, set(listing.stdout.splitlines()))
    assert not faults, "\n".join(faults)


def test_additions_pass_but_removals_and_new_demands_do_not():
    released = {"python f", "python f needs a"}
    assert broken(released, {"python f", "python g", "python g needs b"}) == []
    assert broken(released, {"python g"}) == ["gone: python f"]
    assert broken(released, released | {"python f needs b"}) == ["new: python f needs b"]
