"""Prints a vector file of what PyTorch gives on CUDA, in a chain of calls after one seed."""

from typing import Any, Callable, Iterator

import torch

from vectors import VALUES, Case, print_file

SEED = 0x0123456789ABCDEF
# Within one group, within the threads of a GPU, and far beyond them.
LENGTHS = (VALUES, 100_003, 9_483_264)
TOLERANCES = {"normal_f32": 1e-5, "normal_f64": 1e-12}

Call = tuple[str, Callable[..., Any], Any, dict[str, int]]
CALLS: list[Call] = [
    ("f16", torch.rand, torch.float16, {}),
    ("bf16", torch.rand, torch.bfloat16, {}),
    ("f32", torch.rand, torch.float32, {}),
    ("f64", torch.rand, torch.float64, {}),
    ("normal_f32", torch.randn, torch.float32, {}),
    ("normal_f64", torch.randn, torch.float64, {}),
    ("randint", torch.randint, torch.int64, {"low": -5, "high": 1000}),
    ("randint", torch.randint, torch.int64, {"low": 7, "high": 1 << 40}),
]


def patterns(tensor: Any) -> list[str]:
    size = tensor.element_size()
    signed = tensor.view({2: torch.int16, 4: torch.int32, 8: torch.int64}[size])
    return [hex(value % (1 << 8 * size)) for value in signed.tolist()]


def cases() -> Iterator[Case]:
    gpu = torch.cuda.get_device_properties(0)
    launch = {"sm_count": gpu.multi_processor_count, "threads_per_sm": gpu.max_threads_per_multi_processor}
    generator = torch.Generator(device="cuda")
    generator.manual_seed(SEED)
    for n in LENGTHS:
        for draw, function, dtype, params in CALLS:
            offset = generator.get_offset()
            tensor = function(*params.values(), (n,), dtype=dtype, device="cuda", generator=generator)
            for first in sorted({0, (n - VALUES) // 3, n - VALUES}):
                yield {
                    "seed": hex(SEED),
                    "offset": offset,
                    "draw": draw,
                    "params": {"n": n, "first": first, **launch, **params},
                    "next_offset": generator.get_offset(),
                    "tolerance": TOLERANCES.get(draw, 0),
                    "values": patterns(tensor[first : first + VALUES]),
                }


if __name__ == "__main__":
    print_file("torch-cuda/philox4x32-10", f"PyTorch {torch.__version__}", cases())
