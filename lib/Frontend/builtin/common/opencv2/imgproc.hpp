// The commonest of OpenCV's operations on images.
#pragma once
#include <opencv2/core.hpp>

namespace cv {

enum InterpolationFlags { INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA };
void resize(InputArray, OutputArray, Size, double fx = 0, double fy = 0, int how = INTER_LINEAR);
void cvtColor(InputArray, OutputArray, int code, int channels = 0);
void invertAffineTransform(InputArray, OutputArray);

} // namespace cv
