// OpenCV's windows.
#pragma once
#include <opencv2/imgcodecs.hpp>

namespace cv {

void namedWindow(const String &name, int flags = 1), imshow(const String &name, InputArray);
int waitKey(int milliseconds = 0);

} // namespace cv
