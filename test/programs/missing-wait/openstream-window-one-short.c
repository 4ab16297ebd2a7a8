// Grandchildren fill the rows; the window that joins them misses one token.
#include <stdio.h>

enum { ROWS = 5, COLS = 4 };
static int table[ROWS][COLS];

static void spawn_row(int row, int filled __attribute__((stream))) {
#pragma omp task output(filled)
  {
    for (int col = 0; col < COLS; col++) table[row][col] = row * col;
    filled = 1;
  }
}

int main(void) {
  int filled __attribute__((stream));
#pragma omp task
  for (int row = 0; row < ROWS; row++) spawn_row(row, filled);

#ifdef FIXED
  int tokens[ROWS];
#pragma omp task input(filled >> tokens[ROWS])
#else
  int tokens[ROWS - 1];
#pragma omp task input(filled >> tokens[ROWS - 1])
#endif
  {
  }
#pragma omp taskwait
  for (int row = 0; row < ROWS; row++) printf("%d\n", table[row][1]); // expect: missing-wait
}
