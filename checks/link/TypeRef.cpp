// What the analysis asks of a type.

#include "checks/link/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace samedev::analysis {

using facts::TypeKind;

bool TypeRef::isArithmetic() const {
  return is(TypeKind::Bool) || is(TypeKind::Integer) || is(TypeKind::Float) ||
         is(TypeKind::DeviceType);
}

bool TypeRef::isGuard() const {
  return is(TypeKind::Guard) || is(TypeKind::CudaGuard);
}

bool TypeRef::isStream() const {
  return is(TypeKind::Stream) ||
         (is(TypeKind::Pointer) && part().is(TypeKind::Record) &&
          part().has(model::Trait::StreamObject));
}

bool TypeRef::isHandle() const {
  return is(TypeKind::Pointer) && part().is(TypeKind::Record) &&
         part().has(model::Trait::HandleObject);
}

bool TypeRef::anyPart(
    llvm::function_ref<bool(const facts::Type &)> Property) const {
  llvm::SmallDenseSet<facts::TypeId, 8> Seen = {Id};
  llvm::SmallVector<facts::TypeId> Pending = {Id};
  while (!Pending.empty()) {
    const facts::Type &T = File->Types[Pending.pop_back_val()];
    if (Property(T))
      return true;
    for (const facts::Part &P : T.Parts)
      if (Seen.insert(P.Type).second)
        Pending.push_back(P.Type);
  }
  return false;
}

bool TypeRef::holdsTensors() const {
  return anyPart(
      [](const facts::Type &T) { return T.Kind == TypeKind::Tensor; });
}

bool TypeRef::holdsPointers() const {
  return anyPart([](const facts::Type &T) {
    return T.Kind == TypeKind::Pointer || T.HidesPointers;
  });
}

bool TypeRef::isPlain() const {
  // Only a pointer or a list lets a type hold itself, and a list seldom does.
  constexpr unsigned MaxNesting = 6;
  auto IsPlain = [](auto &Self, TypeRef T, unsigned Depth) -> bool {
    if (T.isArithmetic() || T.is(TypeKind::String) || T.is(TypeKind::Void))
      return true;
    if (Depth == MaxNesting || T->Parts.empty() || T.is(TypeKind::Pointer) ||
        T.is(TypeKind::Owner))
      return false;
    for (size_t N = 0; N != T->Parts.size(); ++N)
      if (!Self(Self, T.part(N), Depth + 1))
        return false;
    return true;
  };
  return IsPlain(IsPlain, *this, 0);
}

} // namespace samedev::analysis
