// An atomic store would silence the check, and still leave the winner to chance.
__global__ void last(int *position) { *position = threadIdx.x; }
void run(int *position) { last<<<1, 64>>>(position); }
