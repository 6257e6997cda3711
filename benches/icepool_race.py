"""Times a sweep and some scripts through the command against icepool, and checks that they agree.

Usage: python3 benches/icepool_race.py target/release/summon
"""

import json
import resource
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import icepool_rules

BENCH_DIRECTORY = Path(__file__).parent
SCRIPT_DIRECTORY = BENCH_DIRECTORY.parent / "ruleset-script/tests/scripts"

# icepool's program, our script with its settings, and the measure that both give.
SCRIPTS: list[tuple[str, Path, list[str], str]] = [
    ("pow_damage 19 76", SCRIPT_DIRECTORY / "runequest.rhai", [], "pow_damage"),
    ("staring 50", SCRIPT_DIRECTORY / "staring.rhai", ["--set=summoner.blood=50"], "bled"),
    ("duel 40", BENCH_DIRECTORY / "duel.rhai", [], "wounds"),
    ("duel 100", BENCH_DIRECTORY / "duel.rhai", ["--set=summoner.hit_points=100"], "wounds"),
]


def measure_command(*command: str | Path) -> tuple[float, float, str]:
    """Returns a command's median wall time and CPU time in seconds, and its output."""

    def read_times() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    times: list[list[float]] = []
    for _ in range(5):
        start_times = read_times()
        output = subprocess.check_output(command, text=True)
        times.append([end - start for start, end in zip(start_times, read_times())])
    wall_time, cpu_time = map(statistics.median, zip(*times))
    return wall_time, cpu_time, output


def compare_sweep(summon: str) -> None:
    axes = ["--set=plan.strictures=0", "--vary=summoner.pow=10..29", "--vary=summoner.wizardry=21..120"]
    _, summon_time, output = measure_command(summon, "sweep", "runequest", *axes, "--format=json")
    points = json.loads(output)
    start = time.process_time()
    solved = [icepool_rules.solve_binding(*point["inputs"].values()) for point in points]
    icepool_time = time.process_time() - start

    for point, odds in zip(points, solved):
        measures = point["measures"]
        for field, chances in enumerate((point["fate"], measures["attempts"], measures["pow_damage"])):
            marginal = odds.marginals[field]
            assert {str(value): marginal.probability(value) for value in marginal} == {
                value: Fraction(chance) for value, chance in chances.items()
            }
    ratio = icepool_time / summon_time
    print(f"sweep, in processor time: Summon {summon_time:.3f} s, icepool {icepool_time:.3f} s, {ratio:.1f}x")


def compare_scripts(summon: str) -> None:
    for program, script, settings, measure in SCRIPTS:
        summon_time, _, reply = measure_command(summon, "odds", script, *settings, "--format=json")
        icepool_script = BENCH_DIRECTORY / "icepool_rules.py"
        icepool_time, _, output = measure_command(sys.executable, icepool_script, *program.split())
        solve_time, *rows = output.splitlines()
        assert json.loads(reply)["measures"][measure] == dict(map(str.split, rows))
        icepool_text = f"icepool {icepool_time:.3f} s ({float(solve_time):.3f} s solving)"
        print(f"{program}: Summon {summon_time:.3f} s, {icepool_text}, {icepool_time / summon_time:.1f}x")


if __name__ == "__main__":
    compare_sweep(sys.argv[1])
    compare_scripts(sys.argv[1])
