"""Runs real programs under the shim. CMake's lit.site.cfg.py says which SDKs were found."""

import glob
import os
import shutil
import subprocess
import sys

import lit.formats

config = globals()["config"]
paths = config.paths
programs = f"{paths['here']}/bin"
dpcpp = os.path.dirname(os.path.dirname(paths["icpx"]))

config.name = "Shim"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = f"{paths['here']}/Lit"
config.environment["PATH"] = os.pathsep.join(
    [programs, f"{paths['build']}/bin", paths["llvm"], os.environ["PATH"]]
)
config.environment["POCL_CACHE_DIR"] = f"{paths['here']}/pocl"
for icd in glob.glob("/etc/OpenCL/vendors/pocl*.icd"):
    config.environment["OCL_ICD_VENDORS"] = icd

config.available_features.update(filter(None, config.built_features))
for sdk, program, feature in [("nvcc", "cuda-wrapped", "nvidia-gpu"), ("hip", "hip", "amd-gpu")]:
    if sdk in config.available_features:
        probe = subprocess.run([f"{programs}/{program}", "probe"], capture_output=True, check=False)
        if probe.returncode == 0:
            config.available_features.add(feature)

shim = f"{paths['build']}/lib/libhetcheck_rt.so"
hetcheck = shutil.which("hetcheck", path=config.environment["PATH"])
runtime = paths["sanitizer_runtime"]
link_runtime = ""
on_dpcpp = f"env 'OCL_ICD_VENDORS={dpcpp}/etc/OpenCL/vendors'"
if runtime:
    sys.path.insert(0, config.test_source_root)
    from sanitized import SanitizedTest

    config.test_format = SanitizedTest()
    link_runtime = f"-Xlinker '{runtime}' -Xlinker '-rpath={os.path.dirname(runtime)}'"
    # A sanitizer's dlopen does not search the run path of the library that called it.
    on_dpcpp += f" 'LD_LIBRARY_PATH={dpcpp}/lib'"

cuda = paths["cuda_libraries"]
runtimes = f"{paths['source']}/test/Runtime/Runtimes"
config.substitutions += [
    ("%{status}", f"'{sys.executable}' '{config.test_source_root}/status.py'"),
    ("%{python}", f"'{sys.executable}'"),
    ("%{hetcheck}", f"'{hetcheck}'"),
    ("%{shim}", f"'{shim}'"),
    ("%{preload}", f"env 'LD_PRELOAD={shim}:{runtime}'"),
    ("%{link-sanitizer}", link_runtime),
    ("%{lib}", f"'{paths['build']}/lib'"),
    ("%{source}", f"'{paths['source']}'"),
    ("%{here}", f"'{paths['here']}'"),
    ("%{cxx}", f"'{paths['cxx']}'"),
    ("%{opencl}", f"-idirafter '{paths['opencl_include']}' '{paths['opencl_library']}'"),
    ("%{nvcc}", f"'{paths['nvcc']}' -g -Xlinker '-rpath,{cuda}'"),
    ("%{cuda}", f"'{cuda}'"),
    ("%{hip-major}", config.hip_major),
    ("%{build-runtime}", f"sh '{runtimes}/build.sh'"),
    ("%{build-host}", f"cc '{runtimes}/Host.c' -ldl -Wl,--no-as-needed"),
    ("%{reaches}", f"sh '{runtimes}/reaches.sh'"),
    ("%{dpcpp}", f"'{dpcpp}'"),
    ("%{unified-runtime}", f"-I'{paths['ur_include']}'"),
    ("%{on-dpcpp}", on_dpcpp),
]
