"""Has TileLang write its kernels into a folder, each with its launch beside it: emit_tilelang.py FOLDER"""

import json
import sys
from pathlib import Path

import tilelang
import tilelang.language as tl
from tilelang import env, tvm

SIZE, TILE, DEPTH, THREADS = 256, 64, 32, 128


def matrix():
    return tl.Tensor((SIZE, SIZE), "float16")


def product(stages):
    @tl.prim_func
    def main(left: matrix(), right: matrix(), out: matrix()):
        with tl.Kernel(SIZE // TILE, SIZE // TILE, threads=THREADS) as (x, y):
            rows = tl.alloc_shared((TILE, DEPTH), "float16")
            columns = tl.alloc_shared((DEPTH, TILE), "float16")
            sums = tl.alloc_fragment((TILE, TILE), "float32")
            tl.clear(sums)
            for step in tl.Pipelined(SIZE // DEPTH, num_stages=stages):
                tl.copy(left[y * TILE, step * DEPTH], rows)
                tl.copy(right[step * DEPTH, x * TILE], columns)
                tl.gemm(rows, columns, sums)
            tl.copy(sums, out[y * TILE, x * TILE])

    return main


@tl.prim_func
def transposition(source: matrix(), out: matrix()):
    with tl.Kernel(SIZE // TILE, SIZE // TILE, threads=THREADS) as (x, y):
        tile = tl.alloc_shared((TILE, TILE), "float16")
        tl.copy(source[y * TILE, x * TILE], tile)
        for row, column in tl.Parallel(TILE, TILE):
            out[x * TILE + row, y * TILE + column] = tile[column, row]


for name, function, architecture in [
    ("transposition", transposition, "sm_80"),
    ("product", product(0), "sm_80"),
    ("pipelined", product(3), "sm_80"),
    ("specialised", product(2), "sm_90a"),
]:
    with tvm.target.Target({"kind": "cuda", "arch": architecture}) as target:
        lowered = tilelang.lower(function, target=target)
    (kernel,) = lowered.device_mod.functions.values()
    extents = kernel.attrs["thread_extent"]
    launch = {
        key: [int(extents.get(f"{index}.{axis}", 1)) for axis in "xyz"]
        for key, index in [("grid", "blockIdx"), ("block", "threadIdx")]
    }
    flags = [f"-arch={architecture}", f"-I{env.TILELANG_TEMPLATE_PATH}", f"-I{env.CUTLASS_INCLUDE_DIR}"]
    path = Path(sys.argv[1], f"{name}.cu")
    path.write_text(lowered.kernel_source)
    description = {"flags": flags, "kernels": {str(kernel.attrs["global_symbol"]): launch}}
    Path(f"{path}.hetcheck.yml").write_text(json.dumps(description))
