"""c4's own drivers and players are declared in the packages' setup.cfg, which colcon reads.

This carries them to a checkout's environment and, when it is run, to pyproject.toml for the wheel.
"""

import configparser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MARK = "# Written by packaging/entry_points.py, from here to the end.\n"

Groups = dict[str, dict[str, str]]


def declared() -> Groups:
    groups: Groups = {}
    for path in sorted(ROOT.glob("src/*/setup.cfg")):
        settings = configparser.ConfigParser()
        settings.read(path)
        for group, lines in dict(settings).get("options.entry_points", dict[str, str]()).items():
            for line in lines.strip().splitlines() if group.startswith("c4.") else ():
                name, target = map(str.strip, line.split("="))
                groups.setdefault(group, {})[name] = target
    return groups


def install(groups: Groups, site_packages: Path) -> None:
    folder = site_packages / "c4_checkout-0.dist-info"
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: c4_checkout\nVersion: 0\n")
    points = configparser.ConfigParser()
    points.read_dict(groups)
    with (folder / "entry_points.txt").open("w") as file:
        points.write(file)


def main() -> None:
    project = ROOT / "pyproject.toml"
    tables = (
        f'[project.entry-points."{group}"]\n' + "".join(f'{name} = "{target}"\n' for name, target in points.items())
        for group, points in declared().items()
    )
    project.write_text(project.read_text().partition(MARK)[0].rstrip() + "\n\n" + MARK + "\n".join(tables))


if __name__ == "__main__":
    main()
