"""How well set-up measures a new toy's height, and tells a base card from a topper."""

from dataclasses import replace

import numpy as np

from companion.setup.enrolment import LYING_FLAT, newcomers, with_spares
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, random_scene

SEEDS = range(5)


def main():
    print("room     toys  noticed  phantoms  mount right  topper's height error (in): median, worst")
    for name in ("table", "floor", "tripod", "wide", "dim"):
        pairs, toys, phantoms = [], 0, 0
        for seed in SEEDS:
            scene = random_scene(seed, replace(ROOMS[name], figures=4, on_tabs=0.5))
            bare = replace(scene.table, toys=())
            tracker = Tracker(with_spares(bare, ROOMS[name].marker_size))
            *_, snapshot = map(tracker.step, Clip(scene).wait(0.7).frames())
            true = {figure.marker: figure.marker_height for figure in scene.figures}
            noticed = set(newcomers(bare, snapshot))
            toys, phantoms = toys + len(true), phantoms + len(noticed - true.keys())
            pairs += [(true[marker], snapshot.readings[marker].height) for marker in noticed & true.keys()]
        right = sum((seen < LYING_FLAT) == (height == 0) for height, seen in pairs)
        errors = [abs(seen - height) for height, seen in pairs if height]
        counts = f"{name:8} {toys:4} {len(pairs):8} {phantoms:9} {right:12}"
        print(f"{counts}  {np.median(errors):.2f}, {max(errors):.2f}")


if __name__ == "__main__":
    main()
