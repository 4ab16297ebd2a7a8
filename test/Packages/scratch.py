"""A user's machine in miniature: a temporary folder, its own caches, and programs to check."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
FINDING = "[overlapping-write]"

# The faulty kernel gives each element to two threads. The repaired one gives it to one.
KERNELS = {
    ".cu": "#include <cstddef>\n"
    "__global__ void number(int *out) { out[INDEX] = threadIdx.x; }\n"
    "void launch(int *out) { number<<<1, 64>>>(out); }\n",
    ".cl": "kernel void number(global int *out) { out[INDEX] = get_global_id(0); }\n",
}
KERNELS[".hip"] = "#include <hip/hip_runtime.h>\n" + KERNELS[".cu"]


def kernel(faulty, extension=".cu"):
    item = "get_global_id(0)" if extension == ".cl" else "threadIdx.x"
    return KERNELS[extension].replace("INDEX", f"{item} / 2" if faulty else item)


def need(program):
    if not shutil.which(program):
        print(f"SKIPPED: Packages.{sys.argv[1]} needs {program}")
        sys.exit(77)


def enter(folder):
    """Works in `folder` from now on, apart from the user's own Git settings and caches."""
    os.chdir(folder)
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        del os.environ[name]
    os.environ.update(
        GIT_CONFIG_GLOBAL=os.devnull,
        GIT_AUTHOR_NAME="test",
        GIT_COMMITTER_NAME="test",
        EMAIL="test@example.invalid",
        PRE_COMMIT_HOME=f"{folder}/pre-commit",
        XDG_CACHE_HOME=f"{folder}/cache",
    )


def put_on_path(folder):
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def run(*command, status=0, **options):
    """Gives the command's output. A status of None stands for any failure."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options
    )
    expected = done.returncode != 0 if status is None else done.returncode == status
    assert expected, f"{command} exited with {done.returncode}:\n{done.stdout}"
    return done.stdout


def snapshot(folder, names=None):
    """Makes a repository of the project's files as they are now, and gives its commit."""
    if names is None:
        listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT)
        names = [name for name in listing.split("\0") if (PROJECT / name).is_file()]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)
    for step in ["init"], ["add", "."], ["commit", "-m", "Snapshot"]:
        run("git", *step, cwd=folder)
    return run("git", "rev-parse", "HEAD", cwd=folder).strip()
