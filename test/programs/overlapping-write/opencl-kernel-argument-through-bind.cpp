// The bound setter copied the pitch before it was widened.
// Repaired: the bound setter refers to the pitch and sees it widened.
#define CL_TARGET_OPENCL_VERSION 300
#include <functional>
#include <CL/cl.h>

static const char *source = "__kernel void paint(__global int *p, int pitch) {\n"
                            "  p[get_group_id(0) * pitch + get_local_id(0)] = get_group_id(0);\n" // expect: overlapping-write
                            "}\n";
static void setInt(cl_kernel k, cl_uint index, int v) {
  clSetKernelArg(k, index, sizeof v, &v);
}

int main() {
  cl_platform_id platform;
  cl_device_id dev;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &dev, NULL);
  cl_context c = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_command_queue q = clCreateCommandQueueWithProperties(c, dev, nullptr, nullptr);
  cl_program prog = clCreateProgramWithSource(c, 1, &source, nullptr, nullptr);
  clBuildProgram(prog, 1, &dev, "", nullptr, nullptr);
  cl_kernel k = clCreateKernel(prog, "paint", nullptr);
  cl_mem b = clCreateBuffer(c, CL_MEM_READ_WRITE, 1024, nullptr, nullptr);
  clSetKernelArg(k, 0, sizeof b, &b);
  int pitch = 32;
#ifdef FIXED
  auto setPitch = std::bind(setInt, std::placeholders::_1, 1, std::ref(pitch));
#else
  auto setPitch = std::bind(setInt, std::placeholders::_1, 1, pitch);
#endif
  pitch = 64;
  setPitch(k);
  size_t global = 256, local = 64;
  clEnqueueNDRangeKernel(q, k, 1, nullptr, &global, &local, 0, nullptr, nullptr);
  clFinish(q);
}
