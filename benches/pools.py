"""Dice pools by icepool, for pools.js.

Takes an icepool expression and the seconds to allow it, or 0 for no limit. Prints
{ms, mean, sd, exact, outcomes, chances} as JSON, or null if the time runs out.
icepool caches its work, so each run is a process of its own.
"""

import json
import os
import signal
import sys
import time

import icepool

warm_up = icepool.d(3).highest(3, 2) + 2 @ icepool.d(2).explode(depth=1)
warm_up.mean()


def give_up(*_):
    print("null", flush=True)
    os._exit(0)  # Freeing icepool's caches would take seconds.


signal.signal(signal.SIGALRM, give_up)
signal.alarm(int(sys.argv[2]))
start = time.perf_counter()
die = eval(sys.argv[1], {f"d{sides}": icepool.d(sides) for sides in (6, 8, 10, 12, 20, 100)})
mean = die.mean()
ms = (time.perf_counter() - start) * 1000
signal.alarm(0)

chances = [float(chance) for chance in die.probabilities()]
outcomes = [int(outcome) for outcome in die.outcomes()]
answer = {"mean": float(mean), "sd": die.sd(), "exact": str(mean), "outcomes": outcomes, "chances": chances}
json.dump({"ms": ms, **answer}, sys.stdout)
