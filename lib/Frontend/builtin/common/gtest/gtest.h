// GoogleTest. Each test is a function that nothing calls, and so an entry point, which sets its
// fixture up, runs the body and tears the fixture down. A failed ASSERT ends the test.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstring>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

namespace testing {
struct Message {
  template <class _Tp> Message &operator<<(const _Tp &);
  Message &operator<<(std::ostream &(*)(std::ostream &));
};
struct __Fatal : Message {
  [[noreturn]] __Fatal();
};
class AssertionResult {
  bool success_;

public:
  explicit AssertionResult(bool);
  operator bool() const;
  template <class _Tp> AssertionResult &operator<<(const _Tp &);
};
inline AssertionResult AssertionSuccess() { return AssertionResult(true); }
inline AssertionResult AssertionFailure() { return AssertionResult(false); }

class Test {
public:
  Test() {}
  virtual ~Test() = default;
  static void SetUpTestSuite(), TearDownTestSuite(), SetUpTestCase(), TearDownTestCase();
  static bool HasFatalFailure(), HasNonfatalFailure(), HasFailure(), IsSkipped();
  template <class _Tp> static void RecordProperty(const std::string &, const _Tp &);
  void __setUp() { SetUp(); }
  void __tearDown() { TearDown(); }

protected:
  virtual void SetUp() {}
  virtual void TearDown() {}
};
template <class _Tp> struct WithParamInterface {
  using ParamType = _Tp;
  static const _Tp &GetParam();
};
template <class _Tp> struct TestWithParam : Test, WithParamInterface<_Tp> {};
template <class _Tp> struct TestParamInfo {
  _Tp param;
  size_t index;
};
struct Environment {
  virtual ~Environment() = default;
  virtual void SetUp() {}
  virtual void TearDown() {}
};
Environment *AddGlobalTestEnvironment(Environment *);
void InitGoogleTest(int *, char **), InitGoogleTest();
template <class _Tp> std::string PrintToString(const _Tp &);
using std::get;
using std::make_tuple;
using std::tuple;

// Taking their addresses here instantiates the tests, and leaves them with no caller in the
// program.
template <class...> struct Types {};
template <template <class> class _Test, class... _Types> int __instantiate(Types<_Types...> *) {
  return (static_cast<void>(&_Test<_Types>::__run), ..., 0);
}
template <template <class> class _Test, class _Tp> int __instantiate(_Tp *) {
  return __instantiate<_Test>(static_cast<Types<_Tp> *>(nullptr));
}
} // namespace testing
int RUN_ALL_TESTS();

#define __GTEST_MEMBERS(test) \
  void TestBody(); \
\
public: \
  static void __run() { \
    test __test; \
    __test.__setUp(); \
    __test.TestBody(); \
    __test.__tearDown(); \
  }
#define __GTEST_TEST(test, fixture) \
  class test : public fixture { \
    __GTEST_MEMBERS(test) \
  }; \
  void test::TestBody()
#define TEST(suite, name) __GTEST_TEST(suite##_##name##_Test, ::testing::Test)
#define GTEST_TEST TEST
#define TEST_F(fixture, name) __GTEST_TEST(fixture##_##name##_Test, fixture)
#define TEST_P TEST_F
#define INSTANTIATE_TEST_SUITE_P(...) static_assert(true, "")
#define INSTANTIATE_TEST_CASE_P INSTANTIATE_TEST_SUITE_P
#define GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST INSTANTIATE_TEST_SUITE_P
#define FRIEND_TEST(suite, name) friend class suite##_##name##_Test
#define TYPED_TEST_SUITE(fixture, types, ...) typedef types __gtest_types_##fixture
#define TYPED_TEST_CASE TYPED_TEST_SUITE
#define __GTEST_TYPED(test, fixture, types) \
  template <class TypeParam> class test : public fixture<TypeParam> { \
    using TestFixture = fixture<TypeParam>; \
    __GTEST_MEMBERS(test) \
  }; \
  static const int test##_instances = \
      ::testing::__instantiate<test>(static_cast<types *>(nullptr)); \
  template <class TypeParam> void test<TypeParam>::TestBody()
#define TYPED_TEST(fixture, name) \
  __GTEST_TYPED(fixture##_##name##_Test, fixture, __gtest_types_##fixture)

// `failure` is the class of the message that a failure makes.
#define __GTEST_CHECK(failure, ...) \
  switch (0) \
  default: \
    if (__VA_ARGS__) \
      ; \
    else \
      ::testing::failure()
#define __GTEST_NEAR(failure, left, right, error) \
  __GTEST_CHECK(failure, std::fabs(double(left) - double(right)) <= double(error))
#define __GTEST_RUNS(...) \
  __GTEST_CHECK(Message, ({ \
                  __VA_ARGS__; \
                  true; \
                }))
// The statement is meant not to return, so it is not run.
#define __GTEST_FAILS(...) __GTEST_CHECK(Message, true)

// clang-format off
#define EXPECT_TRUE(...) __GTEST_CHECK(Message, static_cast<bool>(__VA_ARGS__))
#define EXPECT_FALSE(...) __GTEST_CHECK(Message, !(__VA_ARGS__))
#define EXPECT_EQ(left, right) __GTEST_CHECK(Message, (left) == (right))
#define EXPECT_NE(left, right) __GTEST_CHECK(Message, (left) != (right))
#define EXPECT_LT(left, right) __GTEST_CHECK(Message, (left) < (right))
#define EXPECT_LE(left, right) __GTEST_CHECK(Message, (left) <= (right))
#define EXPECT_GT(left, right) __GTEST_CHECK(Message, (left) > (right))
#define EXPECT_GE(left, right) __GTEST_CHECK(Message, (left) >= (right))
#define EXPECT_NEAR(left, right, error) __GTEST_NEAR(Message, left, right, error)
#define EXPECT_FLOAT_EQ(left, right) __GTEST_NEAR(Message, left, right, 0)
#define EXPECT_DOUBLE_EQ(left, right) __GTEST_NEAR(Message, left, right, 0)
#define EXPECT_STREQ(left, right) __GTEST_CHECK(Message, std::strcmp(left, right) == 0)
#define EXPECT_STRNE(left, right) __GTEST_CHECK(Message, std::strcmp(left, right) != 0)
#define EXPECT_PRED1(predicate, ...) __GTEST_CHECK(Message, predicate(__VA_ARGS__))
#define EXPECT_PRED2(predicate, ...) __GTEST_CHECK(Message, predicate(__VA_ARGS__))
#define EXPECT_PRED3(predicate, ...) __GTEST_CHECK(Message, predicate(__VA_ARGS__))
#define EXPECT_NO_THROW __GTEST_RUNS
#define EXPECT_NO_FATAL_FAILURE __GTEST_RUNS
#define EXPECT_THROW __GTEST_FAILS
#define EXPECT_ANY_THROW __GTEST_FAILS
#define EXPECT_DEATH __GTEST_FAILS
#define EXPECT_EXIT __GTEST_FAILS
#define ASSERT_TRUE(...) __GTEST_CHECK(__Fatal, static_cast<bool>(__VA_ARGS__))
#define ASSERT_FALSE(...) __GTEST_CHECK(__Fatal, !(__VA_ARGS__))
#define ASSERT_EQ(left, right) __GTEST_CHECK(__Fatal, (left) == (right))
#define ASSERT_NE(left, right) __GTEST_CHECK(__Fatal, (left) != (right))
#define ASSERT_LT(left, right) __GTEST_CHECK(__Fatal, (left) < (right))
#define ASSERT_LE(left, right) __GTEST_CHECK(__Fatal, (left) <= (right))
#define ASSERT_GT(left, right) __GTEST_CHECK(__Fatal, (left) > (right))
#define ASSERT_GE(left, right) __GTEST_CHECK(__Fatal, (left) >= (right))
#define ASSERT_NEAR(left, right, error) __GTEST_NEAR(__Fatal, left, right, error)
#define ASSERT_FLOAT_EQ(left, right) __GTEST_NEAR(__Fatal, left, right, 0)
#define ASSERT_DOUBLE_EQ(left, right) __GTEST_NEAR(__Fatal, left, right, 0)
#define ASSERT_STREQ(left, right) __GTEST_CHECK(__Fatal, std::strcmp(left, right) == 0)
#define ASSERT_STRNE(left, right) __GTEST_CHECK(__Fatal, std::strcmp(left, right) != 0)
#define ASSERT_PRED1(predicate, ...) __GTEST_CHECK(__Fatal, predicate(__VA_ARGS__))
#define ASSERT_PRED2(predicate, ...) __GTEST_CHECK(__Fatal, predicate(__VA_ARGS__))
#define ASSERT_PRED3(predicate, ...) __GTEST_CHECK(__Fatal, predicate(__VA_ARGS__))
#define ASSERT_NO_THROW __GTEST_RUNS
#define ASSERT_NO_FATAL_FAILURE __GTEST_RUNS
#define ASSERT_THROW __GTEST_FAILS
#define ASSERT_ANY_THROW __GTEST_FAILS
#define ASSERT_DEATH __GTEST_FAILS
#define ASSERT_EXIT __GTEST_FAILS
// clang-format on
#define SUCCEED() ::testing::Message()
#define ADD_FAILURE() ::testing::Message()
#define FAIL() ::testing::__Fatal()
#define GTEST_FAIL FAIL
#define GTEST_SKIP FAIL
#define SCOPED_TRACE(...) static_cast<void>(0)
