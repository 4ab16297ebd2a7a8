// The host's tile is packed, but is given the buffer's pitch.
#include <ur_api.h>
#include <vector>

void readTile(ur_context_handle_t context, ur_queue_handle_t queue) {
  const size_t side = 64, tile = 8, row = side * sizeof(int);
  ur_mem_handle_t buffer;
  urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, side * row, nullptr, &buffer);
  std::vector<int> host(tile * tile);
#ifdef FIXED
  const size_t hostRow = tile * sizeof(int);
#else
  const size_t hostRow = row;
#endif
  urEnqueueMemBufferReadRect(queue, buffer, true, {0, 16, 0}, {0, 0, 0}, // expect: rect-geometry
                             {tile * sizeof(int), tile, 1}, row, 0, hostRow, 0, host.data(), 0,
                             nullptr, nullptr);
}
