// One cuSOLVER routine.
#pragma once
#include <cublas_v2.h>

typedef struct cusolverDnContext* cusolverDnHandle_t;
typedef enum { CUSOLVER_STATUS_SUCCESS } cusolverStatus_t;

extern "C" cusolverStatus_t cusolverDnSpotrf(
    cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, float* A, int lda, float* Workspace, int Lwork,
    int* devInfo);
