"""Runs first in a build, whose kernels were compiled for any processor of its kind."""

import os

os.environ["NUMBA_CPU_NAME"] = "generic"
os.environ.pop("NUMBA_CPU_FEATURES", None)
