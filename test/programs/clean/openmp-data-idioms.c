// Correct mappings: chunks, aliases, members, conditions, and data that another file maps.
#include <omp.h>
#include <stdlib.h>

struct grid {
  int n, changed;
  float *cells;
};

void attach(float *v, int n);

static void add(const float *in, float *out, int n) {
#pragma omp target teams distribute parallel for map(to : in[ : n]) map(from : out[ : n]) // kernel: proved
  for (int i = 0; i < n; ++i) out[i] = in[i] + 1;
}

static void relax(struct grid *g) {
#pragma omp target teams distribute parallel for map(tofrom : g->changed, g->cells[ : g->n]) // provedIf: stores of one value do not race
  for (int i = 0; i < g->n; ++i)
    if (g->cells[i] > 1) {
      g->changed = 1; // possible: overlapping-write // says: if storing the same value is taken for a race
      g->cells[i] /= 2;
    }
}

static float chunks(const float *weights, float *v, int n) {
  const int length = n / 40;
  for (int first = 0; first < n; first += length) {
#pragma omp target enter data map(to : v[first : length]) nowait depend(out : v[first])
#pragma omp target teams distribute parallel for map(to : weights[ : 4]) nowait depend(inout : v[first])
    for (int i = first; i < first + length; ++i) v[i] *= weights[i % 4];
#pragma omp target exit data map(from : v[first : length]) nowait depend(in : v[first])
  }
#pragma omp taskwait
  return v[n - 1];
}

static float on_host_threads(float *v) {
  float total = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp for
    for (int part = 0; part < 4; ++part) {
#pragma omp target teams distribute parallel for map(tofrom : v[part * 100 : 100]) nowait
      for (int i = part * 100; i < (part + 1) * 100; ++i) v[i] += 1;
    }
#pragma omp for reduction(+ : total)
    for (int i = 0; i < 400; ++i) total += v[i];
  }
  return total;
}

int main(int argc, char **argv) {
  const int n = 4000, offloads = argc > 1;
  const float weights[4] = {1, 2, 3, 4};
  float *v = calloc(n, sizeof *v), *w = calloc(n, sizeof *w);
  add(v, v, n);
  float total = v[0] + chunks(weights, v, n) + on_host_threads(v);

  struct grid g = {n, 0, v};
#pragma omp target data map(tofrom : v[ : n]) if (offloads)
  do {
    g.changed = 0;
    relax(&g);
  } while (g.changed);
  total += v[1];

  attach(w, n);
#pragma omp target teams distribute parallel for map(alloc : w[ : n]) reduction(+ : total)
  for (int i = 0; i < n; ++i) total += w[i];
  return total > 0;
}
