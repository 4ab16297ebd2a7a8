// A field that is too narrow drops the upper bits.
union Place {
  unsigned word;
  struct {
#ifdef FIXED
    unsigned column : 5, row : 3;
#else
    unsigned column : 5, row : 2;
#endif
  } parts;
};
__global__ void place(int *out) {
  Place place{0};
  place.parts.column = threadIdx.x;
  place.parts.row = threadIdx.y;
  out[place.word] = threadIdx.y; // expect: overlapping-write
}
void run(int *out) { place<<<1, dim3(32, 8)>>>(out); }
