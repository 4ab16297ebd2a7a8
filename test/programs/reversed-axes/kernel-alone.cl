// With no launch in sight, the rows of the result lie over one another.
__kernel void gradient(__global float *out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height)
#ifdef FIXED
    out[y * width + x] = x - y;
#else
    out[y * height + x] = x - y; // expect: reversed-axes // says: the index into out runs over 2368 x 2624 elements
#endif
}
