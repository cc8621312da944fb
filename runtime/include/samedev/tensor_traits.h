// Teaches the checks a type of your own.

#pragma once

namespace samedev {

/// Give a specialisation one static function, `parts`, that returns what is to
/// be compared: anything that a check takes, such as a tensor or a device, or a
/// tuple of such things.
///
///   template <>
///   struct samedev::TensorTraits<Layer> {
///     static auto parts(const Layer& layer) {
///       return std::tie(layer.weight, layer.bias);
///     }
///   };
///
/// The linter reads that function, so a member that it forgets is reported.
template <class T, class Enable = void>
struct TensorTraits {};

} // namespace samedev
