"""Times torch.rand and torch.randn on 1 GiB, in the lines of peers.cu."""

import statistics
from typing import Any, Callable

import torch

COUNT = 1 << 28
WARM_UPS, SAMPLES, RUNS = 5, 21, 4


def milliseconds(function: Callable[..., Any], out: Any) -> float:
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    start.record()
    for _ in range(RUNS):
        function((COUNT,), out=out)
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / RUNS


def main() -> None:
    out = torch.empty((COUNT,), dtype=torch.float32, device="cuda")
    for work, name in (("f32", "rand"), ("normal_f32", "randn")):
        times = [milliseconds(getattr(torch, name), out) for _ in range(WARM_UPS + SAMPLES)]
        low, median, high = statistics.quantiles(times[WARM_UPS:], method="inclusive")
        print(f"{work}\ttorch.{name}\t{median:.6g}\t{(high - low) / median:.4f}")


if __name__ == "__main__":
    main()
