// Element types, and a number of any of them.
#pragma once
#include <c10/macros/Macros.h>

namespace c10 {
enum class ScalarType : int8_t { Byte = 0, Int = 3, Long = 4, Half = 5, Float = 6, Double = 7, Bool = 11 };
constexpr ScalarType kByte = ScalarType::Byte;
constexpr ScalarType kInt = ScalarType::Int;
constexpr ScalarType kLong = ScalarType::Long;
constexpr ScalarType kHalf = ScalarType::Half;
constexpr ScalarType kFloat = ScalarType::Float;
constexpr ScalarType kDouble = ScalarType::Double;
constexpr ScalarType kBool = ScalarType::Bool;

class Scalar {
 public:
  Scalar(int vv);
  Scalar(int64_t vv);
  Scalar(double vv);
  float toFloat() const;
};
} // namespace c10

namespace caffe2 {
class TypeMeta {};
} // namespace caffe2

namespace c10 {
bool operator==(caffe2::TypeMeta m, ScalarType t);
} // namespace c10
