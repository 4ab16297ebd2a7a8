// The region of an image is width, then height.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void upload(cl_context context, cl_command_queue queue, const void *pixels, size_t w, size_t h) {
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = w, .image_height = h};
  cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL);
  const size_t zero[3] = {0, 0, 0};
#ifdef FIXED
  const size_t region[3] = {w, h, 1};
#else
  const size_t region[3] = {h, w, 1};
#endif
  clEnqueueWriteImage(queue, image, CL_TRUE, zero, region, 0, 0, pixels, 0, NULL, NULL); // expect: rect-geometry
}
