// Plain data survives an archive, and its paths move with their prefixes.

#include "checks/facts/Fields.h"
#include <gtest/gtest.h>

#include <random>

using namespace samedev;
using namespace samedev::facts;

static std::string moved(const std::string &Text) {
  const PathPrefixMap Before({"/old", "/old/venv", "/"});
  const PathPrefixMap After({"/new", "/lib", "/other"});
  return decode<std::string>(After, encode(Before, Text)).value_or("damaged");
}

TEST(Archive, APathMovesWithItsLongestAnchor) {
  EXPECT_EQ(moved("/old"), "/new");
  EXPECT_EQ(moved("/old/a.cu"), "/new/a.cu");
  EXPECT_EQ(moved("/old/venv/a.h"), "/lib/a.h");
  EXPECT_EQ(moved("/old/a.cu:1:2: no (lambda at /old/b.h:3)"),
            "/new/a.cu:1:2: no (lambda at /new/b.h:3)");
}

TEST(Archive, OtherTextStays) {
  for (const std::string Text :
       {"", "/", "/older/a.cu", "/usr/old/a.cu", "a/old"})
    EXPECT_EQ(moved(Text), Text);
}

static Node randomTree(std::mt19937_64 &Chance, unsigned Depth) {
  Node Tree;
  Tree.Value = static_cast<int64_t>(Chance()) >> (Chance() % 64);
  Tree.Loc.Line = static_cast<uint32_t>(Chance());
  for (uint64_t Left = Depth == 0 ? 0 : Chance() % 4; Left != 0; --Left)
    Tree.Operands.push_back(randomTree(Chance, Depth - 1));
  return Tree;
}

static bool areSame(const Node &A, const Node &B) {
  return A.Value == B.Value && A.Loc.Line == B.Loc.Line &&
         std::ranges::equal(A.Operands, B.Operands, areSame);
}

TEST(Archive, TreesComeBackWholeOrNotAtAll) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): it must repeat.
  std::mt19937_64 Chance(1);
  for (int Iteration = 0; Iteration < 200; ++Iteration) {
    const Node Tree = randomTree(Chance, 4);
    const std::string Bytes = encode({}, Tree);
    EXPECT_TRUE(areSame(decode<Node>({}, Bytes).value_or(Node()), Tree));
    EXPECT_FALSE(decode<Node>({}, Bytes.substr(0, Chance() % Bytes.size())));
    EXPECT_FALSE(decode<Node>({}, Bytes + "x"));
  }
}

TEST(Archive, AChecksumVouchesForTheBytesAndTheirName) {
  const Digest Name = digestOf("name");
  const std::string File = "payload" + checksumOf("payload", Name);
  EXPECT_EQ(withoutChecksum(File, Name), "payload");
  EXPECT_FALSE(withoutChecksum(File, digestOf("other")));
  for (size_t At = 0; At < File.size(); ++At) {
    std::string Altered = File;
    ++Altered[At];
    EXPECT_FALSE(withoutChecksum(Altered, Name));
    EXPECT_FALSE(withoutChecksum(File.substr(0, At), Name));
  }
}
