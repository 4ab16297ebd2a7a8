#define CL_TARGET_OPENCL_VERSION 120
#include <CL/opencl.h>

#if defined(WITH_SDK) == defined(__CL_COMMAND)
#error the wrong declarations are in use
#endif
#if !defined(CL_VERSION_1_2) || defined(CL_VERSION_2_0)
#error the target version is not honoured
#endif

_Static_assert(sizeof(cl_float3) == 16 && _Alignof(cl_double4) == 32, "vector layout");

cl_int run(cl_context context, cl_command_queue queue, cl_kernel kernel, float *host) {
  cl_int status;
  cl_event done;
  const cl_float4 color = {{0, 0, 0, 1}};
  const size_t origin[3] = {0, 0, 0}, region[3] = {4 * sizeof(float), 4, 1}, items = 16;
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 64, host, &status);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  clSetKernelArg(kernel, 1, sizeof color.w, &color.s[3]);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, &done);
  return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, region, 0, 0, 0, 0, host,
                                 1, &done, NULL);
}
