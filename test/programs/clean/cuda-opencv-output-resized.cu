// A call that takes a matrix as its output may give it other sizes and memory.
#include <opencv2/opencv.hpp>

int main() {
  const cv::Mat image = cv::imread("in.png");
  cv::Mat scaled(cv::Size(16, 16), CV_8UC3);
  cv::resize(image, scaled, cv::Size(64, 64));
  uchar *device;
  cudaMalloc(&device, 64 * 64 * 3);
  cudaMemcpy(device, scaled.data, 64 * 64 * 3, cudaMemcpyHostToDevice);
}
