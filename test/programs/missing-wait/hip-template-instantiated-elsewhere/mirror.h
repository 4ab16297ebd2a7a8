#pragma once

template <class T> class Mirror {
public:
  explicit Mirror(int count);
  void download();
  void wait();
  T *host;

private:
  T *device_;
  int count_;
};
