// Each wide launch is under a test of a variable that only library code changes.
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cuda_runtime.h>
#include <getopt.h>
#include <unistd.h>

#ifdef FIXED
constexpr int Wide = 1;
#else
constexpr int Wide = 4;
#endif

__global__ void onFlag(int *cells) { cells[threadIdx.x] = blockIdx.x; }   // expect: overlapping-write
__global__ void onSignal(int *cells) { cells[threadIdx.x] = blockIdx.x; } // expect: overlapping-write
__global__ void onAnswer(int *cells) { cells[threadIdx.x] = blockIdx.x; } // expect: overlapping-write
__global__ void onTail(int *cells) { cells[threadIdx.x] = blockIdx.x; }   // expect: overlapping-write

static volatile sig_atomic_t isInterrupted = 0;
static void interrupt(int) { isInterrupted = 1; }

static void ask(const char *format, ...) {
  va_list places;
  va_start(places, format);
  vscanf(format, places);
  va_end(places);
}

int main(int argc, char **argv) {
  int *cells, isWide = 0, answer = 0;
  cudaMalloc(&cells, 32 * sizeof(int));
  onFlag<<<1, 32>>>(cells);
  onSignal<<<1, 32>>>(cells);
  onAnswer<<<1, 32>>>(cells);
  onTail<<<1, 32>>>(cells);

  const option names[] = {{"wide", no_argument, &isWide, 1}, {}};
  while (getopt_long(argc, argv, "", names, nullptr) != -1) {}
  if (isWide) onFlag<<<Wide, 32>>>(cells);

  signal(SIGINT, interrupt);
  pause();
  if (isInterrupted) onSignal<<<Wide, 32>>>(cells);

  ask("%d", &answer);
  if (answer) onAnswer<<<Wide, 32>>>(cells);

  char chunk[64];
  for (size_t got; (got = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
    if (got < sizeof chunk) onTail<<<Wide, 32>>>(cells);
  cudaFree(cells);
}
