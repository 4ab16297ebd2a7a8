// A particle is loaded whole, but only the members that are used can race.
struct Particle {
  float x, energy, mass;
};

__device__ float pull(Particle other, float x) { return other.mass * (other.x - x); }

__global__ void interact(Particle *all, int count) { // kernel: inconclusive
  const float x = all[threadIdx.x].x;
  float sum = 0;
  for (int j = 0; j < count; ++j) {
    const Particle other = all[j]; // expect: read-write-race
    sum += pull(other, x);
  }
#ifdef FIXED
  all[threadIdx.x].energy = sum; // possible: read-write-race // says: if the value is used
#else
  all[threadIdx.x].mass = sum;
#endif
}

void run(Particle *all) { interact<<<1, 64>>>(all, 64); }
