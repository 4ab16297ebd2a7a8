// A runtime that hands SYCL's {rows, columns} to OpenCL, which wants the columns first.
//
//   reversed_terms whole      the terms are reversed, yet the data is right
//   reversed_terms partial    the same fault, and the data is wrong
//   reversed_terms whole fixed
//
// Both faulty copies are valid OpenCL. Told the buffer's shape, the shim catches them:
//
//   hetcheck run --shape 'int[6][10]' -- reversed_terms whole
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdio.h>
#include <string.h>

enum { ROWS = 6, COLUMNS = 10 };

// Copies `range` at `id` to the same place on the host. All three pairs are in SYCL's order.
// `x` is the term that goes to OpenCL's contiguous axis: it should be 1.
static cl_int read_range(cl_command_queue queue, cl_mem buffer, const size_t extents[2],
                         const size_t id[2], const size_t range[2], int x, void *host) {
  const size_t origin[3] = {id[x] * sizeof(int), id[1 - x], 0};
  const size_t region[3] = {range[x] * sizeof(int), range[1 - x], 1};
  const size_t pitch = extents[x] * sizeof(int);
  return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, region, pitch, 0, pitch, 0,
                                 host, 0, NULL, NULL);
}

int main(int argc, char **argv) {
  const int is_whole = argc > 1 && strcmp(argv[1], "whole") == 0;
  const int is_fixed = argc > 2 && strcmp(argv[2], "fixed") == 0;
  if (!is_whole && (argc < 2 || strcmp(argv[1], "partial") != 0)) {
    fputs("usage: reversed_terms whole|partial [fixed]\n", stderr);
    return 2;
  }
  int cells[ROWS][COLUMNS];
  int copy[ROWS][COLUMNS] = {{0}};
  for (int row = 0; row < ROWS; ++row)
    for (int column = 0; column < COLUMNS; ++column) cells[row][column] = 100 + 10 * row + column;

  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
    fputs("no OpenCL device\n", stderr);
    return 2;
  }
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof cells, cells, NULL);

  const size_t extents[2] = {ROWS, COLUMNS};
  const size_t id[2] = {is_whole ? 0 : 1, is_whole ? 0 : 4};
  const size_t range[2] = {is_whole ? ROWS : 2, is_whole ? COLUMNS : 3};
  const cl_int status = read_range(queue, buffer, extents, id, range, is_fixed, copy);

  int wrong = 0;
  for (size_t row = id[0]; row < id[0] + range[0]; ++row)
    for (size_t column = id[1]; column < id[1] + range[1]; ++column)
      wrong += copy[row][column] != cells[row][column];
  printf("OpenCL status %d, %d of %zu elements wrong\n", status, wrong, range[0] * range[1]);

  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return status != CL_SUCCESS || wrong != 0;
}
