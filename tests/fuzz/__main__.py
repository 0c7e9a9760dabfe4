"""Runs a Python target under Atheris. tests/fuzz/run builds glowgrid for it and starts this."""

import importlib
import random
import sys
import warnings
from pathlib import Path

import atheris

name, corpus = sys.argv[1:3]
with atheris.instrument_imports(include=["glowgrid"]):
    target = importlib.import_module(f"fuzz.{name}")


def mutate(data, most, seed):
    rng = random.Random(seed)
    return atheris.Mutate(data, most) if rng.random() < 0.4 else target.mutate(data, rng)[:most]


def check(data):
    target.check(data)


for number, seed in enumerate(target.seeds()):
    Path(corpus, f"seed-{number}").write_bytes(seed)
warnings.simplefilter("error")
atheris.Setup([name, *sys.argv[2:]], check, custom_mutator=mutate)
atheris.Fuzz()
