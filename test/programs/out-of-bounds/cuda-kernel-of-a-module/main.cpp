// The kernel is named only in a string, and its source is in the project.
#include <cuda.h>

#ifdef FIXED
constexpr int Length = 1024;
#else
constexpr int Length = 1000;
#endif

int main() {
  CUmodule module;
  CUfunction scale;
  cuModuleLoad(&module, "scale.ptx");
  cuModuleGetFunction(&scale, module, "scale");
  CUdeviceptr values;
  cuMemAlloc(&values, Length * sizeof(float));
  float factor = 2;
  void *arguments[] = {&values, &factor};
  cuLaunchKernel(scale, (Length + 255) / 256, 1, 1, 256, 1, 1, 0, nullptr, arguments, nullptr);
  cuCtxSynchronize();
}
