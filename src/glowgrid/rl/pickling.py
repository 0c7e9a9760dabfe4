"""Pickles of environments that hold none of their library's objects, and so outlive its version."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from glowgrid.games.pickling import PICKLE_FORMAT, unpickling


class Portable:
    """Stores its attributes by name, so they must be plain values and public classes."""

    _made_on_demand: ClassVar[tuple[str, ...]] = ()
    """Attributes that pickles leave out."""

    def _fixtures(self) -> dict[str, Any]:
        """The attributes that follow from the settings. Pickles hold only those a user replaced."""
        raise NotImplementedError

    def _samplers(self) -> Sequence[Any]:
        """The parts that have an `np_random`."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        fixtures, left_out = self._fixtures(), ("_np_random", *self._made_on_demand)
        fields = {
            name: value
            for name, value in vars(self).items()
            if name not in left_out and not (name in fixtures and value == fixtures[name])
        }
        generators = [_generator_state(sampler) for sampler in self._samplers()]
        return {"format": PICKLE_FORMAT, "fields": fields, "generators": generators}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            vars(self).update(state["fields"])
            vars(self).update(self._fixtures() | state["fields"])
            for sampler, generator in zip(self._samplers(), state["generators"], strict=True):
                if generator is not None:
                    sampler._np_random = _generator_from(generator)


def _generator_state(sampler: Any) -> dict[str, Any] | None:
    """Reading `np_random` would seed it, and then all copies would draw the same numbers."""
    return None if sampler._np_random is None else dict(sampler._np_random.bit_generator.state)


def _generator_from(state: dict[str, Any]) -> np.random.Generator:
    kinds = {kind.__name__: kind for kind in np.random.BitGenerator.__subclasses__()}
    bits = kinds[state["bit_generator"]]()
    bits.state = state
    return np.random.Generator(bits)
