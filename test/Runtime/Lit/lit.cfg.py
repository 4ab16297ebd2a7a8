"""Runs real programs under the shim. CMake's lit.site.cfg.py says which SDKs were found."""

import glob
import os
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
    [f"{paths['build']}/bin", programs, paths["llvm"], os.environ["PATH"]]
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

cuda = paths["cuda_libraries"]
config.substitutions += [
    ("%{status}", f"'{sys.executable}' '{config.test_source_root}/status.py'"),
    ("%{python}", f"'{sys.executable}'"),
    ("%{shim}", f"'{paths['build']}/lib/libhetcheck_rt.so'"),
    ("%{lib}", f"'{paths['build']}/lib'"),
    ("%{source}", f"'{paths['source']}'"),
    ("%{here}", f"'{paths['here']}'"),
    ("%{nvcc}", f"'{paths['nvcc']}' -g -Xlinker '-rpath,{cuda}'"),
    ("%{cuda}", f"'{cuda}'"),
    ("%{dpcpp}", f"'{dpcpp}'"),
    ("%{on-dpcpp}", f"env 'OCL_ICD_VENDORS={dpcpp}/etc/OpenCL/vendors'"),
]
