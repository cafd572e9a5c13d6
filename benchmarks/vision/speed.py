"""Times a first detection and a tracked frame, beside the circle search that most readers use."""

import time
from collections.abc import Callable, Iterable
from functools import partial

import cv2
import numpy as np

from c4_vision.reading import Picture
from c4_vision.watcher import Watcher
from training.vision.scenes.film import RATE, Film


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def _hough(frame: Picture) -> object:
    grey = cv2.medianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 5)
    return cv2.HoughCircles(grey, cv2.HOUGH_GRADIENT, 1, 20, param1=60, param2=25, minRadius=6, maxRadius=30)


def report(seeds: Iterable[int]) -> None:
    """CPU time for each 640 x 480 frame of the openings of generated games."""
    first, tracked, hands, chips, idle, peer = [], [], [], [], [], []
    for seed in seeds:
        shots = list(Film(seed, colours="RY").shots(most_moves=2))
        watcher = Watcher.for_game("connect4")
        times = [_milliseconds(partial(watcher.see, shot.frame, shot.stamp)) for shot in shots]
        first.append(times[0])
        tracked += times[1:]
        hands += [took for took, shot in zip(times, shots, strict=True) if max(shot.hidden) > 0.5]
        chips += [took for took, shot in zip(times, shots, strict=True) if not shot.still and not any(shot.hidden)]
        for later in range(1, 6):
            noise_only = shots[-1].frame ^ np.uint8(later % 2)
            idle.append(_milliseconds(partial(watcher.see, noise_only, shots[-1].stamp + later / RATE)))
        peer.append(_milliseconds(partial(_hough, shots[0].frame)))
    print("work\tframes\tmedian ms\tp90 ms\tworst ms\tmedian over HoughCircles")
    works = {
        "first detection": first,
        "tracked frame": tracked,
        "  with a hand over a hole": hands,
        "  with a chip on its way": chips,
        "unchanged frame": idle,
        "cv2.HoughCircles": peer,
    }
    for name, times in works.items():
        if not times:
            continue
        figures = (*np.percentile(times, (50, 90, 100)), np.median(times) / np.median(peer))
        print(name, len(times), *(f"{figure:.2f}" for figure in figures), sep="\t")
