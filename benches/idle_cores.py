"""For how long a quick study leaves all cores but one idle, from its command's start to its end.

It needs Linux, and a machine that does nothing else.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import meeplesim as ms

MOST_SECONDS = 2


def seconds_on_one_core(*command):
    """On two cores, that is twice the time that has passed, less the CPU time."""
    before = os.times()
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    passed = time.perf_counter() - started
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return 2 * passed - cpu, passed


def main():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    for game_id in ms.games():
        study = ["study", game_id, "--quick", "--seed", "1"]
        rounds = [seconds_on_one_core(sys.executable, "-m", "meeplesim", *study) for _ in range(5)]
        alone, passed = statistics.median_low(rounds)
        verdict = "met" if alone <= MOST_SECONDS else "MISSED"
        print(f"{game_id}: {alone:.1f} of {passed:.1f} seconds (<= {MOST_SECONDS}: {verdict})")


if __name__ == "__main__":
    main()
