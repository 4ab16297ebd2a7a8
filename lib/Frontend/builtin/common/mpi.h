/* The commonly used part of MPI. The standard fixes no handle or constant; those here are integers,
   and the second byte of a datatype is its size. */
#pragma once
#include <stddef.h>
#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Group, MPI_Info, MPI_Win,
    MPI_Errhandler, MPI_Fint;
typedef struct __mpi_file *MPI_File;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset, MPI_Count;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);

enum {
  MPI_SUCCESS,
  MPI_ERR_OTHER = 15,
  MPI_PROC_NULL = -1,
  MPI_ANY_SOURCE = -2,
  MPI_ANY_TAG = -1,
  MPI_ROOT = -3,
  MPI_UNDEFINED = -32766,
  MPI_THREAD_SINGLE = 0,
  MPI_THREAD_FUNNELED,
  MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE,
  MPI_COMM_TYPE_SHARED = 1,
  MPI_ORDER_C = 56,
  MPI_ORDER_FORTRAN,
  MPI_MAX_PROCESSOR_NAME = 128,
  MPI_MAX_ERROR_STRING = 512,
  MPI_LOCK_EXCLUSIVE = 234,
  MPI_LOCK_SHARED,
  MPI_MODE_CREATE = 1,
  MPI_MODE_RDONLY,
  MPI_MODE_WRONLY = 4,
  MPI_MODE_RDWR = 8
};
#define MPI_COMM_NULL 0x04000000
#define MPI_COMM_WORLD 0x44000000
#define MPI_COMM_SELF 0x44000001
#define MPI_REQUEST_NULL 0x2c000000
#define MPI_INFO_NULL 0x1c000000
#define MPI_DATATYPE_NULL 0x0c000000
#define MPI_ERRORS_ARE_FATAL 0x54000000
#define MPI_ERRORS_RETURN 0x54000001
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)-1)
#define MPI_STATUS_IGNORE ((MPI_Status *)1)
#define MPI_STATUSES_IGNORE ((MPI_Status *)1)
#define MPI_CHAR 0x4c000101
#define MPI_SIGNED_CHAR 0x4c000102
#define MPI_UNSIGNED_CHAR 0x4c000103
#define MPI_BYTE 0x4c000104
#define MPI_PACKED 0x4c000105
#define MPI_C_BOOL 0x4c000106
#define MPI_CXX_BOOL 0x4c000107
#define MPI_SHORT 0x4c000208
#define MPI_UNSIGNED_SHORT 0x4c000209
#define MPI_INT 0x4c00040a
#define MPI_UNSIGNED 0x4c00040b
#define MPI_LONG 0x4c00080c
#define MPI_UNSIGNED_LONG 0x4c00080d
#define MPI_LONG_LONG 0x4c00080e
#define MPI_LONG_LONG_INT 0x4c00080f
#define MPI_UNSIGNED_LONG_LONG 0x4c000810
#define MPI_FLOAT 0x4c000411
#define MPI_DOUBLE 0x4c000812
#define MPI_LONG_DOUBLE 0x4c001013
#define MPI_INT8_T 0x4c000114
#define MPI_INT16_T 0x4c000215
#define MPI_INT32_T 0x4c000416
#define MPI_INT64_T 0x4c000817
#define MPI_UINT8_T 0x4c000118
#define MPI_UINT16_T 0x4c000219
#define MPI_UINT32_T 0x4c00041a
#define MPI_UINT64_T 0x4c00081b
#define MPI_C_FLOAT_COMPLEX 0x4c00081c
#define MPI_C_DOUBLE_COMPLEX 0x4c00101d
#define MPI_DOUBLE_COMPLEX 0x4c00101e
#define MPI_2INT 0x4c00081f
#define MPI_FLOAT_INT 0x4c000820
#define MPI_DOUBLE_INT 0x4c001021
#define MPI_MAX 0x58000001
#define MPI_MIN 0x58000002
#define MPI_SUM 0x58000003
#define MPI_PROD 0x58000004
#define MPI_LAND 0x58000005
#define MPI_BAND 0x58000006
#define MPI_LOR 0x58000007
#define MPI_BOR 0x58000008
#define MPI_LXOR 0x58000009
#define MPI_BXOR 0x5800000a
#define MPI_MINLOC 0x5800000b
#define MPI_MAXLOC 0x5800000c
#define MPI_REPLACE 0x5800000d

#define __MPI_OUT const void *, int, MPI_Datatype
#define __MPI_IN void *, int, MPI_Datatype
#define __MPI_OUT_V const void *, const int[], const int[], MPI_Datatype
#define __MPI_IN_V void *, const int[], const int[], MPI_Datatype
#define __MPI_FOLD const void *, void *, int, MPI_Datatype, MPI_Op
/* A call that blocks, and its twin that does not. */
#define __MPI_PAIR(blocking, immediate, ...) \
  int MPI_##blocking(__VA_ARGS__), MPI_##immediate(__VA_ARGS__, MPI_Request *)

#ifdef __cplusplus
extern "C" {
#endif
int MPI_Init(int *, char ***), MPI_Init_thread(int *, char ***, int, int *), MPI_Initialized(int *),
    MPI_Finalize(void), MPI_Finalized(int *), MPI_Abort(MPI_Comm, int), MPI_Query_thread(int *),
    MPI_Get_processor_name(char *, int *), MPI_Get_version(int *, int *),
    MPI_Error_string(int, char *, int *);
double MPI_Wtime(void), MPI_Wtick(void);
int MPI_Comm_rank(MPI_Comm, int *), MPI_Comm_size(MPI_Comm, int *),
    MPI_Comm_dup(MPI_Comm, MPI_Comm *), MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *),
    MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *), MPI_Comm_free(MPI_Comm *),
    MPI_Comm_group(MPI_Comm, MPI_Group *), MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *),
    MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler),
    MPI_Group_incl(MPI_Group, int, const int[], MPI_Group *), MPI_Group_free(MPI_Group *),
    MPI_Info_create(MPI_Info *), MPI_Info_free(MPI_Info *);
int MPI_Dims_create(int, int, int[]),
    MPI_Cart_create(MPI_Comm, int, const int[], const int[], int, MPI_Comm *),
    MPI_Cart_coords(MPI_Comm, int, int, int[]), MPI_Cart_rank(MPI_Comm, const int[], int *),
    MPI_Cart_shift(MPI_Comm, int, int, int *, int *);
int MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_create_subarray(int, const int[], const int[], const int[], int, MPI_Datatype,
                             MPI_Datatype *),
    MPI_Type_create_struct(int, const int[], const MPI_Aint[], const MPI_Datatype[],
                           MPI_Datatype *),
    MPI_Type_create_resized(MPI_Datatype, MPI_Aint, MPI_Aint, MPI_Datatype *),
    MPI_Type_commit(MPI_Datatype *), MPI_Type_free(MPI_Datatype *),
    MPI_Type_size(MPI_Datatype, int *), MPI_Op_create(MPI_User_function *, int, MPI_Op *),
    MPI_Op_free(MPI_Op *), MPI_Get_address(const void *, MPI_Aint *),
    MPI_Alloc_mem(MPI_Aint, MPI_Info, void *), MPI_Free_mem(void *);

__MPI_PAIR(Send, Isend, __MPI_OUT, int, int, MPI_Comm);
__MPI_PAIR(Ssend, Issend, __MPI_OUT, int, int, MPI_Comm);
__MPI_PAIR(Bsend, Ibsend, __MPI_OUT, int, int, MPI_Comm);
__MPI_PAIR(Rsend, Irsend, __MPI_OUT, int, int, MPI_Comm);
int MPI_Recv(__MPI_IN, int, int, MPI_Comm, MPI_Status *),
    MPI_Irecv(__MPI_IN, int, int, MPI_Comm, MPI_Request *),
    MPI_Sendrecv(__MPI_OUT, int, int, __MPI_IN, int, int, MPI_Comm, MPI_Status *),
    MPI_Sendrecv_replace(__MPI_IN, int, int, int, int, MPI_Comm, MPI_Status *),
    MPI_Send_init(__MPI_OUT, int, int, MPI_Comm, MPI_Request *),
    MPI_Recv_init(__MPI_IN, int, int, MPI_Comm, MPI_Request *),
    MPI_Probe(int, int, MPI_Comm, MPI_Status *),
    MPI_Iprobe(int, int, MPI_Comm, int *, MPI_Status *),
    MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_Start(MPI_Request *), MPI_Startall(int, MPI_Request[]),
    MPI_Wait(MPI_Request *, MPI_Status *), MPI_Waitall(int, MPI_Request[], MPI_Status[]),
    MPI_Waitany(int, MPI_Request[], int *, MPI_Status *),
    MPI_Test(MPI_Request *, int *, MPI_Status *),
    MPI_Testall(int, MPI_Request[], int *, MPI_Status[]), MPI_Cancel(MPI_Request *),
    MPI_Request_free(MPI_Request *);
__MPI_PAIR(Barrier, Ibarrier, MPI_Comm);
__MPI_PAIR(Bcast, Ibcast, __MPI_IN, int, MPI_Comm);
__MPI_PAIR(Reduce, Ireduce, __MPI_FOLD, int, MPI_Comm);
__MPI_PAIR(Allreduce, Iallreduce, __MPI_FOLD, MPI_Comm);
__MPI_PAIR(Scan, Iscan, __MPI_FOLD, MPI_Comm);
__MPI_PAIR(Exscan, Iexscan, __MPI_FOLD, MPI_Comm);
__MPI_PAIR(Gather, Igather, __MPI_OUT, __MPI_IN, int, MPI_Comm);
__MPI_PAIR(Gatherv, Igatherv, __MPI_OUT, __MPI_IN_V, int, MPI_Comm);
__MPI_PAIR(Scatter, Iscatter, __MPI_OUT, __MPI_IN, int, MPI_Comm);
__MPI_PAIR(Scatterv, Iscatterv, __MPI_OUT_V, __MPI_IN, int, MPI_Comm);
__MPI_PAIR(Allgather, Iallgather, __MPI_OUT, __MPI_IN, MPI_Comm);
__MPI_PAIR(Allgatherv, Iallgatherv, __MPI_OUT, __MPI_IN_V, MPI_Comm);
__MPI_PAIR(Alltoall, Ialltoall, __MPI_OUT, __MPI_IN, MPI_Comm);
__MPI_PAIR(Alltoallv, Ialltoallv, __MPI_OUT_V, __MPI_IN_V, MPI_Comm);

int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *), MPI_Win_free(MPI_Win *),
    MPI_Win_fence(int, MPI_Win), MPI_Win_lock(int, int, int, MPI_Win), MPI_Win_unlock(int, MPI_Win),
    MPI_Put(__MPI_OUT, int, MPI_Aint, int, MPI_Datatype, MPI_Win),
    MPI_Get(__MPI_IN, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *), MPI_File_close(MPI_File *),
    MPI_File_write_at(MPI_File, MPI_Offset, __MPI_OUT, MPI_Status *),
    MPI_File_read_at(MPI_File, MPI_Offset, __MPI_IN, MPI_Status *);
#ifdef __cplusplus
}
#endif
