"""Gets hetcheck by one route and uses it outside the checkout: routes.py ROUTE BUILD CMAKE"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from scratch import FINDING, PROJECT, enter, kernel, need, put_on_path, run, snapshot

route, build, cmake = sys.argv[1:]


def assert_works(prefix):
    hetcheck = prefix / "bin/hetcheck"
    Path("faulty.cu").write_text(kernel(faulty=True))
    Path("repaired.cu").write_text(kernel(faulty=False))
    assert FINDING in run(hetcheck, "--no-sdk", "faulty.cu", status=1)
    run(hetcheck, "--no-sdk", "--strict", "repaired.cu")
    assert f"{prefix}/lib/hetcheck/clang" in run(hetcheck, "doctor", "repaired.cu")
    assert "MIT" in (prefix / "share/doc/hetcheck/licenses/Z3.txt").read_text()
    maps = run("sh", "-c", '"$0" run -- cat /proc/self/maps || true', hetcheck)
    assert f"{prefix}/lib/libhetcheck_rt.so" in maps, maps


def assert_self_contained(prefix):
    for name, path in re.findall(r"(\S+) => (.*)", run("ldd", prefix / "bin/hetcheck")):
        in_every_system = re.match(r"lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so", name)
        assert in_every_system or path.startswith(str(prefix)), f"{name} comes from {path}"


def install_and_move():
    run(cmake, "--install", build, "--prefix", top / "first")
    return (top / "first").rename(top / "moved here")


def moved_tree():
    assert_works(install_and_move())


def use_from_cmake(prefix):
    shutil.copytree(PROJECT / "test/Packages/consumer", "consumer")
    configure = cmake, "-S", "consumer", "-B", "out", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"
    run(*configure, "-DKERNEL_FLAG=RACY")
    run(cmake, "--build", "out")
    run("out/shape")
    assert FINDING in run(cmake, "--build", "out", "--target", "lint", status=None)
    run(*configure, "-DKERNEL_FLAG=SAFE")
    run(cmake, "--build", "out", "--target", "lint")


def find_package():
    use_from_cmake(install_and_move())


def commit(files, status=0):
    for name, text in files.items():
        Path(name).write_text(text)
    run("git", "add", ".")
    return run("git", "commit", "-m", "Change", status=status)


def use_hook(hook, names=None):
    need("pre-commit")
    revision = snapshot(top / "hooks", names)
    run("git", "init", "user")
    os.chdir("user")
    run("pre-commit", "install")
    configuration = f"""repos:
      - repo: {top}/hooks
        rev: {revision}
        hooks: [{{id: {hook}, args: [--no-sdk]}}]
    """
    assert "Skipped" in commit({".pre-commit-config.yaml": configuration})
    assert "Passed" in commit({"plain.cpp": "#include <nothing/installed.h>\nint main() {}\n"})
    for extension in ".cu", ".hip", ".cl":
        name = f"my kernel{extension}"
        assert FINDING in commit({name: kernel(True, extension)}, status=1)
        assert "Passed" in commit({name: kernel(False, extension)})

    # Only its includers know the launch, and both lead to the same fault.
    header = "static __global__ void number(int *out) { out[threadIdx.x % SLOTS] = threadIdx.x; }\n"
    includer = '#include "shared.cuh"\nvoid launch(int *out) { number<<<1, 64>>>(out); }\n'
    commit({"shared.cuh": header.replace("SLOTS", "64"), "a.cu": includer, "b.cu": includer})
    output = commit({"shared.cuh": header.replace("SLOTS", "32")}, status=1)
    assert output.count(FINDING) == 1, output


def fixing_hook():
    """The commit is rejected, as with any hook that edits, and goes through once it is added."""
    need("pre-commit")
    put_on_path(f"{build}/bin")
    revision = snapshot(top / "hooks", [".pre-commit-hooks.yaml"])
    run("git", "init", "user")
    os.chdir("user")
    run("pre-commit", "install")
    hooks = "[{id: hetcheck-system, args: [--no-sdk, --fix]}]"
    configuration = f"repos: [{{repo: {top}/hooks, rev: '{revision}', hooks: {hooks}}}]"
    faulty = (PROJECT / "samples/read-write-race/reverse-faulty.cu").read_text()
    output = commit({".pre-commit-config.yaml": configuration, "a.cu": faulty}, status=1)
    assert "files were modified by this hook" in output, output
    assert "__syncthreads();" in Path("a.cu").read_text()
    assert "Passed" in commit({})


def system_hook():
    put_on_path(f"{build}/bin")
    use_hook("hetcheck-system", [".pre-commit-hooks.yaml"])


def building_hook():
    use_hook("hetcheck")


def use_action(folder, wheel=""):
    """Runs the action's steps as a runner would, and gives the outputs of the first."""
    script = folder / "scripts/action"
    os.environ.update(RUNNER_TEMP=str(top), INPUT_WHEEL=str(wheel), INPUT_FORMAT="github")
    for name in "GITHUB_OUTPUT", "GITHUB_PATH":
        os.environ[name] = str(top / name)
        (top / name).write_text("")
    run(script, "plan")
    run(script, "install")
    for line in (top / "GITHUB_PATH").read_text().splitlines():
        put_on_path(line)
    Path("my kernel.cu").write_text(kernel(faulty=True))
    os.environ["INPUT_ARGS"] = "--no-sdk\n'my kernel.cu'"
    assert "::error file=my kernel.cu," in run(script, "check", status=1)
    Path("my kernel.cu").write_text(kernel(faulty=False))
    run(script, "check")
    os.environ["INPUT_ARGS"] = "'unclosed"
    run(script, "check", status=2)
    return (top / "GITHUB_OUTPUT").read_text()


def action():
    put_on_path(f"{build}/bin")
    assert use_action(PROJECT) == "", "a hetcheck on PATH needs no cache"


def building_action():
    snapshot(top / "action")
    assert "key=hetcheck-" in use_action(top / "action")
    assert_self_contained(top / "hetcheck")


def action_metadata():
    """actionlint reads an action through a workflow that uses it, and its steps as a job's."""
    need("actionlint")
    snapshot(top / "repository", ["action.yml"])
    os.chdir("repository")
    workflow = Path(".github/workflows/check.yml")
    workflow.parent.mkdir(parents=True)
    job = "jobs:\n check:\n  runs-on: ubuntu-latest\n  steps:\n"
    workflow.write_text(f"on: push\n{job}  - uses: ./\n    with: {{args: src, format: sarif}}\n")
    run("actionlint")
    workflow.write_text(f"on: push\n{job}  - uses: ./\n    with: {{arguments: src}}\n")
    assert '"arguments" is not defined' in run("actionlint", status=1)

    head, steps = Path("action.yml").read_text().split("  steps:\n")
    inputs = ", ".join(f"{name}: {{type: string}}" for name in re.findall(r"\n  (\w+):\n", head))
    workflow.write_text(f"on: {{workflow_call: {{inputs: {{{inputs}}}}}}}\n{job}{steps}")
    run("actionlint")


def release_workflow():
    need("actionlint")
    run("actionlint", PROJECT / ".github/workflows/release.yml")


def environment():
    run(sys.executable, "-m", "venv", top / "venv")
    return top / "venv/bin/pip"


def wheel():
    snapshot(top / "source")
    pip = environment()
    run(pip, "wheel", "--wheel-dir", "dist", top / "source")
    shutil.rmtree(top / "source")
    (file,) = (top / "dist").glob("hetcheck-*-py3-none-*.whl")
    print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB")
    run(pip, "install", "--no-index", file)
    assert_works(top / "venv")
    assert_self_contained(top / "venv")
    use_from_cmake(top / "venv")
    use_action(PROJECT, file)
    run(pip, "uninstall", "--yes", "hetcheck")
    assert not (top / "venv/bin/hetcheck").exists()


def git_url():
    snapshot(top / "source")
    run(environment(), "install", f"git+file://{top}/source")
    assert_works(top / "venv")


def manylinux():
    """scripts/wheel fails unless auditwheel accepts the wheel."""
    need("micromamba")
    snapshot(top / "source")
    run(PROJECT / "scripts/wheel", f"git+file://{top}/source")
    shutil.rmtree(top / "source")
    shutil.rmtree(top / "cache/hetcheck-toolchain")
    (file,) = (top / "dist").glob("hetcheck-*-py3-none-manylinux_2_28_x86_64.whl")
    run(environment(), "install", "--no-index", file)
    assert_works(top / "venv")
    assert_self_contained(top / "venv")
    assert "CANNOT intercept" not in run(top / "venv/bin/hetcheck", "doctor")


with tempfile.TemporaryDirectory() as folder:
    top = Path(folder).resolve()
    enter(top)
    globals()[route]()
