#include <CL/cl.h>
static const char *source =
    "kernel void flip(global int *data) {\n"
    "  local int tile[64];\n"
    "  tile[get_local_id(0)] = data[get_global_id(0)];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n" //+
    "  data[get_global_id(0)] = tile[63 - get_local_id(0)];\n"
    "}\n";
void run(cl_context context, cl_command_queue queue, cl_mem data) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "flip", NULL);
  clSetKernelArg(kernel, 0, sizeof data, &data);
  const size_t global = 256, local = 64;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
}
