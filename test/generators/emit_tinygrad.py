"""Has tinygrad write its kernels into a folder, each with its launch beside it: emit_tinygrad.py FOLDER

DEV selects the language, as NULL:CUDA:sm_80 or NULL:OPENCL.
"""

import json
import os
import re
import sys
from pathlib import Path

from tinygrad import Tensor
from tinygrad.codegen import to_program_cache
from tinygrad.uop.ops import Ops

empty = Tensor.empty
for result in [
    empty(64, 256).softmax(),
    empty(32, 512).layernorm(),
    empty(64, 64) @ empty(64, 64),
    empty(4096).sum(),
    empty(128, 96).argmax(1),
    empty(8, 300).cumsum(1),
    empty(96, 80).T.contiguous(),
    empty(2, 4, 16, 16).conv2d(empty(8, 4, 3, 3), padding=1).max_pool2d(),
]:
    result.realize()

is_cuda = "CUDA" in os.environ["DEV"]
for number, program in enumerate(to_program_cache.values()):
    source = next(part.arg for part in program.src if part.op is Ops.SOURCE)
    launch = {
        "grid": list(program.arg.global_size),
        "block": list(program.arg.local_size or [1]),
        # A buffer's name ends in its length.
        "arguments": {name: {"length": int(length)} for name, length in re.findall(r"\b(data\d+_(\d+))\b", source)},
    }
    path = Path(sys.argv[1], f"tinygrad{number}.{'cu' if is_cuda else 'cl'}")
    path.write_text(source)
    description = {"flags": ["-default-device"] * is_cuda, "kernels": {program.arg.function_name: launch}}
    Path(f"{path}.hetcheck.yml").write_text(json.dumps(description))
