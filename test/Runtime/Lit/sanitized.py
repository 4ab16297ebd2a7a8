"""The test format for a build with a sanitizer."""

import pathlib
import re
import tempfile

import lit.formats
import lit.Test


class SanitizedTest(lit.formats.ShTest):
    """Fails on a report from any process, which `not`, a pipe or a parent could otherwise hide.

    A line of a test such as `ASAN_OPTIONS: detect_leaks=0` sets options for all its commands.
    """

    def execute(self, test, lit_config):
        text = pathlib.Path(test.getSourcePath()).read_text()
        with tempfile.TemporaryDirectory() as folder:
            for name in "ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS":
                options = [f"log_path='{folder}/report'", *re.findall(f"(?m)^{name}: (.*)", text)]
                if name == "ASAN_OPTIONS":
                    # Tests preload libraries in front of the runtime.
                    options.append("verify_asan_link_order=0")
                test.config.environment[name] = ":".join(options)
            result = super().execute(test, lit_config)
            reports = [path.read_text(errors="replace") for path in pathlib.Path(folder).iterdir()]
        if reports:
            return lit.Test.Result(lit.Test.FAIL, "\n".join([result.output, *reports]))
        return result
