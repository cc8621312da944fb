// unordered-stream: tensors are used on another stream than the current one,
// with no event or wait between the two.

#include "checks/queries/Frames.h"
#include "checks/rules/OpRules.h"
#include "llvm/ADT/MapVector.h"

namespace samedev {

using namespace analysis;

/// A side stream goes by the first origin at its place, since a summary does
/// not tell the streams of one place apart. Any other is one of these.
using StreamId = int64_t;
static constexpr StreamId OnCurrent = -1;
static constexpr StreamId OnDefault = -2;
static constexpr StreamId OnUnknown = -3;

static StreamId identify(RuleContext &C, Term Stream) {
  if (Stream->is(TermKind::Number))
    return Stream->Number == CallersStream ? OnCurrent : OnDefault;
  if (!Stream->is(role::Stream))
    return OnUnknown;
  if (Stream->is(role::DefaultStream) || Stream->is(role::UnsetStream) ||
      Stream->is(role::StreamNumber))
    return OnDefault;
  if (!Stream->is(role::SideStream))
    return Stream->is(role::CurrentStream) ? OnCurrent : OnUnknown;
  const Origin *Own = C.originOf(Stream);
  if (!Own)
    return OnUnknown;
  return llvm::find_if(C.origins(),
                       [&](const Origin &L) {
                         return L.At.File == Own->At.File &&
                                L.At.Loc == Own->At.Loc && L.Call == Own->Call;
                       }) -
         C.origins().begin();
}

namespace {

/// Follows one point of one stream through later events, and keeps the
/// condition on which each stream, each CUDA event and the host come after it.
/// What cannot be told apart is taken to be ordered.
class Order {
public:
  Order(RuleContext &C, const Event &Work, StreamId From,
        llvm::ArrayRef<Event> Later)
      : C(C), T(C.T), Work(Work), From(From), Host(T.False) {
    Streams[From] = T.True;
    for (const Event &E : Later)
      step(E);
  }

  Term reaches(StreamId To) const {
    if (To == OnUnknown)
      return reachesAny();
    Term Any = Host;
    for (auto [Stream, When] : Streams)
      if (Stream == To || Stream == OnUnknown)
        Any = T.mkOr(Any, When);
    return Any;
  }

  /// Whether an event that the caller can wait for comes after it.
  Term reachesCaller(bool ReturnsObjects) const {
    Term Any = T.False;
    for (auto [CudaEvent, When] : Events)
      if (ReturnsObjects || !isOwn(CudaEvent))
        Any = T.mkOr(Any, When);
    return Any;
  }

private:
  static bool isOwn(Term CudaEvent) {
    return llvm::all_of(leaves(CudaEvent), [](Term Leaf) {
      return Leaf->is(role::Unknown) || Leaf->is(TermKind::Absent);
    });
  }
  static bool isDistinct(Term CudaEvent) {
    return CudaEvent->is(role::Unknown) && CudaEvent->Mentions == 0;
  }

  Term reachesAny() const {
    Term Any = Host;
    for (Term When : llvm::make_second_range(Streams))
      Any = T.mkOr(Any, When);
    return Any;
  }

  Term reachesStreamOf(const Event &E) const {
    Term Any = E.Streams.empty() ? reachesAny() : T.False;
    for (auto [When, Stream] : E.Streams)
      Any = T.mkOr(Any, T.mkAnd(When, reaches(identify(C, Stream))));
    return Any;
  }

  Term reachesEvent(Term Awaited) const {
    // The caller may have recorded one of its own.
    Term Any = T.truth(From == OnCurrent && !isOwn(Awaited));
    for (auto [CudaEvent, When] : Events)
      if (CudaEvent == Awaited || !isDistinct(CudaEvent) ||
          !isDistinct(Awaited))
        Any = T.mkOr(Any, When);
    return Any;
  }

  template <class Map, class Key> void add(Map &To, Key Which, Term When) {
    Term &Known = To.try_emplace(Which, T.False).first->second;
    Known = T.mkOr(Known, When);
  }

  void step(const Event &E) {
    Term Happens = E.BeforeLoops->All;
    if (E.Kind == EventKind::Record) {
      // An event forgets what was recorded in it before.
      if (auto *Old = Events.find(E.Global);
          Old != Events.end() && isDistinct(E.Global))
        Old->second = T.mkAnd(Old->second, T.mkNot(Happens));
      add(Events, E.Global, T.mkAnd(Happens, reachesStreamOf(E)));
    } else if (E.Kind == EventKind::Wait) {
      Term After = T.mkAnd(Happens, reachesEvent(E.Global));
      if (E.Streams.empty())
        Host = T.mkOr(Host, After);
      for (auto [When, Stream] : E.Streams)
        add(Streams, identify(C, Stream), T.mkAnd(When, After));
    } else if (E.Kind == EventKind::Synchronize) {
      // A wait for all streams is one for those of one device.
      if (E.Current && E.Reached == E.BeforeLoops)
        Happens = T.mkAnd(Happens, T.equal(E.Current, Work.Current));
      Host = T.mkOr(Host, T.mkAnd(Happens, reachesStreamOf(E)));
    } else if (E.Kind == EventKind::Transfer && From >= 0 &&
               model::hasTrait(C.origins()[From].Call,
                               model::Trait::Blocking)) {
      for (auto [When, Stream] : E.Streams)
        if (identify(C, Stream) == OnDefault)
          Host = T.mkOr(Host, T.mkAnd(Happens, When));
    }
  }

  RuleContext &C;
  Terms &T;
  const Event &Work;
  StreamId From;
  Term Host;
  llvm::SmallMapVector<StreamId, Term, 4> Streams;
  llvm::SmallMapVector<Term, Term, 4> Events;
};

} // namespace

static llvm::ArrayRef<Event> between(const Event &First, const Event &Last) {
  return {&First + 1, &Last};
}

/// Whether the fault is possible, unless code that cannot be seen has ordered
/// the streams. That leaves the op unverified.
static bool isCertain(RuleContext &C, const Event &E, Term Fault) {
  if (!C.isPossible(E, Fault))
    return false;
  llvm::SmallVector<const Event *> Doubts;
  for (const Event &Doubt : C.before(E))
    if (Doubt.Kind == EventKind::Doubt) {
      Fault = C.T.mkAnd(Fault, C.T.mkNot(Doubt.BeforeLoops->All));
      Doubts.push_back(&Doubt);
    }
  if (Doubts.empty() || C.isPossible(E, Fault))
    return true;
  C.Decisive.insert_range(Doubts);
  return false;
}

/// PyTorch uses and frees a tensor's memory in the current stream's order. What
/// the op allocates by other means is its own.
static Term usesTensors(RuleContext &C, const Event &E) {
  Term Any = C.T.False;
  for (const Buffer &B : E.Buffers) {
    const Origin *Placed = C.originOf(partsOf(C.T, B.Tensor).PlacedAt);
    if (!Placed || Placed->Call.empty())
      Any = C.T.mkOr(Any, C.T.mkAnd(C.isLive(B), isGpu(C.T, B.Device)));
  }
  return Any;
}

/// Whether the op's result may be, or hold, an event or a stream.
static bool returnsObjects(TypeRef Type) {
  if (Type.isPlain() || Type.is(facts::TypeKind::Tensor))
    return false;
  if (!Type.is(facts::TypeKind::List) && !Type.is(facts::TypeKind::Tuple) &&
      !Type.is(facts::TypeKind::Optional))
    return true;
  for (size_t N = 0; N != Type->Parts.size(); ++N)
    if (returnsObjects(Type.part(N)))
      return true;
  return false;
}

/// How work on a side stream can go wrong: at the work itself if it starts too
/// early, and at an exit if it ends too late.
static std::optional<Fault> faultOf(RuleContext &C, const Event &Work,
                                    Term When, StreamId Side) {
  Terms &T = C.T;
  Order Start(C, Work, OnCurrent, llvm::ArrayRef(C.Op.Events.data(), &Work));
  if (Term IsEarly = T.mkAnd(When, T.mkNot(Start.reaches(Side)));
      isCertain(C, Work, IsEarly))
    return Fault{&Work, IsEarly, Harm::Race};

  bool ReturnsObjects =
      returnsObjects({*C.Op.Entry->File, (*C.Op.Entry)->Result});
  for (const Event &Exit : C.events(EventKind::Exit)) {
    if (&Exit < &Work)
      continue;
    Order End(C, Work, Side, between(Work, Exit));
    Term IsJoined =
        T.mkOr(End.reaches(OnCurrent), End.reachesCaller(ReturnsObjects));
    if (Term IsLate =
            T.mkAnd(T.mkAnd(Work.condition(), When), T.mkNot(IsJoined));
        isCertain(C, Exit, IsLate))
      return Fault{&Exit, IsLate, Harm::Race};
  }
  return {};
}

static void checkSideStreams(RuleContext &C, const Event &Work) {
  for (auto [When, Stream] : Work.Streams) {
    StreamId Side = identify(C, Stream);
    if (Side < 0)
      continue;
    const Origin &Obtained = *C.originOf(Stream);
    if (C.isReported(Obtained.At) ||
        yields(C, RuleId::UnorderedStream, Subject::Streams, {Work}))
      continue;
    std::optional<Fault> Cause =
        faultOf(C, Work, C.T.mkAnd(When, usesTensors(C, Work)), Side);
    if (!Cause)
      continue;
    PendingFinding &D = C.report(*Cause, Obtained.At, Obtained.Stack);
    D.Before = Cause->At == &Work
                   ? "this stream does not wait for the current one in "
                   : "the current stream does not wait for this one in ";
    D.Notes = notesFor(Work, Work.What + " runs on it here");
  }
}

static Term isOn(RuleContext &C, const Event &E, StreamId Wanted) {
  Term Any = C.T.False;
  for (auto [When, Stream] : E.Streams)
    if (identify(C, Stream) == Wanted)
      Any = C.T.mkOr(Any, When);
  return Any;
}

static Term shareMemory(RuleContext &C, const Event &A, const Event &B) {
  Terms &T = C.T;
  Term Any = T.False;
  for (const Buffer &Left : A.Buffers)
    for (const Buffer &Right : B.Buffers)
      if (Left.Device == Right.Device &&
          partsOf(T, Left.Tensor).Storage == partsOf(T, Right.Tensor).Storage)
        Any = T.mkOr(Any, T.mkAnd(T.mkAnd(C.isLive(Left), Right.When),
                                  isGpu(T, Left.Device)));
  return Any;
}

/// A copy on the default stream and work on the current one do not wait for
/// each other.
static void checkTransfer(RuleContext &C, const Event &Copy) {
  Terms &T = C.T;
  Term IsOnDefault = isOn(C, Copy, OnDefault);
  for (const Event &Work : C.events(EventKind::Work)) {
    // A handle is listed beside the stream that it was given.
    Term IsOnCurrent =
        T.mkAnd(isOn(C, Work, OnCurrent), T.mkNot(isOn(C, Work, OnDefault)));
    Term Fault =
        T.mkAnd(T.mkAnd(IsOnDefault, IsOnCurrent), shareMemory(C, Work, Copy));
    if (Fault == T.False || C.isReported(Copy.At))
      continue;
    bool IsWorkFirst = &Work < &Copy;
    const Event &First = IsWorkFirst ? Work : Copy;
    const Event &Second = IsWorkFirst ? Copy : Work;
    Term IsOrdered = Order(C, Work, IsWorkFirst ? OnCurrent : OnDefault,
                           between(First, Second))
                         .reaches(IsWorkFirst ? OnDefault : OnCurrent);
    Fault = T.mkAnd(T.mkAnd(First.condition(), Fault), T.mkNot(IsOrdered));
    if (!isCertain(C, Second, Fault))
      continue;
    PendingFinding &D =
        C.report({&Second, Fault, Harm::SideStreamRace}, Copy.At, Copy.Stack);
    D.Before = Copy.What + " runs on the default stream, which nothing orders "
                           "against the current one, in ";
    D.Notes = notesFor(Work, "its memory reaches " + Work.What + " here");
  }
}

void checkUnorderedStream(RuleContext &C) {
  for (const Event &E : C.Op.Events) {
    if (E.Kind == EventKind::Work || E.Kind == EventKind::Transfer)
      checkSideStreams(C, E);
    if (E.Kind == EventKind::Transfer)
      checkTransfer(C, E);
  }
}

} // namespace samedev
