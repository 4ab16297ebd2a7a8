"""Compares built-in C declarations with an SDK's: agree.py CLANG BUILTIN SDK HEADER...

Whatever both declare must agree: the value of a constant, the parameter types of a function as the
compiler passes them, and the offset of a structure's field. So must the names and constness of
parameters in the libraries whose calls the evaluator knows by those.
"""

import json
import re
import subprocess
import sys

clang, builtin, sdk, *headers = sys.argv[1:]
INCLUDES = "".join(f"#include <{header}>\n" for header in ["stdbool.h", *headers])
FLAGS = ["-xc", "-w", "-D__HIP_PLATFORM_AMD__", "-DCL_TARGET_OPENCL_VERSION=300"]

# Declarations that serve several versions of an SDK, or both CUDA and HIP, and match none exactly.
MERGED = re.compile(
    r"""(cudaDeviceProp|hipDeviceProp_t)\..* | .*\.reserved
    | cuCtxCreate | cudaMemAdvise | cudaMemPrefetchAsync | cudaGraphExecUpdate
    | hipStreamGetCaptureInfo | cudaGraphAddDependencies | hipLaunchCooperativeKernel""",
    re.VERBOSE,
)
BY_NAME = re.compile(r"cublas|cufft|cudnn|nccl")


def compile_with(folder, source, *flags):
    command = [clang, *FLAGS, "-I", folder, *flags, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def declared():
    """Maps each name that the built-in headers declare to a constant expression about it."""

    def dump(source):
        run = compile_with(builtin, source, "-fsyntax-only", "-Xclang", "-ast-dump=json")
        assert run.returncode == 0, run.stderr
        for node in json.loads(run.stdout)["inner"]:
            name = node.get("name")
            if node["kind"] == "FunctionDecl" and node.get("storageClass") != "static":
                yield name, f"&{name}"
            for member in node.get("inner", []):
                part = member.get("name")
                if member["kind"] == "EnumConstantDecl":
                    yield part, part
                elif member["kind"] == "FieldDecl" and name and part:
                    yield f"{name}.{part}", f"__builtin_offsetof({node['tagUsed']} {name}, {part})"
        for line in compile_with(builtin, source, "-E", "-dM").stdout.splitlines():
            if macro := re.match(r"#define (?!\w*VERSION)([a-zA-Z]\w*) [-(\d]", line):
                yield macro[1], macro[1]

    standard = dict(dump("#include <stdint.h>\n#include <stdlib.h>\n"))
    return {name: text for name, text in dump(INCLUDES) if name not in standard}


def evaluate(folder, probes):
    """Gives the value of each probe that compiles; for a function, its LLVM signature."""
    names = list(probes)
    lines = [f"long long probe{i} = (long long)({probes[name]});" for i, name in enumerate(names)]
    for _ in range(2):
        source = INCLUDES + "#line 1\n" + "\n".join(lines)
        run = compile_with(folder, source, "-ferror-limit=0", "-S", "-emit-llvm", "-o-")
        for line in re.findall(r"^<stdin>:(\d+):\d+: error", run.stderr, re.MULTILINE):
            lines[int(line) - 1] = ""
    assert run.returncode == 0, run.stderr
    signatures = {
        name: re.sub(r"%(struct|union)\.[\w.]+", "struct", f"{result}({parameters.strip('.')})")
        for result, name, parameters in re.findall(r"declare (.*) @(\w+)\((.*)\)", run.stdout)
    }
    return {
        names[int(i)]: signatures.get(function, number)
        for i, number, function in re.findall(
            r"@probe(\d+) = .*?i64 (?:(-?\d+)|ptrtoint \(ptr @(\w+))", run.stdout
        )
    }


def parameters(folder):
    """Gives each parameter's name, if it has one, and whether it points to something constant."""
    found = {}
    dump = compile_with(folder, INCLUDES, "-fsyntax-only", "-Xclang", "-ast-dump").stdout
    for line in dump.splitlines():
        if function := re.match(r".-FunctionDecl .*? (\w+?)(_v2)? '", line):
            current = found[function[1]] = []
        elif parameter := re.match(r". .-ParmVarDecl .*?:\d+(?: used)? ?(\w*) '([^']*)", line):
            current.append((parameter[1], bool(re.match(r"const .*\*", parameter[2]))))
    return {name: found[name] for name in found if BY_NAME.match(name)}


def misnamed():
    """Gives the functions with a parameter that differs, and how both sides declare it."""
    if not BY_NAME.search(INCLUDES):
        return
    real = parameters(sdk)
    for function, own in parameters(builtin).items():
        for (name, const), other in zip(own, real.get(function, [])):
            if (name or other[0], const) != other:
                yield function, (name, const), other


probes = declared()
ours, theirs = evaluate(builtin, probes), evaluate(sdk, probes)
# An SDK's inline function has no signature here.
common = [name for name in ours if theirs.get(name)]
assert len(common) > 0.7 * len(probes), f"not in the SDK: {sorted(probes.keys() - set(common))}"
wrong = [name for name in common if ours[name] != theirs[name] and not MERGED.fullmatch(name)]
# The built-in memory types have the numbers of HIP 6, where the host's is no longer the first.
if theirs.get("hipMemoryTypeHost") == "0":
    wrong = [name for name in wrong if not name.startswith("hipMemoryType")]
for name in wrong:
    print(f"{name}\n  built in: {ours[name]}\n  SDK:      {theirs[name]}")
for name, own, real in misnamed():
    print(f"{name}\n  built in: {own}\n  SDK:      {real}")
    wrong.append(name)
print(f"{len(common) - len(set(wrong))} of {len(common)} declarations agree")
sys.exit(bool(wrong))
