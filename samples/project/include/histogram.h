// A histogram of bytes, counted on the device.
#pragma once

class Histogram {
public:
  static constexpr int Bins = 256;

  Histogram();
  Histogram(const Histogram &) = delete;
  Histogram &operator=(const Histogram &) = delete;
  ~Histogram();

  void add(const unsigned char *bytes, int count);
  /// Starts to bring the counts to the host; they are there after wait().
  void fetch();
  void wait();
  unsigned operator[](int bin) const { return host_[bin]; }

private:
  unsigned *device_, *host_;
};
