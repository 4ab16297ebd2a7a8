"""What OpenStream's findings say, and that nothing which was not followed passes for clean."""

from project import Project

HEAD = """#include <stdio.h>
#include <stdlib.h>
int cells[4];
int main(void) {
  int s __attribute__((stream)), token, three[3];
"""
FOUR_PRODUCERS = """#pragma omp task
  for (int i = 0; i < 4; i++) {
#pragma omp task output(s << token)
    cells[i] = token = i;
  }
"""
WAIT_AND_READ = """#pragma omp taskwait
  for (int i = 0; i < 4; i++) printf("%d", cells[i]);
"""


def consumer(size):
    return f"int all[{size}];\n#pragma omp task input(s >> all[{size}])\n;\n"


class OpenStream(Project):
    def analyse(self, body, before=""):
        self.write({"a.c": before + HEAD + body + "}\n"})
        return self.report()

    def assert_gap(self, report, text):
        self.assertEqual(report["findings"], [])
        self.assertIn(text, " ".join(gap["message"] for gap in report["gaps"]))

    def test_compares_tokens_with_the_window(self):
        report = self.analyse(FOUR_PRODUCERS + consumer(3) + WAIT_AND_READ)
        (finding,) = report["findings"]
        self.assertIn("takes 3 tokens of the 4 produced on 's'",
                      " ".join(note["message"] for note in finding["notes"]))

    def test_a_full_window_leaves_no_gap(self):
        report = self.analyse(FOUR_PRODUCERS + consumer(4) + WAIT_AND_READ)
        self.assertEqual((report["findings"], report["gaps"]), ([], []))

    def test_a_window_that_never_fills(self):
        report = self.analyse(FOUR_PRODUCERS + consumer(5) + WAIT_AND_READ)
        self.assert_gap(report, "a wait that never ends")

    def test_a_task_that_depends_on_data(self):
        report = self.analyse("if (rand() % 2) {\n#pragma omp task\ncells[0] = 1;\n}\n"
                              + WAIT_AND_READ)
        self.assert_gap(report, "a condition which is not known")

    def test_a_task_that_is_not_created(self):
        report = self.analyse("if (cells[0]) {\n#pragma omp task\ncells[0] = 1;\n}\n")
        self.assert_gap(report, "does not create the task at a.c:7")

    def test_a_stream_given_to_another_file(self):
        report = self.analyse(FOUR_PRODUCERS + "drain(s);\n" + WAIT_AND_READ,
                              "void drain(void *);\n")
        self.assert_gap(report, "code that was not understood at a.c:12")

    def test_another_file_may_wait(self):
        report = self.analyse("#pragma omp task\ncells[0] = 1;\nsettle();\nreturn cells[0];\n",
                              "void settle(void);\n")
        self.assertEqual(report["findings"], [])
        self.assertEqual(len(self.report("--possible")["findings"]), 1)

    def test_malformed_pragmas_are_errors(self):
        for pragma, reason in {"task input(s >> three[3)": "unexpected ')'",
                               "task input(s[0])": "a stream and its window",
                               "task depend(in: token)": "'depend' is not a clause",
                               "task inout_reuse(s >> token)": "stream >> window >> stream",
                               "task input(missing >> token)": "undeclared identifier",
                               "tick s": "expected '(stream)'"}.items():
            with self.subTest(pragma):
                report = self.analyse(f"{FOUR_PRODUCERS}#pragma omp {pragma}\n;\n{WAIT_AND_READ}")
                self.assertEqual(report["findings"], [])
                self.assertEqual(report["files"][0]["status"], "partial")
                self.assertIn(reason, report["files"][0]["reason"])
