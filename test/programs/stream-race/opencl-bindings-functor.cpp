// The C++ bindings on an out-of-order queue: the read must name the kernel's event.
#define CL_HPP_TARGET_OPENCL_VERSION 200
#include <CL/opencl.hpp>

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>()[0];
  cl::CommandQueue queue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const std::string text =
      "kernel void add(global int *v, int shift) { v[get_global_id(0) >> shift] += 1; }"; // kernel: proved
  cl::Program::Sources sources;
  sources.push_back({text.c_str(), text.length()});
  cl::Program program(context, sources);
  if (program.build(device) != CL_SUCCESS) return 2;
  cl::KernelFunctor<cl::Buffer, int> add(program, "add");

  std::vector<int> values(256, 1);
  const std::size_t size = values.size() * sizeof(int);
  cl::Buffer buffer(context, CL_MEM_COPY_HOST_PTR, size, values.data());
  const cl::Event added = add(cl::EnqueueArgs(queue, cl::NDRange(values.size())), buffer, 0);
  std::vector<cl::Event> after;
#ifdef FIXED
  after.push_back(added);
#endif
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, size, values.data(), &after); // expect: stream-race
  return values[0] != 2;
}
