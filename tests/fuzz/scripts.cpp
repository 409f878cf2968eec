// Packed moves, and what a stranger's rules answer.
#include "libverify/record/packing.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tools/kit/script/messages.hpp"
#include "tools/kit/view/grid.hpp"

namespace playproof::fuzz {
namespace {

std::string packed(const std::vector<Move>& moves) {
  ByteWriter out;
  pack_moves(out, moves);
  return {out.bytes().begin(), out.bytes().end()};
}

std::vector<Move> unpacked(std::string_view bytes) {
  ByteReader in(bytes_of(bytes));
  return unpack_moves(in);
}

void fuzz_packed_moves(std::string_view input) {
  const std::vector<Move> as_moves(bytes_of(input).begin(), bytes_of(input).end());
  require(unpacked(packed(as_moves)) == as_moves);
  if (const auto moves = accepted([&] { return unpacked(input); }))
    require(unpacked(packed(*moves)) == *moves);
}

std::vector<std::string> packed_seeds() {
  return {packed({}), packed({0, 0, 0, 4, 0, 1}), packed({1023, 2, 0, 0})};
}

// Whatever it holds, the only failure is that of the rules, which blames no player.
void fuzz_rules_answer(std::string_view input) {
  using script::Answer;
  using script::RulesFailed;
  accepted<RulesFailed>([&] { return Answer(input, {}, 0).description(); });
  const script::Description rules{.name = "sample-1", .moves = {"a", "b", "c"}, .seats = 2};
  if (const auto made =
          accepted<RulesFailed>([&] { return Answer(input, rules, 0).advance(2, 8); })) {
    require(made->played <= 2 && made->drawn <= 8 && made->positions.size() == made->played + 1 &&
            made->scores.size() == 2);
    for (const script::Position& position : made->positions)
      require(position.turn < 2 &&
              std::ranges::all_of(position.legal, [](Move move) { return move < 3; }));
  }
  if (const auto table = accepted<RulesFailed>([&] { return Answer(input, rules, 0).view(); })) {
    for (const std::string& line : grid_lines(table->grid))
      require(line.find('\x1b') == std::string::npos);
  }
}

std::vector<std::string> rules_answer_seeds() {
  return {
      R"({"rules":{"name":"a-1","codeWord":"A","moves":["a","b"],"seats":1,"keys":{"a":"up"},"manual":"#","ticksPerSecond":60,"lines":{"start":1,"play":2,"over":3,"score":4,"view":5},"has":["name"]}})",
      R"({"played":1,"drawn":2,"positions":[0,2,0,1,1,1,2],"result":{"scores":["1","-2"],"won":[false,true]}})",
      R"({"view":{"grid":[["a",{"text":"b","colour":"#fff"}]],"facts":{"c":"d"}}})",
      R"({"failed":{"kind":"error","call":"play","played":1,"line":3,"text":"no"}})"};
}

const bool scripts_added = add_target({"packed-moves", fuzz_packed_moves, packed_seeds}) &&
                           add_target({"rules-answer", fuzz_rules_answer, rules_answer_seeds});

}  // namespace
}  // namespace playproof::fuzz
