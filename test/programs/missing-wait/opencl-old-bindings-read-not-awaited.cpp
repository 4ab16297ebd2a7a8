// The bindings of OpenCL 1.2 take sources as pairs. Repaired: the read blocks.
#define __CL_ENABLE_EXCEPTIONS
#include <CL/cl.hpp>
#include <cstring>

static const char *text = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }";

int main() {
  int values[64];
  try {
    cl::Context context(CL_DEVICE_TYPE_GPU);
    cl::CommandQueue queue(context);
    cl::Program program(context, cl::Program::Sources(1, std::make_pair(text, strlen(text))));
    program.build();
    cl::Kernel kernel(program, "fill");
    cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, sizeof values);
    kernel.setArg(0, buffer);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64));
#ifdef FIXED
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof values, values);
#else
    queue.enqueueReadBuffer(buffer, CL_FALSE, 0, sizeof values, values);
#endif
    return values[0]; // expect: missing-wait
  } catch (const cl::Error &error) {
    return error.err();
  }
}
