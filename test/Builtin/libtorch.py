"""Runs the PyTorch programs against the real headers: libtorch.py HETCHECK

HETCHECK_TORCH_ROOT names the folder whose `include` holds them.
The labelled programs must get the findings and proofs that they get with the built-in declarations.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

hetcheck = Path(sys.argv[1]).resolve()
include = Path(os.environ.get("HETCHECK_TORCH_ROOT", "")).resolve() / "include"
if not (include / "ATen").is_dir():
    print("SKIPPED: HETCHECK_TORCH_ROOT does not name an installed libtorch")
    sys.exit(77)
tests = Path(__file__).resolve().parent.parent

# libtorch has no Python, so this stands in for the one header that needs it.
EXTENSION = """#include <ATen/Dispatch.h>
#include <torch/types.h>
#include <pybind11/pybind11.h>
namespace py = pybind11;
"""

with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for program in [*tests.glob("programs/*/torch-*.cu"), tests / "Builtin/programs/torch.cu"]:
        shutil.copy(program, folder)
    (folder / "python/torch").mkdir(parents=True)
    (folder / "python/torch/extension.h").write_text(EXTENSION)
    roots = [folder / "python", include, f"{include}/torch/csrc/api/include"]
    flags = [
        *(f"-isystem {root}" for root in roots),
        "-std=c++20",
        # The build for the CPU has CUDA's headers, but not the one that CMake would write for them.
        "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE",
        # PyTorch compiles extensions with these.
        "-D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__",
        "-D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__",
    ]
    (folder / ".hetcheck.yml").write_text(f"flags: {json.dumps(flags)}\n")
    command = [sys.executable, tests / "programs/expect.py", hetcheck, folder, "--no-cache", "-j1"]
    sys.exit(subprocess.run(command, check=False).returncode)
