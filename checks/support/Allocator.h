// Tunes the C library's allocator for a program that fills much memory quickly.
// None of it changes a result.

#ifndef SAMEDEV_CHECKS_SUPPORT_ALLOCATOR_H
#define SAMEDEV_CHECKS_SUPPORT_ALLOCATOR_H

namespace samedev {

/// Each op's solver takes and frees some megabytes, which glibc would hand back
/// to the system, and fetch again, for every op.
void keepFreedMemory();

/// Asks for huge pages for about that much of what this thread allocates next.
/// Most systems give them only on request, and faults on small pages take a
/// tenth of a run. It takes address space at once, but memory only as needed.
void preferHugePages(unsigned Mebibytes = 60);

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_ALLOCATOR_H
