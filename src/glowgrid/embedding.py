"""Where another C or Cython extension finds the core."""

from pathlib import Path

from glowgrid._core import native


def _installed(*parts: str) -> str:
    # Beside the compiled module, which an editable install keeps apart from this file.
    return str(Path(native.__file__).parent.parent.joinpath(*parts))


def get_include() -> str:
    """The folder that holds glowgrid.h, and libglowgrid.pxd for Cython."""
    return _installed("include")


def get_library() -> str:
    """The path of the static library. Link it with -pthread."""
    return _installed("lib", "libglowgrid.a")
