// OpenCV's matrices and small value types, as host programs use them around GPU work.
#pragma once
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <vector>

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;

#define CV_MAKETYPE(depth, channels) ((depth) + 8 * ((channels) - 1))
#define __CV_TYPES(name, depth) \
  CV_##name = depth, CV_##name##C1 = depth, CV_##name##C2 = depth + 8, CV_##name##C3 = depth + 16, \
  CV_##name##C4 = depth + 24
enum {
  __CV_TYPES(8U, 0),
  __CV_TYPES(8S, 1),
  __CV_TYPES(16U, 2),
  __CV_TYPES(16S, 3),
  __CV_TYPES(32S, 4),
  __CV_TYPES(32F, 5),
  __CV_TYPES(64F, 6),
  __CV_TYPES(16F, 7)
};
#undef __CV_TYPES

namespace cv {

using String = std::string;

template <class T> struct Point_ {
  T x, y;
  Point_();
  Point_(T x, T y);
  template <class U> operator Point_<U>() const;
};
template <class T> struct Size_ {
  T width, height;
  Size_();
  Size_(T width, T height);
  T area() const;
  bool operator==(const Size_ &) const, operator!=(const Size_ &) const;
};
template <class T> struct Rect_ {
  T x, y, width, height;
  Rect_();
  Rect_(T x, T y, T width, T height);
  Rect_(const Point_<T> &, const Point_<T> &);
  Rect_(const Point_<T> &, const Size_<T> &);
  T area() const;
  Point_<T> tl() const, br() const;
  Size_<T> size() const;
  Rect_ operator&(const Rect_ &) const, operator|(const Rect_ &) const;
};
template <class T, int N> struct Vec {
  T val[N];
  Vec();
  Vec(T, T, T = 0, T = 0);
  T &operator[](int);
  const T &operator[](int) const;
};
struct Scalar : Vec<double, 4> {
  Scalar(double = 0, double = 0, double = 0, double = 0);
  static Scalar all(double);
};
struct Range {
  int start, end;
  Range(int start, int end);
  static Range all();
};
using Point = Point_<int>;
using Point2i = Point;
using Point2f = Point_<float>;
using Point2d = Point_<double>;
using Size = Size_<int>;
using Size2f = Size_<float>;
using Rect = Rect_<int>;
using Rect2f = Rect_<float>;
using Vec3b = Vec<uchar, 3>;
using Vec4b = Vec<uchar, 4>;
using Vec2f = Vec<float, 2>;
using Vec3f = Vec<float, 3>;
using Vec4f = Vec<float, 4>;

struct _InputArray {
  template <class T> _InputArray(const T &);
};
struct _OutputArray {
  template <class T> _OutputArray(T &&);
};
using InputArray = const _InputArray &;
using OutputArray = const _OutputArray &;
using InputOutputArray = OutputArray;

struct MatStep {
  size_t *p, buf[2];
  operator size_t() const;
  size_t operator[](int) const;
};
struct MatSize {
  int *p;
  Size operator()() const;
  int operator[](int) const;
};

class Mat {
public:
  enum { AUTO_STEP };
  Mat();
  Mat(int rows, int cols, int type);
  Mat(Size, int type);
  Mat(int rows, int cols, int type, const Scalar &);
  Mat(Size, int type, const Scalar &);
  Mat(int rows, int cols, int type, void *data, size_t step = AUTO_STEP);
  Mat(Size, int type, void *data, size_t step = AUTO_STEP);
  Mat(const Mat &, const Rect &);
  template <class T> explicit Mat(const std::vector<T> &, bool copies = false);
  Mat &operator=(const Scalar &);
  static Mat zeros(int rows, int cols, int type), zeros(Size, int type);
  static Mat ones(int rows, int cols, int type), ones(Size, int type);
  static Mat eye(int rows, int cols, int type);

  void create(int rows, int cols, int type), create(Size, int type), release();
  Mat &setTo(InputArray), &setTo(InputArray, InputArray mask);
  void copyTo(OutputArray) const, copyTo(OutputArray, InputArray mask) const;
  void convertTo(OutputArray, int type, double scale = 1, double shift = 0) const;
  Mat clone() const, t() const, inv(int method = 0) const, mul(InputArray, double = 1) const;
  Mat row(int) const, col(int) const, rowRange(int, int) const, colRange(int, int) const;
  Mat reshape(int channels, int rows = 0) const;
  Mat operator()(const Rect &) const, operator()(Range rows, Range cols) const;

  bool empty() const, isContinuous() const;
  int type() const, depth() const, channels() const;
  size_t total() const, elemSize() const, elemSize1() const, step1(int axis = 0) const;
  uchar *ptr(int row = 0), *ptr(int row, int col);
  const uchar *ptr(int row = 0) const, *ptr(int row, int col) const;
  template <class T> T *ptr(int row = 0);
  template <class T> T *ptr(int row, int col);
  template <class T> const T *ptr(int row = 0) const;
  template <class T> const T *ptr(int row, int col) const;
  template <class T, class... Index> T &at(Index...);
  template <class T, class... Index> const T &at(Index...) const;

  int flags, dims, rows, cols;
  uchar *data;
  const uchar *datastart, *dataend;
  MatSize size;
  MatStep step;
};

#define __CV_ARITHMETIC(op) \
  Mat operator op(const Mat &, const Mat &), operator op(const Mat &, const Scalar &), \
                                             operator op(double, const Mat &), \
      &operator op## = (Mat &, InputArray);
__CV_ARITHMETIC(+)
__CV_ARITHMETIC(-)
__CV_ARITHMETIC(*)
__CV_ARITHMETIC(/)
#undef __CV_ARITHMETIC
std::ostream &operator<<(std::ostream &, const Mat &);

void split(InputArray, OutputArray), merge(InputArray, OutputArray);
void absdiff(InputArray, InputArray, OutputArray), flip(InputArray, OutputArray, int axis);
int64_t getTickCount();
double getTickFrequency();

} // namespace cv
