// --dump-trace prints traces in place of the report.

// RUN: %exit 1 %samedev check %s %standins --dump-trace > %t.all
// RUN: FileCheck %s --check-prefixes=CHECK,EARLY < %t.all

// A verdict that is in the cache has a trace all the same.
// RUN: %exit 1 %samedev check %s %standins
// RUN: %exit 1 %samedev check %s %standins --dump-trace | diff %t.all -

// RUN: %exit 1 %samedev check %s %standins --dump-trace=demo::early | FileCheck %s --check-prefix=EARLY --implicit-check-not=unguarded
// RUN: %exit 2 %samedev check %s %standins --dump-trace=absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: there is no trace of an op named 'absent'

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

__global__ void kernel(void* data);

// CHECK:      op 'demo::unguarded' for CUDA, function 'unguarded'
// CHECK-NEXT:   schema (Tensor x) -> ()
// CHECK:        event {{[0-9]+}}: work at dump-trace.cu:[[#@LINE+8]]:3: kernel 'kernel'
// CHECK:          current device current_on_entry
// CHECK:        rule missing-guard
// CHECK-NEXT:     ask {{.*}}device(x){{.*}}
// CHECK:            possible
// CHECK:          late-guard yields to missing-guard
// CHECK:        finding missing-guard
static void unguarded(at::Tensor x) {
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(x.data_ptr());
}

// EARLY:      op 'demo::early' for CUDA, function 'early'
// EARLY:        event [[#LAUNCH:]]: work
// EARLY:          stream current_stream{{.*}}(current_on_entry)
// EARLY:        finding late-guard at dump-trace.cu:[[#@LINE+3]]
// EARLY-NEXT:     at event [[#LAUNCH]] if {{.*}}current_on_entry{{.*}}
static void early(at::Tensor x) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const c10::cuda::CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, stream>>>(x.data_ptr());
}

TORCH_LIBRARY(demo, m) { m.def("unguarded(Tensor x) -> ()"); }

TORCH_LIBRARY_IMPL(demo, CUDA, m) {
  m.impl("unguarded", &unguarded);
  m.impl("early", &early);
}
