"""Copies and pickles of classes whose state lives in C."""

import copy
import copyreg
from typing import TYPE_CHECKING, Any, Self

from glowgrid._core.errors import shown

PICKLE_FORMAT = 1


class Pickled:
    """Stores versioned plain values under the public class, with any attributes a user added."""

    if TYPE_CHECKING:

        def copy(self) -> Self: ...

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore_fields(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, **self._fields(), "attributes": dict(vars(self))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle_format(state)
        self._restore_fields(state)
        vars(self).update(state["attributes"])


class Fields:
    """Pickles the fields of a dataclass, with a version."""

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, "fields": vars(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle_format(state)
        vars(self).update(state["fields"])


def check_pickle_format(state: dict[str, Any]) -> None:
    if state["format"] != PICKLE_FORMAT:
        raise ValueError(
            f"the pickle has format {shown(state['format'])}, and this glowgrid reads up to "
            f"format {PICKLE_FORMAT}; upgrade glowgrid"
        )
