"""Build with `pip install cython setuptools && python setup.py build_ext --inplace`."""

from Cython.Build import cythonize
from setuptools import Extension, setup

import glowgrid as gg

perft = Extension(
    "perft",
    ["perft.pyx"],
    include_dirs=[gg.get_include()],
    extra_objects=[gg.get_library()],
    extra_link_args=["-pthread"],
)
setup(ext_modules=cythonize([perft], include_path=[gg.get_include()]))
