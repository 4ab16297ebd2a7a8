// The consumer of a broadcast waits for its producer, not for the tasks that peek at it.
#include <stdio.h>

enum { READERS = 3 };
struct board {
  void *news, *read;
  long seen[READERS];
};

static void subscribe(struct board *board, int reader) {
  long headline;
  char token;
#ifdef FIXED
#pragma omp task peek(board->news >> headline) output(board -> read << token)
#else
#pragma omp task peek(board->news >> headline)
#endif
  board->seen[reader] = headline + reader;
}

int main(void) {
  long news __attribute__((stream));
  char read __attribute__((stream));
  static struct board board;
  board.news = news;
  board.read = read;
#pragma omp task
  for (int reader = 0; reader < READERS; reader++) subscribe(&board, reader);
#pragma omp taskwait
#pragma omp task output(news)
  news = 7;
#pragma omp tick(news)
#ifdef FIXED
  char tokens[READERS];
#pragma omp task input(read >> tokens[READERS])
  ;
#endif
#pragma omp taskwait
  printf("%ld\n", board.seen[READERS - 1]); // expect: missing-wait
}
