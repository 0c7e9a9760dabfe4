"""The time and peak memory of `glowgrid report`, at two sizes that are ten times apart.

The rival only reads the same columns with pyarrow. The games are tiny, so that the runs are quick
to make; a report's cost goes by the rows, whatever the length of their games.
"""

import shutil
import subprocess
import sys

import glowgrid as gg

SIZES = 10**7, 10**8
MOST_GROWTH = 1.1

# Not ru_maxrss, which a child inherits.
MEASURED = """
import re, sys, time, glowgrid as gg
{}
with open("/proc/self/status") as status:
    print(time.process_time(), int(re.search(r"VmHWM:\\s*(\\d+)", status.read())[1]) / 1024)
"""
REPORT = "gg.report(sys.argv[1])"
READ = "for _ in gg.open_run(sys.argv[1]).batches(['length', 'scores', 'end']): pass"


def seconds_and_mebibytes(work: str, folder) -> list[float]:
    command = [sys.executable, "-c", MEASURED.format(work), folder]
    return list(map(float, subprocess.check_output(command).split()))


def bench_report(figure, tmp_path):
    peaks = []
    for games in SIZES:
        folder = tmp_path / "run"
        gg.simulate("zbot", games, size=4, shade=2, idle_limit=6, seed=1, out=folder)
        seconds, peak = seconds_and_mebibytes(REPORT, folder)
        reading, _ = seconds_and_mebibytes(READ, folder)
        shutil.rmtree(folder)
        peaks.append(peak)
        measured = f"{seconds:.1f} s of CPU, {seconds / reading:.1f}x reading alone; {peak:.0f} MiB"
        figure(f"report, {games:,} rows", measured)
    growth = peaks[1] / peaks[0]
    target = f"at most {MOST_GROWTH}x"
    figure("report, peak memory at 10x the rows", f"{growth:.2f}x", target, growth <= MOST_GROWTH)
