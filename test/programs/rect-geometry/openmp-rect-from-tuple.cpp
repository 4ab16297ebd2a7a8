// The tile's offset puts its last columns beyond the row.
// Repaired: the tile from the structured binding fits the image.
#include <tuple>
#include <omp.h>

static std::tuple<size_t, size_t> corner(int tile) {
  return {tile / 4 * 8, tile % 4 * 8};
}

int main() {
  int dev = omp_get_default_device(), host = omp_get_initial_device();
  static int image[32][32];
  void *d = omp_target_alloc(64 * sizeof(int), dev);
  if (!d) return 1;
  auto [y, x] = corner(7);
#ifdef FIXED
  size_t volume[2] = {8, 8}, origin[2] = {0, 0}, at[2] = {y, x}, tileDims[2] = {8, 8}, imageDims[2] = {32, 32};
#else
  size_t volume[2] = {8, 8}, origin[2] = {0, 0}, at[2] = {y, x + 4}, tileDims[2] = {8, 8}, imageDims[2] = {32, 32};
#endif
  omp_target_memcpy_rect(d, image, sizeof(int), 2, volume, origin, at, tileDims, imageDims, dev, host); // expect: rect-geometry // says: in omp_target_memcpy_rect
  omp_target_free(d, dev);
}
