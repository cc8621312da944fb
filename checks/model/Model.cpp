// Indexes the tables by name.

#include "checks/model/Model.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"
#include <map>

namespace samedev::model {

using facts::TypeKind;
using llvm::StringRef;

namespace {

template <class Meaning> class NameIndex {
public:
  void add(StringRef Names, Meaning Means) {
    llvm::SmallVector<StringRef> Split;
    Names.split(Split, ' ', -1, /*KeepEmpty=*/false);
    for (StringRef Name : Split) {
      // An operator's own `*` or `[]` makes no glob.
      if (Name.split("::operator").first.find_first_of("*[") == Name.npos)
        Exact.try_emplace(Name, Means);
      else
        Globs.emplace_back(llvm::cantFail(llvm::GlobPattern::create(Name)),
                           Means);
    }
  }

  std::optional<Meaning> exact(StringRef Name) const {
    auto It = Exact.find(Name);
    return It == Exact.end() ? std::nullopt : std::optional(It->second);
  }

  std::optional<Meaning> find(StringRef Name) const {
    if (std::optional<Meaning> Found = exact(Name))
      return Found;
    for (const auto &[Pattern, Means] : Globs)
      if (Pattern.match(Name))
        return Means;
    return std::nullopt;
  }

private:
  llvm::StringMap<Meaning> Exact;
  std::vector<std::pair<llvm::GlobPattern, Meaning>> Globs;
};

struct Index {
  Index() {
    for (const Table &T :
         {declaredTable(), runtimeTable(), registrationTable(), dlpackTable(),
          tvmFfiTable(), cutlassTable(), stableAbiTable(), cudaTable(),
          torchTable(), stdTable()}) {
      for (const auto &R : T.Types)
        Types.add(R.Names, R.Means);
      for (const auto &R : T.Calls)
        Calls.add(R.Names, R.Means);
      for (const auto &R : T.Traits)
        Traits[R.Means].add(R.Names, true);
    }
  }

  NameIndex<TypeKind> Types;
  NameIndex<Effect> Calls;
  std::map<Trait, NameIndex<bool>> Traits;
};

} // namespace

static const Index &index() {
  static const Index Instance;
  return Instance;
}

/// How rows spell a kind of type.
static StringRef spelling(TypeKind Kind) {
  switch (Kind) {
  case TypeKind::Bool:
  case TypeKind::Integer:
    return "<Integer>";
  case TypeKind::String:
    return "<String>";
  case TypeKind::Pointer:
    return "<Pointer>";
  case TypeKind::Owner:
    return "<Owner>";
  case TypeKind::Optional:
    return "<Optional>";
  case TypeKind::List:
    return "<List>";
  case TypeKind::Map:
    return "<Map>";
  case TypeKind::Variant:
    return "<Variant>";
  case TypeKind::Callable:
    return "<Callable>";
  case TypeKind::Tensor:
    return "<Tensor>";
  case TypeKind::Device:
    return "<Device>";
  case TypeKind::Options:
    return "<Options>";
  case TypeKind::Stream:
    return "<Stream>";
  case TypeKind::Guard:
  case TypeKind::CudaGuard:
    return "<Guard>";
  case TypeKind::Registrar:
    return "<Registrar>";
  default:
    return "<>";
  }
}

/// The name as the tables have it.
static std::string knownName(StringRef Name) {
  // A project can put its copy of these in a namespace of its own.
  for (StringRef Library : {"::cub::", "::thrust::"})
    if (size_t At = Name.find(Library);
        At != StringRef::npos && Name.take_front(At) != "at::cuda")
      Name = Name.drop_front(At + 2);
  return cudaTwin(Name);
}

std::optional<TypeKind> kindOfType(StringRef Name) {
  return index().Types.find(knownName(Name));
}

StringRef unqualified(StringRef Name) {
  size_t At = Name.rfind("::");
  return At == StringRef::npos ? Name : Name.substr(At + 2);
}

Effect effectOf(const facts::Function &F, const facts::FileFacts &File) {
  const NameIndex<Effect> &Calls = index().Calls;
  std::string Known = F.ModelName.empty() ? knownName(F.Name) : F.ModelName;
  if (std::optional<Effect> E = Calls.exact(Known))
    return *E;
  TypeKind Result = File.Types[F.Result].Kind;
  if (F.IsConstructor && Result != TypeKind::Record)
    return Effect::Convert;

  StringRef Name = unqualified(Known);
  bool IsOperator = Name.starts_with("operator");
  if (!F.Parameters.empty() && (F.HasObject || IsOperator)) {
    TypeKind Kind = File.Types[F.Parameters.front().Type].Kind;
    for (StringRef Owner : {spelling(Kind), StringRef("<>")})
      if (std::optional<Effect> E = Calls.exact((Owner + "::" + Name).str()))
        return *E;
  }
  return Calls.find(Known).value_or(Effect::Foreign);
}

bool hasTrait(StringRef Name, Trait T) {
  return index().Traits.at(T).find(knownName(Name)).has_value();
}

} // namespace samedev::model
