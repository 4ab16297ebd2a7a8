"""Macros, folders and languages that build files name."""

from project import BY_MACRO, CORRECT, FAULTY, Project

FAULT = [("a.cu", 2)]
LIBRARY = "add_library(a a.cu)\n"


class BuildProject(Project):
    def assert_macros(self, name, cases):
        """Each case is a build file, the value that is taken, and the values that are offered."""
        self.write({"a.cu": BY_MACRO})
        for text, taken, offered in cases:
            with self.subTest(text):
                self.write({name: text})
                for kind, value in [("macro", taken), ("macro if needed", offered)]:
                    expected = [f"SHARE={value}, from {name}"] if value else []
                    self.assertEqual(self.rows(kind), expected)


class CMake(BuildProject):
    def test_macros(self):
        define = "target_compile_definitions(a PRIVATE %s)\n"
        self.assert_macros("CMakeLists.txt", [
            ("add_definitions(-DSHARE=2 -DUNUSED -DNDEBUG)", "2", None),
            (LIBRARY + define % "SHARE", "1", None),
            ('set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -DSHARE=2")\n' + LIBRARY, "2", None),
            ('set(CMAKE_CXX_FLAGS "-DSHARE=2")\n' + LIBRARY, None, None),
            (LIBRARY + define % "$<$<COMPILE_LANGUAGE:CUDA>:SHARE=2>", "2", None),
            (LIBRARY + define % "$<$<CONFIG:Debug>:SHARE=2>", None, "2"),
            (LIBRARY + define % "$<$<BOOL:${X}>:SHARE=2>", None, "2"),
            (LIBRARY + define % "SHARE=$<BOOL:${X}>", None, "1 or 0"),
            (LIBRARY + define % "SHARE=1$<BOOL:${X}>", None, "(computed)"),
            (LIBRARY + define % "SHARE=${CORES}", None, "(computed)"),
            (LIBRARY + "if(X)\n" + define % "SHARE=1" + "else()\n" + define % "SHARE=2" + "endif()",
             None, "1 or 2"),
            ("if(X)\n" + LIBRARY + define % "SHARE=2" + "endif()", "2", None),
            (LIBRARY + "if(X)\nreturn()\nendif()\n" + define % "SHARE=2", None, "2"),
            ("if(X)\nlist(APPEND D SHARE=2)\nendif()\n" + LIBRARY + define % "${D}", None, "2"),
            (LIBRARY + "add_library(b b.cu)\ntarget_compile_definitions(b PUBLIC SHARE=2)",
             None, None),
            (LIBRARY + "add_library(b INTERFACE)\ntarget_compile_definitions(b INTERFACE SHARE=2)\n"
             + "target_link_libraries(a b)", "2", None),
            ("file(GLOB_RECURSE S *.cu)\nadd_library(a ${S})\n" + define % "SHARE=2", "2", None),
            ("function(make n)\nadd_library(a${n} ${ARGN})\n"
             + "target_compile_definitions(a${n} PRIVATE SHARE=${n})\nendfunction()\n"
             + "foreach(n 1 2)\nmake(${n} a.cu)\nendforeach()", None, "1 or 2"),
            ("# add_definitions(-DSHARE=2)\n#[[\nadd_definitions(-DSHARE=2)\n]]", None, None),
        ])

    def test_a_macro_decides_the_result_and_the_user_overrules_it(self):
        self.write({"a.cu": BY_MACRO, "CMakeLists.txt": "add_definitions(-DSHARE=2)\n" + LIBRARY})
        self.assertEqual(self.findings(), FAULT)
        self.assertEqual(self.findings("--", "-DSHARE=1"), [])
        self.commit()
        self.write({"CMakeLists.txt": "add_definitions(-DSHARE=1)\n" + LIBRARY})
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.statuses("--changed-since=HEAD"), {"a.cu": "checked"})
        self.write({"compile_commands.json": '[{"file": "a.cu", "command": "nvcc"}]'})
        self.assertEqual(self.rows("macro"), [])

    def test_assertions_stay_on(self):
        self.write({"a.cu": "#ifdef NDEBUG\n#error\n#endif\n" + CORRECT,
                    "CMakeLists.txt": "add_definitions(-DNDEBUG)"})
        self.assertEqual(self.statuses(), {"a.cu": "checked"})

    def test_a_macro_breaks_no_library_header(self):
        source = "#include <vector>\n#define SHARE size\n" + BY_MACRO
        self.write({"a.cu": source, "CMakeLists.txt": "add_definitions(-Dsize=2)"})
        self.assertEqual(self.findings("--no-cache"), [("a.cu", 4)])

    def test_a_macro_that_asks_for_a_missing_header_is_only_offered(self):
        self.write({"a.cu": "#ifdef WITH_PLOTS\n#include <plots.h>\n#endif\n" + FAULTY,
                    "CMakeLists.txt": "add_definitions(-DWITH_PLOTS)"})
        self.assertEqual(self.findings(), [("a.cu", 5)])

    def test_a_named_folder_wins_over_a_nearer_one(self):
        self.write({"src/a.cu": "#include <share.h>\n" + BY_MACRO,
                    "src/include/share.h": "#define SHARE 1", "far/off/share.h": "#define SHARE 2",
                    "CMakeLists.txt": "include(flags.cmake)\nadd_subdirectory(src)",
                    "flags.cmake": "include_directories(${CMAKE_CURRENT_LIST_DIR}/far/off)",
                    "src/CMakeLists.txt": LIBRARY})
        self.assertEqual(self.findings("src/a.cu"), [("src/a.cu", 3)])
        self.assertEqual(self.rows("include folder", "src/a.cu"), ["far/off, from flags.cmake"])

    def test_the_language_and_the_standard(self):
        self.write({"a.cpp": "#ifdef __HIP__\ntemplate <auto n> void f(auto x);\n" + FAULTY + "#endif",
                    "CMakeLists.txt": "set(CMAKE_CXX_STANDARD 20)\nadd_library(a a.cpp)\n"
                    "set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)"})
        self.assertEqual(self.findings(), [("a.cpp", 4)])
        self.assertEqual(self.rows("built as", "a.cpp"), ["HIP, from CMakeLists.txt"])
        self.assertEqual(self.rows("language", "a.cpp", "--", "-xcuda"), ["CUDA"])

    def test_the_text_has_the_last_word_on_the_language(self):
        self.write({"a.cu": CORRECT + "void end() { cudaDeviceSynchronize(); }", "CMakeLists.txt":
                    LIBRARY + "set_source_files_properties(a.cu PROPERTIES LANGUAGE HIP)"})
        self.assertEqual(self.rows("language"), ["CUDA"])


class OtherTools(BuildProject):
    def test_make(self):
        rule = "a: a.cu\n\tnvcc $(FLAGS) -o $@ $<\n"
        self.assert_macros("Makefile", [
            ("FLAGS = $(MORE) \\\r\n -O2\r\nMORE = -DSHARE=$(N)\r\nN ?= 2\r\n" + rule, "2", None),
            ("%.o: %.cu\n\tnvcc -c -DSHARE=2 $<", "2", None),
            ("ifdef WIDE\nFLAGS += -DSHARE=2\nendif\n" + rule, None, "2"),
            ("ifdef WIDE\nN = 2\nelse\nN = 1\nendif\nFLAGS = -DSHARE=$(N)\n" + rule,
             None, "(computed)"),
            ("FLAGS = -DSHARE=$(shell touch ran)\n" + rule, None, "(computed)"),
            ("debug: FLAGS += -DSHARE=2\n" + rule, None, "2"),
            (rule + "wide: a.cu\n\tnvcc -DSHARE=2 a.cu\n", None, "2"),
            ("# FLAGS = -DSHARE=2\n" + rule, None, None),
        ])
        self.assertFalse((self.root / "ran").exists())

    def test_meson(self):
        self.assert_macros("meson.build", [
            ("add_project_arguments('-DSHARE=2', language: ['cpp', 'cuda'])", "2", None),
            ("args = ['-DSHARE=2']\nexecutable('a', files('a.cu'), cuda_args: args)", "2", None),
            ("args = []\nif wide\n args += '-DSHARE=2'\nendif\nlibrary('a', 'a.cu', cuda_args: args)",
             None, "2"),
            ("library('a', 'a.cu', cuda_args: '-DSHARE=@0@'.format(n))", None, "(computed)"),
        ])

    def test_setup_script(self):
        extension = "setup(ext_modules=[CUDAExtension('a', ['a.cu'],\n  %s)])"
        self.assert_macros("setup.py", [
            (extension % "define_macros=[('SHARE', '2')]", "2", None),
            (extension % "extra_compile_args={'cxx': ['-DSHARE=1'], 'nvcc': ['-DSHARE=2']}",
             "2", None),
            ("flags = []\nif wide:\n  flags.append('-DSHARE=2')\n"
             + extension % "extra_compile_args=flags", None, "2"),
            (extension % "extra_compile_args=[f'-DSHARE={n}']", None, "(computed)"),
            (extension % "extra_compile_args=['-DSHARE=' + str(n)]", None, "(computed)"),
        ])


class OddFiles(BuildProject):
    def assert_survives(self, name, texts):
        self.write({"a.cu": CORRECT})
        for text in texts:
            with self.subTest(text[:60]):
                self.write({name: text})
                self.assertEqual(self.rows("language"), ["CUDA"])

    def test_cmake(self):
        calls = "".join(f"function(f{n})\nf{n + 1}()\nf{n + 1}()\nendfunction()\n" for n in range(60))
        self.assert_survives("CMakeLists.txt", [
            "include(CMakeLists.txt)\nadd_subdirectory(.)\nadd_subdirectory(..)\ninclude(/dev/zero)",
            "macro(f)\nf()\nendmacro()\nf()", calls + "f0()", "while(1)\nendwhile()",
            "set(A x)\n" + 'set(A "${A};${A}")\n' * 99 + "foreach(a ${A})\nforeach(b ${A})\n",
            "if(X)\n" * 50000, "if(" + "(NOT " * 50000 + ")", "set(A " + "${" * 50000 + ")",
            "add_definitions(" + "$<" * 50000 + ")", 'set(A "', "set(A [=[", "set(A \\",
            "endif()\nelse()\nendforeach()\nfunction()\nendfunction()\nforeach()\nset()\nif()",
            "if(X)\nlist(APPEND A word)\nendif()\n" * 50000,
            "if(X)\nreturn()\nendif()\n" * 20000, "x" * (5 << 20), b"\0\1\2\xff",
        ])

    def test_make(self):
        doubling = "".join(f"A{n} = $(A{n + 1}) $(A{n + 1})\n" for n in range(60))
        self.assert_survives("Makefile", [
            "include Makefile /dev/zero", "A = $(A) $(A)\na:\n\t$(A)", doubling + "a:\n\t$(A0)",
            "A := " + "$(" * 50000, "ifdef A\nB += x\n" * 20000, "else\nendif\n\t$\n:\n=\n\\",
        ])

    def test_scripts(self):
        for name in ["setup.py", "meson.build"]:
            self.assert_survives(name, [
                "a = " + "[" * 50000, "a = '", 'a = """', "a = ['x']\n" + "a += a\n" * 99,
                "subdir('.')\nelse\nendif\n) ] , : = .\nif", "a = " + "1 if " * 50000,
            ])


class UnifiedMemory(Project):
    SOURCE = """#include <stdio.h>
int main(void) {
  double values[64] = {1};
#pragma acc parallel loop copyin(values)
  for (int i = 0; i < 64; ++i) values[i] *= 2;
  printf("%f", values[0]);
}
"""

    def test_a_build_for_it_needs_no_copy_back(self):
        rule = "a: a.c\n\tnvc -acc $(FLAGS) -o $@ $<\n"
        for flags, findings in [
            ("FLAGS = -gpu=cc80,managed\n", []),
            ("FLAGS = -fopenmp-force-usm\n", []),
            ("FLAGS = -gpu=cc80\n", [("a.c", 6)]),
            ("ifdef MANAGED\nFLAGS = -gpu=managed\nendif\n", [("a.c", 6)]),
        ]:
            with self.subTest(flags):
                self.write({"a.c": self.SOURCE, "Makefile": flags + rule})
                self.assertEqual(self.findings(), findings)


class Switches(BuildProject):
    CHOICE = "%s\nFLAGS += -DSHARE=%d\nelse\nFLAGS += -DSHARE=%d\nendif\na: a.cu\n\tnvcc $(FLAGS) -o a a.cu\n"

    def test_the_value_of_a_bare_make_comes_first(self):
        self.assert_macros("Makefile", [
            (self.CHOICE % ("ifeq ($(WIDE), yes)", 1, 2), None, "2 or 1"),
            (self.CHOICE % ("ifdef WIDE", 1, 2), None, "2 or 1"),
            (self.CHOICE % ("ifneq ($(WIDE),yes)", 1, 2), None, "1 or 2"),
            (self.CHOICE % ("WIDE = $(shell probe)\nifeq ($(WIDE), yes)", 1, 2), None, "1 or 2"),
        ])

    def test_one_setting_of_a_switch_is_no_excuse_for_the_other(self):
        self.write({"a.cu": BY_MACRO.replace("SHARE", "(SHARE == 0 || SHARE == 2 ? 2 : 1)")})
        for values, findings in [((1, 0), FAULT), ((1, 2), [])]:
            with self.subTest(values):
                self.write({"Makefile": self.CHOICE % ("ifdef WIDE", *values)})
                self.assertEqual(self.findings(), findings)
