#include <catch2/catch.hpp>

struct Buffer {
  Buffer() { cudaMallocManaged(&data, 4); }
  float *data;
};
TEST_CASE_METHOD(Buffer, "generators and matchers") {
  const int count = GENERATE(range(1, 8), 16, values({32, 64}));
  const size_t bytes = GENERATE_COPY(as<size_t>{}, count, 2 * count);
  CAPTURE(count, bytes);
  DYNAMIC_SECTION("with " << count) { REQUIRE(*data == Approx(1).margin(0.5)); }
  SECTION("matched") { CHECK_THAT(*data, Catch::Matchers::WithinAbs(1, 0.5)); }
  REQUIRE_THROWS_AS(throw 1, int);
}
using Reals = std::tuple<float, double>;
TEMPLATE_LIST_TEST_CASE("a list of types", "[types]", Reals) {
  TestType *data;
  REQUIRE_FALSE(cudaMalloc(&data, sizeof(TestType)));
}
