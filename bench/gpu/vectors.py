"""Writes the files that "rnggen verify --vectors" reads."""

import json
import os
from typing import Iterable

VALUES = 12

Case = dict[str, object]


def print_file(generator: str, library: str, cases: Iterable[Case]) -> None:
    source = library + (", in a rehearsal" if os.environ.get("RNGGEN_REHEARSAL") else ", run on a GPU")
    lines = ",\n".join(json.dumps(case) for case in cases)
    print(f'{{"generator": "{generator}", "source": {json.dumps(source)}, "cases": [\n{lines}\n]}}')
