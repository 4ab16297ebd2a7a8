// The image has one byte for each pixel, and the upload takes three.
#include <opencv2/opencv.hpp>

int main() {
#ifdef FIXED
  const cv::Mat image = cv::imread("in.png");
#else
  const cv::Mat image = cv::imread("in.png", cv::IMREAD_GRAYSCALE);
#endif
  if (image.empty()) return 1;
  const size_t bytes = image.total() * 3;
  uchar *device;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, image.data, bytes, cudaMemcpyHostToDevice); // expect: out-of-bounds
}
