#include <hetcheck/Runtime/Shim.h>

int main(void) {
  static int grid[4][8];
  const struct hetcheck_shape shape = {.element_size = sizeof(int), .x = 8, .y = 4};
  return hetcheck_declare_memory(grid, &shape);
}
