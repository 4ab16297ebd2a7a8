// MPI fills the request, which is copied while a result is still on the device.
#include <mpi.h>

void exchange(const double *halo) {
  double field[256];
  MPI_Request previous;
#pragma omp target data map(from : field)
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 256; ++i) field[i] = i;
    MPI_Request request;
    MPI_Isend(halo, 16, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &request);
    previous = request;
  }
  MPI_Wait(&previous, MPI_STATUS_IGNORE);
}
