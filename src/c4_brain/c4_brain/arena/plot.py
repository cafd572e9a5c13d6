"""Draws the cross-table and the ratings side by side, a row for each player."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from c4_brain.arena.standings import Standing, Tally

CELL = 0.46  # inches
LONGEST_LABEL = 24  # characters
INK = "#2166ac"


def _draw_cross_table(axes: Axes, standings: Sequence[Standing]) -> None:
    tallies = [[standing.against.get(other.name, Tally()) for other in standings] for standing in standings]
    shares = np.array([[100 * one.points / one.games if one.games else np.nan for one in row] for row in tallies])
    axes.set_facecolor("0.85")
    axes.imshow(shares, cmap="RdBu", vmin=-10, vmax=110, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        if not np.isnan(share):
            colour = "white" if abs(share - 50) > 35 else "black"
            axes.text(column, row, f"{share:.0f}", ha="center", va="center", color=colour, fontsize=9)
    names = [standing.name[:LONGEST_LABEL] for standing in standings]
    axes.set_yticks(range(len(standings)), names)
    axes.set_xticks(range(len(standings)), names, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_title("Row's points against column (%)", fontsize=11)
    axes.tick_params(length=0)


def _draw_ratings(axes: Axes, standings: Sequence[Standing]) -> None:
    ratings = [standing.rating for standing in standings]
    elos, margins = [rating.elo for rating in ratings], [rating.margin for rating in ratings]
    axes.errorbar(elos, range(len(standings)), xerr=margins, fmt="o", color=INK, capsize=3)
    for row, rating in enumerate(ratings):
        end = (rating.elo + rating.margin, row)
        axes.annotate(str(round(rating.elo)), end, xytext=(5, 0), textcoords="offset points", va="center", fontsize=9)
    axes.margins(x=0.14)
    axes.grid(color="0.92")
    axes.set_title("Rating, with 95% confidence interval", fontsize=11)
    axes.set_xlabel("Elo (the mean is 0)")
    axes.tick_params(length=0)


def draw(standings: Sequence[Standing], title: str, path: Path) -> None:
    side = max(2.4, CELL * len(standings))
    with rc_context({"text.parse_math": False}):  # a $ in a player's name is not mathematics
        figure = Figure(figsize=(side + 6, side + 1.4), layout="constrained")
        grid = figure.add_gridspec(1, 2, width_ratios=(side, 4.4))
        left = figure.add_subplot(grid[0])
        right = figure.add_subplot(grid[1], sharey=left)
        right.tick_params(labelleft=False)
        _draw_ratings(right, standings)
        _draw_cross_table(left, standings)
        for spine in (*left.spines.values(), *right.spines.values()):
            spine.set_visible(False)
        figure.suptitle(title, fontweight="bold")
        figure.savefig(path, dpi=100)
