// The reports of a checked game and of a leaderboard.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/kit/report/document.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {
namespace {

Message item_headline(const Report& report) {
  switch (report.verdict) {
    case Verdict::kValid:
      return !report.has_result() ? msg("A true record of a game that was not finished.")
             : !report.finished   ? msg("A legal run, with this score when it was cut.")
             : !report.record->header.certified ? msg("A legal game, but not a certified one.")
             : has_only_score(report)           ? msg("A legal game, with this score.")
             : report.won()                     ? msg("A legal win, with this score.")
                                                : msg("A legal game, but not a win.");
    case Verdict::kInvalid:
      return msg("This is false as it stands.");
    case Verdict::kUntrusted:
      return msg("A legal game, but it misses what you require.");
    case Verdict::kUnproven:
      return msg("Nothing proves this score.");
    case Verdict::kDamaged:
      return msg("This is damaged, and cannot be checked.");
    default:
      if (report.reason == reason::kRulesFailed)
        return msg("Its game's rules failed, so it cannot be checked.");
      return report.reason == reason::kOtherRules || report.reason == reason::kUnknownRules
                 ? msg("It needs its game's own rules.")
                 : msg("This release cannot check it.");
  }
}

// What the item says of itself, which for a fake is what a reader saw in the post.
std::optional<Score> claimed_score(const Checked& item) {
  if (const auto parts = split(item.code, '-'); parts.size() > 3) {
    std::string claim = fold_letters(parts[2]);
    return parse_score(claim.starts_with("NEG") ? claim.replace(0, 3, "-") : claim);
  }
  const auto& record = item.report.record;
  if (!record || !record->ending) return std::nullopt;
  const auto& seats = record->header.seats;
  if (std::ranges::count(seats, Seat::Kind::kPlayer, &Seat::kind) != 1) return std::nullopt;
  return record->ending->scores.at(std::ranges::find(seats, Seat::Kind::kPlayer, &Seat::kind) -
                                   seats.begin());
}

// The finder reads an L as a 1 and an O as a 0, in the game's word too.
std::string respelled(const std::string& code, const Registry& games) {
  std::vector<std::string_view> parts = split(code, '-');
  if (parts.size() < 3) return code;
  for (const Rules& rules : games.all()) {
    if (fold_letters(rules.code_word) == fold_letters(parts[1])) parts[1] = rules.code_word;
  }
  return upper_ascii(join(parts, "-"));
}

// What follows the name.
Message who_and_what(const Checked& item, const Phrasing& phrasing) {
  const Report& report = item.report;
  const Message who = report.player                      ? msg("(by the roster)")
                      : report.attributed && report.seat ? msg("(unconfirmed)")
                                                         : Message();
  Message score;
  if (report.verdict != Verdict::kInvalid && !report.scores.empty()) {
    score = score_words(report);
  } else if (const auto claimed = claimed_score(item)) {
    score = msg("claims {score}", *claimed);
  }
  const Header* header = report.record ? &report.record->header : nullptr;
  return list_of(
      {who, header != nullptr ? phrasing.game(header->rules, header->options) : Message(), score},
      " · ");
}

Message board_title(const Leaderboard::Group& group, const Phrasing& phrasing) {
  const Message game = phrasing.game(group.rules, group.options);
  if (!group.phrase.empty())
    return msg("{game}, on the shared deal \"{phrase}\"", game, group.phrase);
  if (group.event.empty()) return msg("{game}, each on their own deal", game);
  return group.assurance == Assurance::kRefereed
             ? msg("{game}, refereed, in the event {event}", game, group.event)
             : msg("{game}, in the event {event}, whose referee was not named", game, group.event);
}

}  // namespace

void Panel::add(Message label, Message words, Field::Role role) {
  if (words) fields.push_back({std::move(label), std::move(words), role});
}

Message Phrasing::game(const std::string& rules, const Options& options) const {
  return catalogue != nullptr ? catalogue->title_of(rules, options) : rules_words(rules, options);
}

Panel item_panel(const Listed& listed, const Phrasing& phrasing) {
  using Role = Field::Role;
  const Checked& item = listed.item;
  const Report& report = item.report;
  Panel panel{.places = listed.places,
              .verdict = report.verdict,
              .reason = report.reason,
              .headline = item_headline(report),
              .subject = who_and_what(item, phrasing),
              .message = message_of(report),
              .meaning = meaning_of(report),
              .name = report.player,
              .plays = report.record.has_value(),
              .game = {item.code, item.file}};
  if (phrasing.catalogue != nullptr)
    panel.game.code = respelled(item.code, phrasing.catalogue->games());
  if (report.attributed) {
    if (report.seat && !panel.name) panel.name = report.record->header.seats[*report.seat].name;
    for (const auto& [label, words] : signer_fields(report)) panel.add(label, words, Role::kDetail);
  } else if (report.record && phrasing.catalogue != nullptr) {
    // A page goes on to show the game, with its names.
    panel.add(msg("Who"), msg("nothing vouches for the names in this game"), Role::kDetail);
  }
  if (report.record && report.verdict != Verdict::kInvalid) {
    if (!report.scores.empty()) {
      if (report.seat) panel.score = report.scores[*report.seat];
      panel.add(report.seat ? msg("Score") : msg("Scores"), score_words(report), Role::kRestated);
    }
    if (item.rarity) panel.add(msg("Scale"), item.rarity->words(), Role::kAside);
    panel.add(msg("Game"), game_words(report), Role::kDetail);
    if (report.attributed && report.record->ending) {
      const std::int64_t time = *report.record->ending->time;
      panel.add(msg("Ended"),
                msg("{time}, by the signer's clock",
                    phrasing.time ? phrasing.time(time) : format_time(time)),
                Role::kDetail);
    }
  }
  panel.add(msg("Why"), panel.message, Role::kRestated);
  if (report.at_fault) panel.add(msg("At fault"), blamed_key(*report.at_fault), Role::kFact);
  panel.add(msg("Places"), listed.copies, Role::kFact);
  panel.add(msg("Moves"), listed.same_moves, Role::kFact);
  panel.add(msg("Note"), item.note, Role::kFact);
  return panel;
}

Listing board_listing(const Leaderboard::Board& board, const Phrasing& phrasing) {
  Listing listing{.title = phrasing.catalogue != nullptr ? board_title(board.group, phrasing)
                                                         : board.group.title(),
                  .cells = board_cells(board, *phrasing.voice),
                  .notes = board.notes(),
                  .role = Listing::Role::kMain,
                  .main_columns = 3,
                  .banner = board.group.banner()};
  listing.notes.insert(listing.notes.begin(), board.caveat());
  return listing;
}

}  // namespace playproof
