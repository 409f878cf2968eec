#include "playproof/scan.hpp"
#include "tools/kit/app/check.hpp"

namespace playproof {

struct Scan::State final : CheckOutput {
  State(const Registry& games, Policy policy)
      : catalogue(games),
        check({.requirements = {.policy = std::move(policy)}, .ranks = true}, catalogue, {}, intake,
              *this) {
    intake.next();
  }

  void notice(const Notice& notice) override { warnings.push_back(notice.message.english()); }
  void unread(const Source& /*file*/, const Message& why) override {
    warnings.push_back(why.english());
  }
  void add_item(Checked&& checked, const Survey& /*so_far*/) override {
    items.push_back({std::move(checked.source), std::move(checked.report), checked.duplicate_of(),
                     checked.note.english()});
  }

  Catalogue catalogue;
  Intake intake;
  Check check;
  std::string encoding;
  std::vector<Item> items;
  std::vector<std::string> warnings;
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
  state_->check.add({.name = std::move(name)}, state_->encoding);
}

void Scan::feed(std::string_view bytes) {
  if (state_->intake.next() == nullptr) throw std::logic_error("Scan::feed needs Scan::open first");
  state_->intake.feed(bytes);
}

void Scan::close() {
  while (state_->intake.next() != nullptr) state_->intake.close();
}

std::vector<Scan::Item> Scan::take_items() {
  return std::exchange(state_->items, {});
}

std::vector<std::string> Scan::take_warnings() {
  return std::exchange(state_->warnings, {});
}

std::vector<Scan::Board> Scan::boards() const {
  std::vector<Board> boards;
  for (const Leaderboard::Board& ranked : state_->check.survey().boards()) {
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
