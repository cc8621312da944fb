// Clang's CUDA wrapper includes this header of cuRAND's, whether or not the
// source uses it. This one is found only where cuRAND is not installed.
