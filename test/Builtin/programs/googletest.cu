#include <gtest/gtest.h>

struct Fixture : testing::TestWithParam<std::tuple<int, bool>> {
  void SetUp() override {
    if (!std::get<1>(GetParam())) GTEST_SKIP() << "off";
    ASSERT_NO_FATAL_FAILURE(cudaMallocManaged(&data, 4));
  }
  void TearDown() override { EXPECT_EQ(cudaFree(data), cudaSuccess); }
  float *data = nullptr;
};
TEST_P(Fixture, Compares) {
  SCOPED_TRACE("comparing");
  ASSERT_NE(data, nullptr);
  EXPECT_NEAR(*data, 1, 0.5) << "at " << 0 << std::endl;
  EXPECT_FLOAT_EQ(*data, 1.0f);
  EXPECT_EQ(std::vector<int>(2), std::vector<int>(2));
  EXPECT_THROW(throw 1, int);
}
INSTANTIATE_TEST_SUITE_P(All, Fixture, testing::Combine(testing::Range(0, 2), testing::Bool()));
TEST(Plain, Succeeds) { EXPECT_STREQ("a", "a"); }

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
