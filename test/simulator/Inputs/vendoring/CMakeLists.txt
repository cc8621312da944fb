cmake_minimum_required(VERSION 3.20)
project(ops CXX)

# find_package(Torch) would need more of CUDA's toolkit than the tests do.
add_library(ops MODULE csrc/ops.cpp)
set_target_properties(ops PROPERTIES PREFIX "" CXX_STANDARD 20)
target_include_directories(ops SYSTEM PRIVATE ${TORCH}/include)
target_link_libraries(ops PRIVATE ${TORCH}/lib/libtorch_cpu.so ${TORCH}/lib/libc10.so)
