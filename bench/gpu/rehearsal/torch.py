"""As much of PyTorch on CUDA as the GPU job uses. Its values are rnggen's own,
so it shows that the job's files are right, and nothing about PyTorch."""

import os
import subprocess
import time
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Optional

__version__ = "mock"

# The name that rnggen gives each type, and its size.
DType = tuple[str, int]
float16, bfloat16, float32, float64 = ("f16", 2), ("bf16", 2), ("f32", 4), ("f64", 8)
int16, int32, int64 = ("i16", 2), ("i32", 4), ("i64", 8)

SM_COUNT, THREADS_PER_SM = 132, 2048


class Event:
    def __init__(self, enable_timing: bool) -> None:
        self.time = 0.0

    def record(self) -> None:
        self.time = time.perf_counter()

    def synchronize(self) -> None:
        """The work is done already."""

    def elapsed_time(self, end: "Event") -> float:
        return (end.time - self.time) * 1e3


cuda = SimpleNamespace(
    Event=Event,
    get_device_properties=lambda _: SimpleNamespace(multi_processor_count=SM_COUNT, max_threads_per_multi_processor=THREADS_PER_SM),
)


@dataclass
class Generator:
    device: str
    seed: int = 0
    offset: int = 0

    def manual_seed(self, seed: int) -> None:
        self.seed, self.offset = seed, 0

    def get_offset(self) -> int:
        return self.offset


@dataclass
class Tensor:
    dtype: DType
    flags: str = ""

    def __getitem__(self, part: slice) -> "Tensor":
        return replace(self, flags=f"{self.flags} --param first={part.start} -n {part.stop - part.start}")

    def element_size(self) -> int:
        return self.dtype[1]

    def view(self, dtype: DType) -> "Tensor":
        assert dtype[1] == self.dtype[1]
        return replace(self, dtype=dtype)

    def tolist(self) -> list[int]:
        raw = subprocess.check_output([os.environ["RNGGEN"], "sample", "torch-cuda/philox4x32-10", "--format=raw", *self.flags.split()])
        size = self.element_size()
        return [int.from_bytes(raw[i : i + size], "little", signed=True) for i in range(0, len(raw), size)]


def empty(size: tuple[int], dtype: DType, device: str) -> Tensor:
    return Tensor(dtype)


def _call(draw: str, n: int, dtype: DType, generator: Optional[Generator], per_block: int) -> Tensor:
    g = generator or Generator("cuda")
    launch = f"--param n={n} --param sm_count={SM_COUNT} --param threads_per_sm={THREADS_PER_SM}"
    tensor = Tensor(dtype, f"--seed {g.seed} --offset {g.offset} --draw {draw} {launch}")
    threads = min(-(-n // 256) * 256, SM_COUNT * THREADS_PER_SM)
    g.offset += 4 * -(-n // (threads * per_block))
    return tensor


def rand(size: tuple[int], dtype: DType = float32, generator: Optional[Generator] = None, **_: Any) -> Tensor:
    return _call(dtype[0], size[0], dtype, generator, 2 if dtype == float64 else 4)


def randn(size: tuple[int], dtype: DType = float32, generator: Optional[Generator] = None, **_: Any) -> Tensor:
    return _call("normal_" + dtype[0], size[0], dtype, generator, 2 if dtype == float64 else 4)


def randint(low: int, high: int, size: tuple[int], dtype: DType, generator: Generator, device: str) -> Tensor:
    return _call(f"randint --param low={low} --param high={high}", size[0], dtype, generator, 2 if high - low >= 1 << 28 else 4)
