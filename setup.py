"""Compile the kernels. Without a C compiler they stay plain Python, with the same results."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

kernels = cythonize(
    [
        Extension(
            ".".join(path.with_suffix("").parts[1:]),
            [path.as_posix()],
            # Fused multiply-adds would round differently from the uncompiled form.
            extra_compile_args=["-O3", "-g0", "-ffp-contract=off"],
        )
        for path in sorted(Path("src").rglob("*kernel.py"))
    ],
    build_dir="build",
)
for kernel in kernels:
    kernel.optional = True  # cythonize drops this flag, so it is set afterwards

setup(ext_modules=kernels, options={"build_ext": {"parallel": True}})
