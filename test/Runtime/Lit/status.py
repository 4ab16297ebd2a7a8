"""Runs a command with its errors in its output, then says how it ended."""

import resource
import signal
import subprocess
import sys

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
code = subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT, check=False, timeout=300).returncode
print(f"status {code}" if code >= 0 else f"killed by {signal.Signals(-code).name}")
