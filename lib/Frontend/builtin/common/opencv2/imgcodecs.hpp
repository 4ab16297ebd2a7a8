// OpenCV's image files.
#pragma once
#include <opencv2/core.hpp>

namespace cv {

enum ImreadModes {
  IMREAD_UNCHANGED = -1,
  IMREAD_GRAYSCALE,
  IMREAD_COLOR,
  IMREAD_ANYDEPTH,
  IMREAD_ANYCOLOR = 4
};
Mat imread(const String &path, int flags = IMREAD_COLOR);
bool imwrite(const String &path, InputArray, const std::vector<int> &options = {});

} // namespace cv
