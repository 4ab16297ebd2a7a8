"""The least that lit needs to run trace.test."""

import os
import tempfile
from typing import Any

import lit.formats  # type: ignore[import-not-found]

config: Any = globals()["config"]
config.name = "hetcheck-shim-sample"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = globals()["lit_config"].params.get("output") or tempfile.mkdtemp()
config.environment.update(os.environ)
