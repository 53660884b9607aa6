"""Runs the real commands for the benchmarks, and measures them. Needs Linux."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path


def run(*arguments: object) -> tuple[float, list[int]]:
    """Run a command. Returns its seconds, and its resident MB at short intervals."""
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    started, memory = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
            memory.append(pages * os.sysconf("SC_PAGE_SIZE") // 10**6)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
    if process.returncode:
        sys.exit(process.returncode)
    return time.perf_counter() - started, memory
