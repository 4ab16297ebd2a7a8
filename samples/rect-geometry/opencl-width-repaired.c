// The width of a rect counts bytes.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void readTile(cl_command_queue queue, cl_mem grid) {
  float tile[6][8];
  const size_t zero[3] = {0, 0, 0};
  const size_t region[3] = {8 * sizeof(float), 6, 1};
  clEnqueueReadBufferRect(queue, grid, CL_TRUE, zero, zero, region, 64 * sizeof(float), 0,
                          8 * sizeof(float), 0, tile, 0, NULL, NULL);
}
