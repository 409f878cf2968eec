#include "playproof/scan.hpp"
#include "common/encoding.hpp"
#include "tools/kit/report/survey.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof {

struct Scan::State {
  State(const Registry& games, Policy given) : catalogue(games), policy(std::move(given)) {}

  Catalogue catalogue;
  Policy policy;
  Survey survey{catalogue, true, policy};
  std::string encoding;
  Decoder decoder;
  std::optional<ItemFinder> finder;
  std::vector<Item> items;
  std::vector<std::string> warnings;

  void check_what_was_found() {
    while (const auto item = finder->next()) {
      Checked checked = survey.add(*item, check_item(*item, catalogue.games(), policy));
      items.push_back({std::move(checked.source), std::move(checked.report), checked.duplicate_of(),
                       checked.note.english()});
    }
    for (const Notice& notice : finder->take_notices())
      warnings.push_back(notice.message.english());
  }
};

Scan::Scan(const Registry& games, Policy policy)
    : state_(std::make_unique<State>(games, std::move(policy))) {}
Scan::Scan(Scan&&) noexcept = default;
Scan& Scan::operator=(Scan&&) noexcept = default;
Scan::~Scan() = default;

void Scan::set_encoding(std::string name) {
  check_encoding(name);
  state_->encoding = std::move(name);
}

void Scan::read(std::string name, std::string_view bytes) {
  open(std::move(name));
  feed(bytes);
  close();
}

void Scan::open(std::string name) {
  close();
  state_->decoder = Decoder(state_->encoding, Decoder::EightBit::kLeave);
  state_->finder.emplace(state_->catalogue, std::move(name), ItemFinder::Origin::kNamedFile,
                         state_->encoding);
}

void Scan::feed(std::string_view bytes) {
  constexpr std::size_t kPiece = std::size_t{64} << 10;  // So that no whole file is copied.
  if (!state_->finder) throw std::logic_error("Scan::feed needs Scan::open first");
  for (std::size_t at = 0; at < bytes.size() && state_->finder->wants_more(); at += kPiece) {
    std::string text;
    state_->decoder.feed(bytes.substr(at, kPiece), text);
    state_->finder->feed(text);
    state_->check_what_was_found();
  }
}

void Scan::close() {
  if (!state_->finder) return;
  std::string text;
  state_->decoder.finish(text);
  state_->finder->feed(text);
  state_->finder->finish();
  state_->check_what_was_found();
  state_->finder.reset();
}

std::vector<Scan::Item> Scan::take_items() {
  return std::exchange(state_->items, {});
}

std::vector<std::string> Scan::take_warnings() {
  return std::exchange(state_->warnings, {});
}

std::vector<Scan::Board> Scan::boards() const {
  std::vector<Board> boards;
  for (const Leaderboard::Board& ranked : state_->survey.boards()) {
    Board& board =
        boards.emplace_back(Board{ranked.group.title().english(), ranked.caveat().english()});
    for (const Leaderboard::Row& row : ranked.rows)
      board.rows.push_back({row.rank, row.name(), row.key, row.score, row.won, row.same_moves(),
                            row.places.front(), row.places, row.note.english()});
  }
  return boards;
}

Roster read_roster(const std::string& file, std::string_view bytes,
                   std::vector<std::string>& warnings) {
  return read_roster(file, bytes, warnings, {});
}

Roster read_roster(const std::string& file, std::string_view bytes,
                   std::vector<std::string>& warnings, const std::string& encoding) {
  if (!encoding.empty()) check_encoding(encoding);
  RosterFile parsed = parse_roster(to_utf8(bytes, encoding), file);
  for (const Message& warning : parsed.warnings) warnings.push_back(warning.english());
  return std::move(parsed.roster);
}

}  // namespace playproof
