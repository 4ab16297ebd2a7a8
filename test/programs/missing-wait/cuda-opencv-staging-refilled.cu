// One pinned buffer takes each image of a batch while the upload of the last may still read it.
#include <opencv2/opencv.hpp>

static uchar *staging;

void prepare(int bytes) { cudaMallocHost(&staging, bytes); }

void uploadAll(std::vector<cv::Mat> &batch, uchar *device, cudaStream_t stream) {
  for (size_t i = 0; i < batch.size(); ++i) {
    const int bytes = batch[i].rows * batch[i].cols * 3;
    memcpy(staging, batch[i].ptr(), bytes); // expect: missing-wait
    cudaMemcpyAsync(device + i * bytes, staging, bytes, cudaMemcpyHostToDevice, stream);
#ifdef FIXED
    cudaStreamSynchronize(stream);
#endif
  }
}
