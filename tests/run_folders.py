"""What the tests of run folders and clusters share."""

import time
from pathlib import Path

import pyarrow.dataset

import glowgrid as gg

HOW_IT_RAN = ("seconds", "threads", "kernel", "out", "stored_moves")


def rows(folder):
    return pyarrow.dataset.dataset(folder).to_table().to_pylist()


def totals(result):
    whole = result if isinstance(result, dict) else result.to_dict()
    kept = {key: value for key, value in whole.items() if key not in HOW_IT_RAN}
    return kept | {"runs": list(map(totals, kept.get("runs", [])))}


def mix(value):
    value = (value + 0x9E3779B97F4A7C15) % 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


def documented_hash(row):
    outcome = gg.ENDS.index(row["end"]) + 256 * sum(1 << player for player in row["winners"])
    value = mix(mix(mix(row["index"]) ^ row["length"]) ^ outcome)
    for score in row["scores"] if "size" in row else []:
        value = mix(value ^ score)
    return value


def shards(folder):
    return sorted(Path(folder).glob("shard-*"))


def snapshot(folder):
    files = [Path(folder), *Path(folder).iterdir()]
    return {file: (file.is_file() and file.read_bytes(), file.stat().st_mtime_ns) for file in files}


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)


def stop_at(games):
    def progress(done):
        if done >= games:
            raise KeyboardInterrupt

    return progress
