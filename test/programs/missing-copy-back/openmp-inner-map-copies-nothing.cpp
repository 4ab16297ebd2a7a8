// While the object holds the array on the device, a region's `from` only changes a count.
#include <cstdio>

class Field {
public:
  explicit Field(int n) : n_(n), data_(new double[n]()) {
#pragma omp target enter data map(to : data_[0 : n_])
  }
  ~Field() {
#pragma omp target exit data map(release : data_[0 : n_])
    delete[] data_;
  }
  void heat() {
#pragma omp target teams distribute parallel for map(tofrom : data_[0 : n_]) // kernel: proved
    for (int i = 0; i < n_; ++i) data_[i] += 1;
  }
  double at(int i) {
#ifdef FIXED
#pragma omp target update from(data_[i : 1])
#endif
    return data_[i]; // expect: missing-copy-back // says: the host reads 'data_', but what kernel 'heat' wrote was not copied back to it
  }

private:
  int n_;
  double *data_;
};

int main() {
  Field field(500);
  for (int step = 0; step < 50; ++step) field.heat();
  std::printf("%f\n", field.at(3));
}
