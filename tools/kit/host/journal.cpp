#include "tools/kit/host/journal.hpp"

#include "common/text.hpp"
#include "libverify/json/json.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/view/table_json.hpp"

namespace playproof::journal {
namespace {

constexpr std::int64_t kJournalVersion = 1;

bool is_of_event(const Json& first, const Event& event) {
  const auto version = first.peek("playproof");
  if (version && version->integer(1, INT64_MAX) > kJournalVersion)
    throw Mistake(msg("a later release wrote its journal; go on with that release"));
  return first.fields({"playproof", "type", "event"})["event"].hex<EventId>() == event.id();
}

void add_entry(Contents& contents, const Json& entry, const Rules& rules) {
  if (const auto length = entry.peek("log_lines")) {
    contents.log_lines = length->integer(1, INT64_MAX);
    return;
  }
  const Fields fields = entry.fields({"slot", "moves", "signature"});
  SignedMoves& game = contents.games[fields["slot"].integer(1, kMaxSlot)];
  for (const Move move : fields["moves"].moves(rules)) game.moves.push_back(move);
  game.signature = fields["signature"].base64<Signature>();
}

}  // namespace

std::string first_line(const Event& event) {
  JsonObject line;
  line.number("playproof", kJournalVersion).text("type", "journal");
  return line.text("event", to_hex(event.id())).close() + '\n';
}

std::string moves_line(std::uint64_t slot, const SignedMoves& made, const Rules& rules) {
  JsonObject line;
  line.number("slot", slot).json("moves", moves_json(made.moves, rules));
  return line.text("signature", to_base64(made.signature)).close() + '\n';
}

std::string log_length_line(std::uint64_t log_lines) {
  return JsonObject().number("log_lines", log_lines).close() + '\n';
}

Contents read(std::string_view text, const Event& event) {
  using State = Contents::State;
  Contents contents{State::kDamaged};
  bool is_first = true;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    try {
      const JsonDocument line(text.substr(0, end));
      if (!is_first) {
        add_entry(contents, line.root(), event.rules());
      } else if (is_of_event(line.root(), event)) {
        contents.state = State::kSound;
      } else {
        return {State::kOfAnotherEvent};
      }
    } catch (const BadData&) {
      contents.state = State::kDamaged;
    }
    is_first = false;
    text.remove_prefix(end + 1);
  }
  // The damaged line may have been any game's latest move.
  if (contents.state == State::kDamaged) contents.games.clear();
  return contents;
}

}  // namespace playproof::journal
