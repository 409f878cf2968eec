#include "tools/kit/host/migration.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/host/log_copies.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof {
namespace {

// A last line without its end was never on disk whole, so nobody had its answer.
std::vector<std::string_view> whole_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (!lines.empty()) lines.pop_back();
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  return lines;
}

void take_journal(std::string_view text, Disk& disk, const Ledger& ledger) {
  std::map<std::uint64_t, KeptGame> games;
  std::uint64_t log_lines = 0;
  bool is_damaged = false;
  for (const std::string_view line : whole_lines(text)) {
    try {
      const JsonDocument document(line);
      const Json json = document.root();
      if (const auto event = json.peek("event")) {
        if (event->hex<EventId>() != ledger.event().id()) return;
      } else if (const auto length = json.peek("log_lines")) {
        log_lines = length->integer(1, INT64_MAX);
      } else {
        const KeptGame more = KeptGame::read(json, ledger.event().rules());
        KeptGame& game = games[json.fields_among_others({"slot"})["slot"].integer(1, kMaxSlot)];
        game.moves.insert(game.moves.end(), more.moves.begin(), more.moves.end());
        game.signature = more.signature;
      }
    } catch (const BadData&) {
      is_damaged = true;
    }
  }
  if (ledger.lines() < log_lines) {
    throw Mistake(msg("cannot resume {file}: {why}", disk.log_name(ledger.position()),
                      msg("it has {lines} of the {journalled} lines that its journal saw written, "
                          "so it is an older "
                          "copy, and would deal decks that players have seen. Put the newest log "
                          "back, or begin a "
                          "new event under another name",
                          ledger.lines(), log_lines)));
  }
  // The damaged line may have been any game's latest move.
  if (is_damaged || !ledger.is_open()) return;
  for (const auto& [slot, game] : games)
    disk.put(cat(KeptGame::kFacts, slot), game.write(ledger.event().rules()));
}

// What a line of the member book did depended only on the lines before it.
class OldBook {
 public:
  void take(const Json& json) {
    if (const auto referee = json.peek("referee")) {
      first_ = {json.fields_among_others({"season"})["season"].hex<SeasonId>(),
                read_public_key(*referee)};
    } else if (const auto site = json.peek("site")) {
      site_ = site->text();
    } else if (json.peek("invite")) {
      const Fields fields = json.fields({"invite", "secret"});
      invited_[name_in(fields["invite"])] = fields["secret"].hex<InvitationSecret>();
    } else if (json.peek("admit")) {
      take_admission(json.fields({"admit", "key", "invitation"}));
    } else if (!json.peek("retired") && !json.peek("ended")) {
      json.fields({"site"});
    }
  }

  void forget_invitations() { invited_.clear(); }

  void move_into(Book& book, std::vector<Message>& warnings) const {
    if (!first_) return;
    book.begin(first_->first, first_->second);
    book.set_site(site_);
    book.set_allows_twins(true);
    const auto attempt = [&](const auto& change) {
      try {
        change();
      } catch (const Mistake& mistake) {
        warnings.push_back(mistake.message);
      }
    };
    for (const Change& admission : admissions_) {
      if (!book.members().has_had(admission.key))
        attempt([&] { book.admit(admission.name, admission.key); });
    }
    for (const auto& [id, key] : used_) book.note_used(id, key);
    for (const auto& invitation : invited_) {
      // The book may be older than the logs.
      if (book.members().key_of(invitation.first) == members_.key_of(invitation.first))
        attempt([&] { book.invite(invitation.first, invitation.second); });
    }
  }

 private:
  static std::string name_in(const Json& json) {
    check_name(json.text(), msg("a member's name"));
    return std::string(json.text());
  }

  void take_admission(const Fields& fields) {
    const std::string name = name_in(fields["admit"]);
    const Change admission{Change::Kind::kKey, name, fields["key"].hex<KeyBytes>(),
                           members_.key_of(name)};
    if (members_.objection(admission)) return;
    if (const auto id = fields.find("invitation")) {
      if (!invited_.contains(name) || invitation_id(invited_.at(name)) != id->hex<Digest>()) return;
      used_[id->hex<Digest>()] = admission.key;
    }
    invited_.erase(name);
    members_.apply(admission);
    admissions_.push_back(admission);
  }

  std::optional<std::pair<SeasonId, PublicKey>> first_;
  std::string site_;
  Members members_;
  std::vector<Change> admissions_;
  std::map<std::string, InvitationSecret> invited_;
  std::map<Digest, KeyBytes> used_;
};

}  // namespace

std::vector<Message> migrate(const OldFiles& old, Disk& disk, const Registry& games) {
  Ledger ledger(disk, games);
  LogCopies copies(disk, ledger, games);
  copies.take_in();
  copies.remember();
  if (old.book && !old.journals.empty() && old.journals.rbegin()->first > ledger.position()) {
    throw Mistake(
        msg("event {position} has opened before, but {file} is missing or is an older copy; put "
            "the newest logs back, or begin a new season in another folder",
            old.journals.rbegin()->first, disk.log_name(ledger.position() + 1)));
  }
  if (old.journals.contains(ledger.position()))
    take_journal(old.journals.at(ledger.position()), disk, ledger);

  std::vector<Message> warnings;
  if (!old.book) return warnings;
  OldBook old_book;
  for (const std::string_view line : whole_lines(*old.book)) {
    try {
      const JsonDocument document(line);
      old_book.take(document.root());
    } catch (const BadData&) {
      old_book.forget_invitations();
      warnings = {msg(
          "a line of the member book is damaged. It may have cancelled a link, so the links from "
          "before it no longer work; send new ones")};
    }
  }
  Book book(disk, ledger);
  old_book.move_into(book, warnings);
  return warnings;
}

}  // namespace playproof
