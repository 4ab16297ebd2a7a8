"""Templates that nothing instantiates, and functors that nothing submits."""

from project import Project

FLIP = """template <class T, int N> __global__ void flip(T *out) {
  __shared__ T tile[N];
  tile[threadIdx.x] = out[blockIdx.x * N + threadIdx.x];
  %s;
  out[blockIdx.x * N + threadIdx.x] = tile[N - 1 - threadIdx.x];
}
"""
START = "template <class T, int N> void start(T *out) { %s flip<T, N><<<4, N>>>(out); }\n"
BARRIER = "__syncthreads()"


class Instances(Project):
    def kernel(self, path):
        [kernel] = self.report(path)["kernels"]
        return kernel

    def test_a_launcher_gives_the_sizes(self):
        self.write({"good.cu": FLIP % BARRIER + START % "", "bad.cu": FLIP % "" + START % ""})
        self.assertEqual(self.findings(), [("bad.cu", 5)])
        kernel = self.kernel("good.cu")
        self.assertEqual((kernel["status"], kernel["standInArguments"]), ("inconclusive", True))
        self.assertCountEqual(kernel["provedIf"], ["'T' is float", "'N' is 32"])
        self.assertEqual(self.rows("instance", "good.cu"), ["flip<float, 32>", "start<float, 32>"])

    def test_arguments_that_the_template_refuses_are_passed_over(self):
        self.write({"a.cu": FLIP % BARRIER + START % "static_assert(N >= 128);"})
        self.assertEqual(self.statuses(), {"a.cu": "checked"})
        self.assertIn("'N' is 256", self.kernel("a.cu")["provedIf"])

    def test_a_refusal_in_a_helper_holds_for_each_kernel_that_calls_it(self):
        helper = "template <int N> __device__ void fits() { static_assert(N == 4); }\n"
        kernel = "template <int N> __global__ void %s(int *out) { fits<N>(); out[0] += 0; }\n"
        self.write({"a.cu": helper + kernel % "first" + kernel % "second"})
        self.assertCountEqual(self.rows("instance", "a.cu"), ["first<4>", "second<4>"])

    def test_an_error_in_one_instance_spares_the_others(self):
        source = """struct Halve { __device__ void operator()(float &value) { value /= 2; } };
            struct Tuned {};
            template <class Step> __device__ float applied(Step step, float value) {
              step(value);
              return value;
            }
            __global__ void tune(float *data) { data[threadIdx.x] = applied(Tuned(), 1); }
            __global__ void rotate(float *data) {
              __shared__ float ring[128];
              ring[threadIdx.x] = data[threadIdx.x];
              const float own = applied(Halve(), 1);
              %s;
              data[threadIdx.x] = own + ring[(threadIdx.x + 1) %% 128];
            }
            void run(float *data) { rotate<<<1, 128>>>(data); }"""
        self.write({"good.cu": source % BARRIER, "bad.cu": source % ""})
        self.assertEqual([(each["path"], each["line"]) for each in self.report()["findings"]],
                         [("bad.cu", 13)])
        self.assertEqual([kernel["status"] for kernel in self.report("good.cu")["kernels"]],
                         ["inconclusive", "proved"])

    def test_types_are_chosen_for_which_the_methods_are_defined(self):
        self.write({"a.cu": """template <class T> struct Pack { __device__ void load(const T *); };
            template <> struct Pack<float> { __device__ void load(const float *) {} };
            template <class T, class Index> __global__ void gather(const T *in, const Index *at) {
              Pack<T>().load(in + *at); }"""})
        self.assertEqual(self.rows("instance", "a.cu"), ["gather<float, int>"])

    def test_a_fault_that_other_arguments_remove_is_only_possible(self):
        self.write({"a.cu": """template <int Share> __global__ void fill(int *out) {
              out[threadIdx.x / Share] = threadIdx.x; }
            template <int Share> void start(int *out) { fill<Share><<<1, 64>>>(out); }"""})
        [finding] = self.report("--possible")["findings"]
        self.assertEqual(finding["confidence"], "possible")
        self.assertIn("if 'Share' is 32", finding["message"])

    def test_a_real_instance_in_another_file_outranks_stand_ins(self):
        self.write({"flip.cuh": FLIP % BARRIER, "other.cu": '#include "flip.cuh"\n',
                    "user.cu": '#include "flip.cuh"\nvoid f(int *p) { flip<int, 64><<<4, 64>>>(p); }'})
        self.assertEqual(self.kernel(".")["status"], "proved")

    def test_an_instance_may_be_the_first_to_copy_an_array(self):
        self.write({"a.cu": """template <class T> struct Row { T cells[8]; };
            template <class T> __global__ void copy(Row<T> *to, const Row<T> *from) {
              to[0] = from[threadIdx.x]; }"""})
        self.assertEqual(self.findings(), [("a.cu", 3)])

    def test_a_functor_with_no_submit(self):
        source = """#include <sycl/sycl.hpp>
            template <class T> struct Flip {
              void operator()(sycl::nd_item<1> item) const {
                const size_t id = item.get_local_id(0);
                tile[id] = out[item.get_global_id(0)];
                %s;
                out[item.get_global_id(0)] = tile[id ^ 1];
              }
              sycl::local_accessor<T> tile;
              T *out;
            };"""
        self.write({"good.cpp": source % "sycl::group_barrier(item.get_group())",
                    "bad.cpp": source % ""})
        self.assertEqual(self.findings(), [("bad.cpp", 7)])
        self.assertEqual(self.kernel("good.cpp")["provedIf"], ["'T' is float"])
