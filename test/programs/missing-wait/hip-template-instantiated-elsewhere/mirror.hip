#include "mirror.h"
#include <hip/hip_runtime.h>

template <class T> Mirror<T>::Mirror(int count) : count_(count) {
  (void)hipHostMalloc((void **)&host, count * sizeof(T));
  (void)hipMalloc((void **)&device_, count * sizeof(T));
  (void)hipMemset(device_, 0, count * sizeof(T));
}
template <class T> void Mirror<T>::download() {
  (void)hipMemcpyAsync(host, device_, count_ * sizeof(T), hipMemcpyDeviceToHost, 0);
}
template <class T> void Mirror<T>::wait() { (void)hipStreamSynchronize(0); }

template class Mirror<int>;
