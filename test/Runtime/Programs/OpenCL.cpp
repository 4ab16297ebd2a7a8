// Makes the OpenCL calls that its argument names, and prints each status.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

struct Terms {
  size_t terms[3];
  operator const size_t *() const { return terms; }
};

constexpr Terms zero{};
cl_context context;
cl_command_queue queue;
/// 6 rows of 10 ints each.
cl_mem grid;
cl_mem other;
/// Room for 2 rows of 3 ints.
int *tile;

void show(const char *what, cl_int status) { std::printf("%s: %d\n", what, status); }

cl_int readTile(cl_mem buffer, const size_t *origin, const size_t *region, size_t pitch = 40) {
  return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, zero, region, pitch, 0, 0, 0, tile,
                                 0, nullptr, nullptr);
}

cl_int paste(const size_t *from, cl_mem to, const size_t *at, const size_t *region) {
  return clEnqueueCopyBufferRect(queue, grid, to, from, at, region, 40, 0, 40, 0, 0, nullptr,
                                 nullptr);
}

void valid() {
  show("read", readTile(grid, Terms{16, 1, 0}, Terms{12, 2, 1}));
  show("write", clEnqueueWriteBufferRect(queue, grid, CL_TRUE, Terms{28, 4, 0}, zero,
                                         Terms{12, 2, 1}, 40, 0, 0, 0, tile, 0, nullptr, nullptr));
  show("copy", paste(Terms{28, 4, 0}, other, Terms{4, 0, 0}, Terms{12, 2, 1}));
  show("read back", readTile(other, Terms{4, 0, 0}, Terms{12, 2, 1}));
  std::printf("tile: %d %d\n", tile[0], tile[5]);
}

/// Faults that OpenCL refuses by itself.
void refused() {
  show("past the end", readTile(grid, Terms{0, 5, 0}, Terms{12, 2, 1}));
  show("zero depth", readTile(grid, zero, Terms{12, 2, 0}));
  show("overlap", paste(zero, grid, Terms{4, 1, 0}, Terms{12, 2, 1}));
  show("null region", readTile(grid, zero, nullptr));
  show("null buffer", readTile(nullptr, zero, Terms{12, 2, 1}));
  show("null host", clEnqueueReadBufferRect(queue, grid, CL_TRUE, zero, zero, Terms{12, 2, 1}, 40,
                                            0, 0, 0, nullptr, 0, nullptr, nullptr));
  const cl_buffer_region front{0, 80};
  cl_mem part = clCreateSubBuffer(grid, 0, CL_BUFFER_CREATE_TYPE_REGION, &front, nullptr);
  clRetainMemObject(part);
  clReleaseMemObject(part);
  show("past the sub-buffer", readTile(part, Terms{0, 1, 0}, Terms{12, 2, 1}));
  clReleaseMemObject(part);
}

void images() {
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, 10, 6};
  cl_mem image = clCreateImage(context, 0, &format, &shape, nullptr, nullptr);
  const Terms at{4, 1, 0};
  const Terms region{3, 2, 1};
  const cl_uint colour[4] = {};
  show("fill",
       clEnqueueFillImage(queue, image, colour, zero, Terms{10, 6, 1}, 0, nullptr, nullptr));
  show("from buffer",
       clEnqueueCopyBufferToImage(queue, grid, image, 8, at, region, 0, nullptr, nullptr));
  show("within", clEnqueueCopyImage(queue, image, image, at, zero, region, 0, nullptr, nullptr));
  show("read",
       clEnqueueReadImage(queue, image, CL_TRUE, zero, region, 0, 0, tile, 0, nullptr, nullptr));
  show("write",
       clEnqueueWriteImage(queue, image, CL_TRUE, at, region, 12, 0, tile, 0, nullptr, nullptr));
  show("transposed", clEnqueueCopyImageToBuffer(queue, image, other, zero, Terms{6, 10, 1}, 0, 0,
                                                nullptr, nullptr));
  clReleaseMemObject(image);
}

/// Reads or writes one row of each kind of image, with a slice pitch.
void slicePitches() {
  const auto transfer = [](const char *what, const cl_image_desc &shape, bool isRead) {
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    cl_mem image = clCreateImage(context, 0, &format, &shape, nullptr, nullptr);
    const Terms row{3, 1, 1};
    show(what, isRead ? clEnqueueReadImage(queue, image, CL_TRUE, zero, row, 12, 24, tile, 0,
                                           nullptr, nullptr)
                      : clEnqueueWriteImage(queue, image, CL_TRUE, zero, row, 12, 24, tile, 0,
                                            nullptr, nullptr));
    clReleaseMemObject(image);
  };
  transfer("1D", {CL_MEM_OBJECT_IMAGE1D, 10}, true);
  transfer("2D", {CL_MEM_OBJECT_IMAGE2D, 10, 6}, false);
  transfer("narrow 2D", {CL_MEM_OBJECT_IMAGE2D, 2, 6}, true);
  transfer("3D", {CL_MEM_OBJECT_IMAGE3D, 10, 6, 2}, true);
  transfer("array of one 2D", {CL_MEM_OBJECT_IMAGE2D_ARRAY, 10, 6, 0, 1}, true);
  transfer("array of 1D", {CL_MEM_OBJECT_IMAGE1D_ARRAY, 10, 0, 0, 2}, false);
}

} // namespace

int main(int argc, char **argv) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  if (argc < 2 || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
    return 2;
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  int cells[60];
  for (int index = 0; index < 60; ++index) cells[index] = index;
  grid = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof cells, cells, nullptr);
  other = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof cells, cells, nullptr);
  tile = static_cast<int *>(std::calloc(6, sizeof(int)));

  const auto is = [&](const char *name) { return std::strcmp(argv[1], name) == 0; };
  if (is("valid")) valid();
  if (is("refused")) refused();
  if (is("images")) images();
  if (is("slice-pitches")) slicePitches();
  if (is("overrun")) {
    show("overrun", readTile(grid, zero, Terms{12, 6, 1}));
    std::printf("tile: %d\n", tile[1]);
  }
  if (is("huge")) show("huge", readTile(grid, Terms{0, 1UL << 61, 0}, Terms{12, 2, 1}));
  if (is("elements")) show("elements", paste(zero, other, Terms{1, 1, 0}, Terms{3, 2, 1}));

  clFinish(queue);
  std::free(tile);
  clReleaseMemObject(grid);
  clReleaseMemObject(other);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
