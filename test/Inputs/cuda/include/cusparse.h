// One cuSPARSE routine that takes pointers, and one that takes descriptors.
#pragma once
#include <cuda_runtime_api.h>
#include <stdint.h>

typedef struct cusparseContext* cusparseHandle_t;
typedef struct cusparseDnVecDescr* cusparseDnVecDescr_t;
typedef struct cusparseSpVecDescr* cusparseSpVecDescr_t;
typedef const struct cusparseSpVecDescr* cusparseConstSpVecDescr_t;
typedef enum { CUSPARSE_STATUS_SUCCESS } cusparseStatus_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO } cusparseIndexBase_t;
typedef enum { CUSPARSE_INDEX_32I = 2 } cusparseIndexType_t;

extern "C" {
cusparseStatus_t cusparseXcoo2csr(
    cusparseHandle_t handle, const int* cooRowInd, int nnz, int m, int* csrSortedRowPtr, cusparseIndexBase_t idxBase);
cusparseStatus_t cusparseCreateDnVec(
    cusparseDnVecDescr_t* dnVecDescr, int64_t size, void* values, cudaDataType valueType);
cusparseStatus_t cusparseCreateSpVec(
    cusparseSpVecDescr_t* spVecDescr, int64_t size, int64_t nnz, void* indices, void* values,
    cusparseIndexType_t idxType, cusparseIndexBase_t idxBase, cudaDataType valueType);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t vecX, cusparseDnVecDescr_t vecY);
}
