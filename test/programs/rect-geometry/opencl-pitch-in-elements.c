// The tile is so narrow that it fits a pitch which counts elements.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void readTile(cl_context context, cl_command_queue queue, int *tile) {
  const size_t width = 48, height = 20;
  cl_mem grid = clCreateBuffer(context, CL_MEM_READ_WRITE, width * height * sizeof(int), 0, 0);
  const size_t zero[3] = {0, 0, 0}, region[3] = {8 * sizeof(int), 6, 1};
#ifdef FIXED
  const size_t pitch = width * sizeof(int);
#else
  const size_t pitch = width;
#endif
  const int seven = 7;
  clEnqueueFillBuffer(queue, grid, &seven, sizeof seven, 0, width * height * sizeof(int), 0, 0, 0);
  clEnqueueReadBufferRect(queue, grid, CL_TRUE, zero, zero, region, pitch, 0, 0, 0, tile, 0, 0, 0); // expect: rect-geometry
}
