// Every work-group flushes its count to one global counter at work-group scope.
// Repaired: the local count uses work-group scope and the global counter uses device scope.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
static const char *source =
    "kernel void census(global atomic_uint *total) {\n"
    "  local atomic_uint mine;\n"
    "  if (get_local_id(0) == 0) atomic_init(&mine, 0);\n"
    "  work_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  atomic_fetch_add_explicit(&mine, popcount((uint)get_global_id(0)), memory_order_relaxed, memory_scope_work_group);\n"
    "  work_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  if (get_local_id(0) != 0) return;\n"
    "  uint n = atomic_load_explicit(&mine, memory_order_relaxed, memory_scope_work_group);\n"
#ifdef FIXED
    "  atomic_fetch_add_explicit(total, n, memory_order_relaxed, memory_scope_device);\n"
#else
    "  atomic_fetch_add_explicit(total, n, memory_order_relaxed, memory_scope_work_group);\n" // expect: overlapping-write
#endif
    "}\n";

int main(void) {
  cl_platform_id platform;
  cl_device_id dev;
  cl_uint total = 0;
  size_t global = 1024, local = 64;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &dev, NULL);
  cl_context ctx = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_command_queue q = clCreateCommandQueueWithProperties(ctx, dev, NULL, NULL);
  cl_program prog = clCreateProgramWithSource(ctx, 1, &source, NULL, NULL);
  clBuildProgram(prog, 1, &dev, "-cl-std=CL2.0", NULL, NULL);
  cl_kernel k = clCreateKernel(prog, "census", NULL);
  cl_mem buf = clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, sizeof total, &total, NULL);
  clSetKernelArg(k, 0, sizeof buf, &buf);
  clEnqueueNDRangeKernel(q, k, 1, NULL, &global, &local, 0, NULL, NULL);
  clEnqueueReadBuffer(q, buf, CL_TRUE, 0, sizeof total, &total, 0, NULL, NULL);
  return total != 5120;
}
