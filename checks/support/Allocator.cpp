#include "checks/support/Allocator.h"
#include "checks/support/MemoryLimit.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Process.h"
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>

namespace samedev {

void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
#endif
}

void preferHugePages(unsigned Mebibytes) {
  // Under a tight limit, address space counts for more than speed.
  if (addressSpaceLeft() >> 20U < 16 * uint64_t{Mebibytes})
    return;
  // With the settings above, a block this small comes from the heap, which
  // keeps it when it is freed.
  constexpr unsigned BlockMebibytes = 30;
  constexpr size_t BlockBytes = size_t{BlockMebibytes} << 20U;
  const size_t Page = llvm::sys::Process::getPageSizeEstimate();
  llvm::SmallVector<void *, 16> Blocks(Mebibytes / BlockMebibytes);
  for (void *&Block : Blocks)
    if (posix_memalign(&Block, Page, BlockBytes) == 0)
      madvise(Block, BlockBytes, MADV_HUGEPAGE);
  for (void *Block : Blocks)
    std::free(Block);
}

} // namespace samedev
