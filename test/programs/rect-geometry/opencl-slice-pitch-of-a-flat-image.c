// Only a volume or an array of images has slices. In an array of 1D images each row is one.
#include "../opencl_setup.h"

int main(void) {
  cl_command_queue queue = open_queue(0);
  static unsigned pixels[8 * 32];
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc rows = {
      .image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 32, .image_array_size = 8};
  const cl_image_desc plane = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 32, .image_height = 8};
  cl_mem layers = clCreateImage(context, 0, &format, &rows, NULL, NULL);
  cl_mem picture = clCreateImage(context, 0, &format, &plane, NULL, NULL);
  const size_t zero[3] = {0, 0, 0}, region[3] = {32, 8, 1};
  clEnqueueWriteImage(queue, layers, CL_TRUE, zero, region, 128, 128, pixels, 0, NULL, NULL);
#ifdef FIXED
  const size_t slice = 0;
#else
  const size_t slice = sizeof pixels;
#endif
  clEnqueueWriteImage(queue, picture, CL_TRUE, zero, region, 128, slice, pixels, 0, NULL, NULL); // expect: rect-geometry // says: the source slice pitch is 1024 bytes
}
