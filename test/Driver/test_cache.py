"""The cache may change how long a run takes, and nothing else."""

import resource
import signal
from concurrent.futures import ThreadPoolExecutor

from project import BY_MACRO, CORRECT, FAULTY, Project


class Cache(Project):
    def output(self, *arguments, **options):
        return self.check("--format=json", "--dump-model", "--cache-dir=../cache", *arguments,
                          status=1, **options).stdout

    def entries(self):
        return {path: path.stat().st_ino for path in (self.root.parent / "cache").glob("*-*")}

    def test_output_is_the_same_in_every_state(self):
        self.write({"a.cu": FAULTY, "b.cu": CORRECT, "c.cu": "#include <absent.h>\n" + FAULTY})
        expected = self.output("--no-cache", "-j1")
        self.assertEqual(self.entries(), {})
        with ThreadPoolExecutor() as pool:
            self.assertEqual(set(pool.map(self.output, ["-j1", "-j3"])), {expected})
        stored = self.entries()
        self.assertEqual(len(stored), 5, "three results, one precompiled header and the index of names")
        self.assertEqual(self.output(), expected)
        self.assertEqual(self.entries(), stored, "nothing is computed again")

        for path in stored:
            data = path.read_bytes()
            path.write_bytes(data[:len(data) // 2] + bytes(len(data) - len(data) // 2))
        self.assertEqual(self.output(), expected)

    def test_a_precompiled_header_changes_nothing(self):
        self.write({"a.cu": "#include <vector>\n" + FAULTY})
        self.assertEqual(self.output(), self.output("--no-cache"))

    def test_a_files_own_headers_are_precompiled_only_after_several_edits(self):
        self.write({"a.cu": "#include <vector>\n" + FAULTY,
                    "sdk/dpct/dpct.hpp": "#pragma once\nstruct Device {};"})
        self.run_bare("a.cu", "--", "-isystem", "sdk", status=1)
        builds = []
        for edit in range(5):
            self.write({"a.cu": f"#include <vector>\n#include <dpct/dpct.hpp>\n{FAULTY}int v{edit};"})
            run = self.run_bare("--timings", "--no-repairs", "a.cu", "--", "-isystem", "sdk", status=1)
            builds.append("precompile" in run.stderr)
        self.assertEqual(builds, [False, False, False, True, False])

    def test_a_folder_that_takes_nothing_is_no_error(self):
        def forbid_writing():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        self.write({"a.cu": FAULTY})
        expected = self.output("--no-cache")
        self.assertEqual(self.output("--cache-dir=a.cu/below"), expected)
        self.assertEqual(self.output(preexec_fn=forbid_writing), expected)
        self.assertEqual(self.entries(), {})

    def test_sees_every_change(self):
        self.write({"a.cu": "#define NAME <share.h>\n#include NAME\n" + BY_MACRO, "first/x": "",
                    "second/share.h": "#ifndef SHARE\n#define SHARE 1\n#endif"})
        flags, fault = ["--", "-Ifirst", "-Isecond"], [("a.cu", 4)]
        self.assertEqual(self.findings(*flags), [])
        self.assertEqual(self.findings(*flags, "-DSHARE=2"), fault)
        self.write({"first/share.h": "#define SHARE 2"})
        self.assertEqual(self.findings(*flags), fault, "a header that was absent")
        self.write({"first/share.h": "#define SHARE 1"})
        self.assertEqual(self.findings(*flags), [], "an edit that keeps the size")

    def test_sees_a_change_below_a_precompiled_header(self):
        self.write({"a.cu": "#include <celerity.h>\n" + BY_MACRO})
        for share, expected in [(1, []), (2, [("a.cu", 3)])]:
            self.write({"sdk/celerity.h": f"#pragma once\n#define SHARE {share}"})
            self.assertEqual(self.findings("a.cu", "--", "-isystem", "sdk"), expected)
