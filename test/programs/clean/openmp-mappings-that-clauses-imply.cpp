// Correct: each result comes back, or each value arrives, by a rule that no map clause spells out.
#include <cstdio>
#include <valarray>

struct Line {
  float slope, *points;
};

struct List {
  int length, *items;
};
#pragma omp declare mapper(List list) map(list, list.items[0 : list.length])

static void attachedPointer() {
  float points[64] = {};
  Line line{2, points};
#pragma omp target map(alloc : line.points) map(line.points[0 : 64]) map(to : line.slope)
  for (int i = 0; i < 64; ++i) line.points[i] += line.slope;
  printf("%f\n", points[0]);
}

static void sharedScalar() {
  int total = 0;
#pragma omp target teams distribute shared(total) defaultmap(tofrom : scalar)
  for (int i = 0; i < 64; ++i) {
#pragma omp atomic
    total += i;
  }
  printf("%d\n", total);
}

static void throughReference() {
  int count = 0;
  int &alias = count;
#pragma omp target
  ++alias;
  printf("%d\n", count);
}

static void throughMapper() {
  int items[64] = {};
  List list{64, items};
#pragma omp target enter data map(to : items)
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 64; ++i) items[i] = i;
#pragma omp target update from(list)
  printf("%d\n", items[1]);
#pragma omp target exit data map(delete : items)
}

// A subscript gives an element, and does not change its container.
static void libraryContainer() {
  std::valarray<double> values(64);
#pragma omp target teams distribute parallel for // kernel: inconclusive
  for (int i = 0; i < 64; ++i) values[i] = i;
}

int main() {
  attachedPointer();
  sharedScalar();
  throughReference();
  throughMapper();
  libraryContainer();
}
