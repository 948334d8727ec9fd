"""Compile the kernels. Without a C compiler they stay plain Python, with the same results."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SHARED = "subtopic._cython"  # Cython's own helpers, which would otherwise be in every kernel
# Fused multiply-adds would round differently from the uncompiled form.
FLAGS = ["-O3", "-g0", "-ffp-contract=off"]

sources = {
    ".".join(path.with_suffix("").parts[1:]): [path.as_posix()]
    for path in sorted(Path("src").rglob("*kernel.py"))
}
kernels = cythonize(
    [Extension(*pair, extra_compile_args=FLAGS) for pair in [(SHARED, []), *sources.items()]],
    shared_utility_qualified_name=SHARED,
    build_dir="build",
)
for kernel in kernels:
    kernel.optional = True  # cythonize drops this flag, so it is set afterwards

setup(ext_modules=kernels, options={"build_ext": {"parallel": True}})
