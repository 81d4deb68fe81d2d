"""Measures `tgt check`: its time beside ripgrep's on a source tree, and its memory on a large tuning log.

Usage: check.py TGT [FOLDER...]
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

RECORD = (
    '{"input": ["cuda -keys=cuda,gpu -arch=sm_80 -max_num_threads=1024 -thread_warp_size=32", "conv2d_nchw.cuda", '
    '[["TENSOR", [1, 64, 56, 56], "float32"], ["TENSOR", [64, 64, 3, 3], "float32"], [1, 1], [1, 1, 1, 1]], {}], '
    '"config": {"index": %d, "code_hash": null, "entity": [["tile_f", "sp", [-1, 2, 8, 1]], '
    '["tile_y", "sp", [-1, 1, 2, 4]], ["unroll_explicit", "ot", 1]]}, "result": [[5.1e-05], 0, 1.9, 1672653690.1]}\n'
)


@dataclass
class TreeFigures:
    files: int
    megabytes: float
    check_seconds: float
    ripgrep_seconds: float

    @property
    def ratio(self) -> float:
        return self.check_seconds / self.ripgrep_seconds


@dataclass
class LogFigures:
    megabytes: float
    seconds: float
    peak_megabytes: float


def default_tree() -> list[Path]:
    """The system's headers, and this Python's library with its site-packages."""
    return [Path("/usr/include"), Path(sysconfig.get_path("stdlib"))]


def seconds(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    # ripgrep stops at the first match if its output is /dev/null.
    done = subprocess.run(command, stdout=subprocess.PIPE)
    if done.returncode not in (0, 1):
        raise subprocess.CalledProcessError(done.returncode, command)
    return time.perf_counter() - start


def measure_tree(tgt: str | Path, folders: Sequence[Path] = (), runs: int = 15) -> TreeFigures:
    """The medians of alternating runs, after one of each has filled the page cache."""
    folders = folders or default_tree()
    commands: list[list[str | Path]] = [[tgt, "check", *folders], ["rg", "-c", "llvm", *folders]]
    times = [[seconds(command) for command in commands] for _ in range(runs + 1)][1:]
    check, ripgrep = (statistics.median(column) for column in zip(*times, strict=True))
    files = subprocess.check_output(["rg", "--files", "--null", *folders]).split(b"\0")[:-1]
    return TreeFigures(len(files), sum(map(os.path.getsize, files)) / 1e6, check, ripgrep)


def measure_log(tgt: str | Path, size: int = 10**9) -> LogFigures:
    """Peak resident memory, by GNU time: a child of Python itself would start with Python's."""
    block = "".join(RECORD % index for index in range(2000)).encode()
    with tempfile.TemporaryDirectory() as folder:
        log, peak = Path(folder, "tuning.log"), Path(folder, "peak")
        with log.open("wb") as file:
            file.writelines(block for _ in range(-(-size // len(block))))
        elapsed = seconds(["/usr/bin/time", "--format=%M", "--output", peak, tgt, "check", log])
        return LogFigures(log.stat().st_size / 1e6, elapsed, int(peak.read_text()) * 1024 / 1e6)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    tree = measure_tree(sys.argv[1], [Path(folder) for folder in sys.argv[2:]])
    print(f"{tree.files} files, {tree.megabytes:.0f} MB: check {tree.check_seconds:.3f} s, ", end="")
    print(f"rg -c llvm {tree.ripgrep_seconds:.3f} s, ratio {tree.ratio:.2f}")
    log = measure_log(sys.argv[1])
    print(f"log of {log.megabytes:.0f} MB: {log.seconds:.2f} s, peak memory {log.peak_megabytes:.1f} MB")


if __name__ == "__main__":
    main()
