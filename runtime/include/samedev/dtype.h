// Names the type of a tensor's elements.

#pragma once

#include <complex>
#include <cstdint>
#include <iterator>
#include <string>
#include <type_traits>

namespace samedev {

/// The numbers are those of DLDataTypeCode.
enum class DTypeCode : uint8_t {
  Int,
  UInt,
  Float,
  Opaque,
  BFloat,
  Complex,
  Bool,
  Float8E3M4,
  Float8E4M3,
  Float8E4M3B11FNUZ,
  Float8E4M3FN,
  Float8E4M3FNUZ,
  Float8E5M2,
  Float8E5M2FNUZ,
  Float8E8M0FNU,
  Float6E2M3FN,
  Float6E3M2FN,
  Float4E2M1FN,
  BComplex,
};

namespace detail {

struct DTypeFamily {
  const char* name;
  int min_bits;
  int max_bits;
};

/// Indexed by DTypeCode. A family has its least width, and the powers of two up
/// to its greatest.
inline constexpr DTypeFamily dtype_families[] = {
    {"int", 1, 128},          {"uint", 1, 128},
    {"float", 16, 128},       {"opaque", 8, 128},
    {"bfloat", 16, 16},       {"complex", 32, 128},
    {"bool", 8, 8},           {"float8_e3m4", 8, 8},
    {"float8_e4m3", 8, 8},    {"float8_e4m3b11fnuz", 8, 8},
    {"float8_e4m3fn", 8, 8},  {"float8_e4m3fnuz", 8, 8},
    {"float8_e5m2", 8, 8},    {"float8_e5m2fnuz", 8, 8},
    {"float8_e8m0fnu", 8, 8}, {"float6_e2m3fn", 6, 6},
    {"float6_e3m2fn", 6, 6},  {"float4_e2m1fn", 4, 4},
    {"bcomplex", 32, 32},
};

} // namespace detail

/// An element is `lanes` numbers of `bits` bits each, in the machine's byte
/// order, padded to whole bytes.
struct DType {
  DTypeCode code;
  uint8_t bits;
  uint16_t lanes = 1;

  [[nodiscard]] constexpr bool is_valid() const {
    if (family() >= std::size(detail::dtype_families) || lanes == 0) {
      return false;
    }
    const detail::DTypeFamily& widths = detail::dtype_families[family()];
    return bits >= widths.min_bits && bits <= widths.max_bits &&
        (bits == widths.min_bits || (bits & (bits - 1)) == 0);
  }

  [[nodiscard]] constexpr int64_t itemsize() const {
    return (int64_t{bits} * lanes + 7) / 8;
  }

  /// That of one real number, which is all that NumPy promises.
  [[nodiscard]] constexpr int64_t alignment() const {
    const bool pair = code == DTypeCode::Complex || code == DTypeCode::BComplex;
    return (bits / (pair ? 2 : 1) + 7) / 8;
  }

  /// `float32`, `bool`, `float8_e5m2`; with several lanes, `int8x4`.
  [[nodiscard]] std::string str() const {
    if (!is_valid()) {
      return "(code " + std::to_string(family()) + ", bits " +
          std::to_string(bits) + ", lanes " + std::to_string(lanes) + ")";
    }
    std::string name = detail::dtype_families[family()].name;
    if (code < DTypeCode::Bool || code == DTypeCode::BComplex) {
      name += std::to_string(bits);
    }
    return lanes == 1 ? name : name + "x" + std::to_string(lanes);
  }

  friend constexpr bool operator==(DType a, DType b) {
    return a.code == b.code && a.bits == b.bits && a.lanes == b.lanes;
  }

  friend constexpr bool operator!=(DType a, DType b) {
    return !(a == b);
  }

 private:
  [[nodiscard]] constexpr size_t family() const {
    return static_cast<size_t>(code);
  }
};

/// Specialise it, with a `static constexpr DType value`, for a type such as
/// `__half`.
template <typename T>
struct DTypeOf {
  static_assert(
      std::is_integral_v<T> || std::is_same_v<T, float> ||
          std::is_same_v<T, double>,
      "specialise samedev::DTypeOf for this element type");

  static constexpr DType value{
      std::is_floating_point_v<T> ? DTypeCode::Float
          : std::is_signed_v<T>   ? DTypeCode::Int
                                  : DTypeCode::UInt,
      sizeof(T) * 8};
};

template <>
struct DTypeOf<bool> {
  static constexpr DType value{DTypeCode::Bool, 8};
};

template <>
struct DTypeOf<std::complex<float>> {
  static constexpr DType value{DTypeCode::Complex, 64};
};

template <>
struct DTypeOf<std::complex<double>> {
  static constexpr DType value{DTypeCode::Complex, 128};
};

template <typename T>
inline constexpr DType dtype_of = DTypeOf<std::remove_cv_t<T>>::value;

} // namespace samedev
