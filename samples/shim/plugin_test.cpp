// Unit tests for a runtime with its own plug-in table, in the manner of DPC++'s legacy PI. The
// table's entry is wrapped once; after that a test states each copy in SYCL's own terms.
#include "hetcheck/Runtime/Matchers.hpp"

#include <gmock/gmock.h>

namespace {

using namespace hetcheck::shim;
using std::size_t;

// ---- The runtime under test ----

struct Plugin {
  int (*readRect)(const void *buffer, const size_t *origin, const size_t *region,
                  size_t bufferPitch, size_t hostPitch, void *host);
};

/// Reads `range` at `id` into packed host memory. `x` is the term that it takes to be contiguous.
int readRange(const Plugin &plugin, const void *buffer, std::array<size_t, 2> extents,
              std::array<size_t, 2> id, std::array<size_t, 2> range, int *host, size_t x = 1) {
  const size_t origin[3] = {id[x] * sizeof(int), id[1 - x], 0};
  const size_t region[3] = {range[x] * sizeof(int), range[1 - x], 1};
  return plugin.readRect(buffer, origin, region, extents[x] * sizeof(int), region[0], host);
}

// ---- Its tests ----

const Plugin backend{[](auto...) { return 0; }};

int checkedReadRect(const void *buffer, const size_t *origin, const size_t *region,
                    size_t bufferPitch, size_t hostPitch, void *host) {
  const hetcheck_copy copy{
      "piEnqueueMemBufferReadRect",
      {region[0], region[1], region[2]},
      {HETCHECK_SPACE_DEVICE, 1, buffer, {origin[0], origin[1], origin[2]}, bufferPitch, 0},
      {HETCHECK_SPACE_HOST, 0, host, {0, 0, 0}, hostPitch, 0}};
  int status = hetcheck_copy_begin(&copy);
  if (status == 0) status = backend.readRect(buffer, origin, region, bufferPitch, hostPitch, host);
  hetcheck_copy_end();
  return status;
}

class ReadRange : public testing::Test {
protected:
  ReadRange() { hetcheck_buffer_created(&buffer, sizeof(int[6][10])); }
  ~ReadRange() override { hetcheck_buffer_destroyed(&buffer); }

  const Plugin plugin{checkedReadRect};
  /// Its address serves as a handle.
  char buffer = 0;
  std::vector<int> host = std::vector<int>(60);
};

TEST_F(ReadRange, PutsTheContiguousAxisFirst) {
  const Recording recording;
  readRange(plugin, &buffer, {6, 10}, {1, 4}, {2, 3}, host.data());
  EXPECT_THAT(
      recording,
      HasOneCopy(DeviceToHost<int>(SyclOrder{2, 3}).at(SyclOrder{1, 4}).of(SyclOrder{6, 10})));
}

TEST_F(ReadRange, ADeclaredShapeExposesAReversedWholeCopy) {
  const auto shape = Declaration::ofBuffer(&buffer, shapeOf<int>(SyclOrder{6, 10}));
  const Recording recording(HETCHECK_EXPECT_VIOLATIONS);
  readRange(plugin, &buffer, {6, 10}, {0, 0}, {6, 10}, host.data(), /*x=*/0);
  EXPECT_THAT(recording, HasOneCopy(testing::Field(&Copy::check, "reversed-axes")));
}

// Fails on purpose, to show the message: run with --gtest_also_run_disabled_tests.
TEST_F(ReadRange, DISABLED_Reversed) {
  const Recording recording;
  readRange(plugin, &buffer, {6, 10}, {1, 4}, {2, 3}, host.data(), /*x=*/0);
  EXPECT_THAT(
      recording,
      HasOneCopy(DeviceToHost<int>(SyclOrder{2, 3}).at(SyclOrder{1, 4}).of(SyclOrder{6, 10})));
}

} // namespace
