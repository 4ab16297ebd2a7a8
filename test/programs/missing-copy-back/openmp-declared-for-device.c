#pragma omp declare target
int table[32];
void set(int i) { table[i] = i; }
#pragma omp end declare target

int main(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 32; ++i) set(i);
#ifdef FIXED
#pragma omp target update from(table)
#endif
  return table[5]; // expect: missing-copy-back // says: the host reads 'table', but what kernel 'main' wrote was not copied back to it
}
