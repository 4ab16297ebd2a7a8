// What the shim adds to a loop of small rect copies: hetcheck_shim_overhead [TRIOS]
//
// Three worker processes take turns at short bursts: a plain one, one under the shim as
// `hetcheck run` loads it, and a second plain one, whose ratio shows the noise. A process keeps its
// luck in memory layout and thread placement for life, so several trios are started in turn.
//
// All run on one core and report the CPU time of all their threads. Across cores, the time of a
// copy depends mostly on whether PoCL's threads happen to be asleep, and on the machine's other
// work.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <vector>

#include <fcntl.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int copiesInBurst = 200;
constexpr int burstsInTrio = 48;

[[noreturn]] void fail(const char *what) {
  std::fprintf(stderr, "error: %s\n", what);
  std::exit(2);
}

double cpuNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

void stayOnThisCore() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) != 0) fail("cannot keep to one core");
}

/// For each byte on standard input, times one burst and writes the nanoseconds of one copy. The
/// byte says whether the copies block.
int work() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
    fail("no OpenCL device");
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  constexpr size_t pitch = 64 * sizeof(int);
  std::vector<char> host(64 * pitch);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host.size(), host.data(), nullptr);

  for (bool blocks = false; read(STDIN_FILENO, &blocks, 1) == 1;) {
    const double start = cpuNanoseconds();
    for (size_t copy = 0; copy < copiesInBurst; ++copy) {
      const size_t origin[3] = {copy % 32 * sizeof(int), copy % 48, 0};
      const size_t region[3] = {8 * sizeof(int), 8, 1};
      if (clEnqueueReadBufferRect(queue, buffer, blocks, origin, origin, region, pitch, 0, pitch, 0,
                                  host.data(), 0, nullptr, nullptr) != CL_SUCCESS)
        fail("a copy failed");
    }
    clFinish(queue);
    const double each = (cpuNanoseconds() - start) / copiesInBurst;
    if (write(STDOUT_FILENO, &each, sizeof each) < 0) return 2;
  }
  return 0;
}

class Worker {
public:
  explicit Worker(bool isShimmed) {
    int requests[2];
    int answers[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(answers, O_CLOEXEC) != 0) fail("no pipe");
    process_ = fork();
    if (process_ == 0) {
      dup2(requests[0], STDIN_FILENO);
      dup2(answers[1], STDOUT_FILENO);
      if (isShimmed) {
        setenv("LD_PRELOAD", SHIM, 1);
        setenv("OPENCL_LAYERS", SHIM, 1);
        setenv("HETCHECK_OPTIONS", "quiet:require_copies", 1);
      }
      execl("/proc/self/exe", "worker", "--work", nullptr);
      _exit(2);
    }
    close(requests[0]);
    close(answers[1]);
    requests_ = requests[1];
    answers_ = answers[0];
  }

  double timeBurst(bool blocks) const {
    double each = 0;
    if (write(requests_, &blocks, 1) != 1 || read(answers_, &each, sizeof each) != sizeof each)
      fail("a worker ended");
    return each;
  }

  void finish() const {
    close(requests_);
    close(answers_);
    int status = 0;
    if (waitpid(process_, &status, 0) < 0 || status != 0) fail("a worker failed");
  }

private:
  pid_t process_;
  int requests_;
  int answers_;
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

struct Samples {
  std::vector<double> plain;
  std::vector<double> shimRatio;
  std::vector<double> controlRatio;
};

} // namespace

int main(int argc, char **argv) {
  if (argc > 1 && std::string_view(argv[1]) == "--work") return work();
  const long trios = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 20;
  if (trios < 1) fail("usage: hetcheck_shim_overhead [TRIOS]");

  stayOnThisCore();
  std::array<Samples, 2> byBlocking;
  std::array order{0, 1, 2};
  for (long trio = 0; trio < trios; ++trio) {
    const std::array workers{Worker(false), Worker(true), Worker(false)};
    for (const Worker &worker : workers) worker.timeBurst(false);
    for (const bool blocks : {false, true})
      for (int burst = 0; burst < burstsInTrio; ++burst) {
        std::array<double, 3> times{};
        for (const int index : order) times[index] = workers[index].timeBurst(blocks);
        std::ranges::next_permutation(order);
        byBlocking[blocks].plain.push_back(times[0]);
        byBlocking[blocks].shimRatio.push_back(times[1] / times[0]);
        byBlocking[blocks].controlRatio.push_back(times[2] / times[0]);
      }
    for (const Worker &worker : workers) worker.finish();
  }
  std::printf("reads of 8 x 8 ints   plain ns/copy   shim / plain   plain / plain\n");
  for (const bool blocks : {true, false}) {
    const Samples &samples = byBlocking[blocks];
    std::printf("%-21s %13.0f %14.3f %15.3f\n", blocks ? "blocking" : "queued",
                median(samples.plain), median(samples.shimRatio), median(samples.controlRatio));
  }
}
