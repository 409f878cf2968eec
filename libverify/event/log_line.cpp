#include "libverify/event/log_line.hpp"

#include "common/cat.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

bool is_from_event(const Header& header, const Event& event) {
  const auto* deal = std::get_if<CommittedDeal>(&header.deal);
  return deal != nullptr && deal->manifest == event.digest() &&
         header.referee_key->same_key(event.manifest().key);
}

void describe(LogLine& line, const Record& record, const Event& event) {
  const Header& header = record.header;
  const auto& deal = std::get<CommittedDeal>(header.deal);
  line.kind =
      record.ending || !event.manifest().refereed() ? LogLine::Kind::kGame : LogLine::Kind::kStart;
  line.signature = record.seal.value_or(Signature{});
  line.slot = deal.slot;
  line.commitment = deal.commitment;
  line.ending = record.ending;
  line.stand_ins = record.stand_ins;
  if (!event.manifest().refereed()) {
    line.entrants = event.entrants_in(deal.slot);
  } else if (header.player_key) {
    line.header_digest = moves_digest(record, 0);
    line.player = Entrant{header.seats[0].name, {}, header.player_key->bytes};
  }
}

// Every part of a header goes into the seed. If any part were not checked, the organiser could vary
// it until a deck suited them.
std::optional<Finding> misfit(const LogLine& line, const Record& record, const Event& event) {
  const Header& header = record.header;
  const Manifest& manifest = event.manifest();
  const auto fault = [&](Reason why, Message message) {
    return Finding(line.number, why, std::move(message));
  };
  if (header.rules != manifest.rules || header.options != manifest.options ||
      header.certified != manifest.refereed() || (manifest.refereed() && !header.player_key)) {
    return fault(reason::kWrongSetup,
                 msg("game {slot} was not played under the event's rules and options", line.slot));
  }
  Header expected;
  if (manifest.refereed()) {
    const KeyBytes& player = header.player_key->bytes;
    // A season's members change from line to line, so its auditor checks them.
    if (event.find_player(player) == nullptr && !manifest.entrants.empty() && !manifest.season) {
      return fault(reason::kWrongEntrants,
                   msg("game {slot} was played by a key that is not on the roster", line.slot));
    }
    const std::string& name = header.seats[0].name;
    expected = event.refereed_header(line.slot, line.commitment, *header.player_key,
                                     manifest.season ? name : event.name_for(player, name),
                                     std::get<CommittedDeal>(header.deal).nonce);
  } else {
    if (line.slot > manifest.games)
      return fault(reason::kExtraGame,
                   msg("game {slot} is past the event's {games}", line.slot, manifest.games));
    if (!record.ending || record.ending->kind > Ending::Kind::kForfeit) {
      return fault(reason::kWrongSetup,
                   msg("game {slot} is neither finished nor forfeited, as a tournament's must be",
                       line.slot));
    }
    const auto is_other_bot = [&](const StandIn& each) { return each.bot != manifest.stand_in; };
    if (std::ranges::any_of(record.stand_ins, is_other_bot) ||
        (record.ending->kind == Ending::Kind::kForfeit && !manifest.stand_in.empty())) {
      return fault(
          reason::kWrongSetup,
          msg("after its forfeit, game {slot} does not go on as the manifest says", line.slot));
    }
    expected = event.tournament_header(line.slot, line.commitment, line.entrants);
  }
  if (header.seats != expected.seats) {
    return fault(reason::kWrongEntrants,
                 msg("game {slot} should have been played by {names}, in that order", line.slot,
                     join(expected.seats, ", ", [](const Seat& seat) { return seat.name; })));
  }
  if (header != expected)
    return fault(reason::kWrongSetup,
                 msg("game {slot} does not have the event's set-up", line.slot));
  return std::nullopt;
}

Finding unreadable(std::size_t number, Reason why, const Message& problem) {
  return {number, why, msg("this line cannot be read: {problem}", problem)};
}

Finding foreign(std::size_t number) {
  return {number, reason::kForeignGame, msg("this game is not from this event")};
}

// All the checks that need no replay. Returns whether it passed them.
bool check_cheaply(LogLine& line, const Record& record, const Rules& rules, const Event* event) {
  check_body(record, rules);
  check_header(record.header, rules);
  line.kind = LogLine::Kind::kStray;
  line.digest = seal_digest(record);
  line.signature = record.seal.value_or(Signature{});
  if (event == nullptr) return false;
  if (!is_from_event(record.header, *event)) {
    line.fault = foreign(line.number);
    return false;
  }
  describe(line, record, *event);
  if (!record.seal || check_seal(record, line.digest) != SignatureCheck::kGood) {
    line.fault.emplace(line.number, reason::kBadSignature,
                       msg("the event's key did not sign this game as it stands"));
  } else {
    line.fault = misfit(line, record, *event);
  }
  return !line.fault;
}

void check_record(LogLine& line, const Json& json, const Event* event, const Registry& games,
                  Seals seals) {
  Record record = read_record(json, games);
  const Rules& rules = find_rules(games, record.header.rules);
  if (!costly_bot_in(record, rules).empty()) {
    if (!check_cheaply(line, record, rules, event)) return;
    line.was_costly = true;
  }
  Report report = examine(std::move(record), games, &line.digest, seals);
  if (!report.record) {
    line.fault = unreadable(line.number, {report.reason, report.verdict}, message_of(report));
    return;
  }
  if (!report.attributed || report.verdict == Verdict::kInvalid) {
    line.fault.emplace(line.number, Reason{report.reason, Verdict::kInvalid}, message_of(report));
  }
  line.kind = LogLine::Kind::kStray;
  line.signature = report.record->seal.value_or(Signature{});
  if (event == nullptr) return;
  if (is_from_event(report.record->header, *event)) {
    describe(line, *report.record, *event);
    line.winners = std::move(report.winners);
    if (!line.fault) line.fault = misfit(line, *report.record, *event);
  } else if (!line.fault || report.at_fault) {
    // Anyone can seal a false game with their own key and add it to the file, so it is reported
    // only as foreign, and its fault is not held against this event.
    line.fault = foreign(line.number);
  }
}

LogLine check_member_line(const Json& json, std::size_t number, const Event& event) {
  LogLine line = trusted_line(read_member_line(json, event.manifest()), event);
  line.number = number;
  if (!signature_holds(*line.member, event.digest(), event.manifest().key)) {
    line.fault.emplace(number, reason::kMemberForged,
                       msg("the event's key did not sign this member line for this log"));
  }
  return line;
}

LogLine check_void_line(const Json& json, std::size_t number, const Event& event) {
  const VoidLine voided = read_void_line(json, event.manifest());
  LogLine line = trusted_line(voided, event);
  line.number = number;
  if (!signature_holds(voided, event.digest(), event.manifest().key))
    line.fault.emplace(number, reason::kBadSignature,
                       msg("the event's key did not sign this line for this log"));
  return line;
}

bool is_sound_and_sealed(const LogLine& line, const Event& event) {
  return !line.fault && (line.kind == LogLine::Kind::kGame || line.kind == LogLine::Kind::kStart) &&
         check_seal(event.manifest().key, line.digest, line.signature) == SignatureCheck::kGood;
}

}  // namespace

bool is_later_line(std::string_view type) {
  return type == "close" || type == "member" || type == "amendment" || type == "void";
}

Finding endless_line(std::size_t number) {
  return {number, reason::kPastLimit, msg("this line does not end, so the audit stops here")};
}

LogLine check_line(std::string_view text, std::size_t number, const Event* event,
                   const Registry& games, Seals seals) {
  LogLine line{.number = number};
  try {
    thread_local JsonDocument document("null");  // Its memory serves line after line.
    document.replace(text);
    const Json json = document.root();
    const auto type = json.peek("type");
    if (!type) {
      check_record(line, json, event, games, seals);
    } else if (event == nullptr) {
      line.kind = LogLine::Kind::kStray;
    } else if (type->text() == "manifest") {
      line.kind = LogLine::Kind::kStray;
      line.fault.emplace(number, reason::kExtraManifest,
                         msg("a log has one manifest, on its first line"));
    } else if ((type->text() == "member" || type->text() == "amendment") &&
               event->manifest().season) {
      line = check_member_line(json, number, *event);
    } else if (type->text() == "void" && !event->manifest().has_master()) {
      line = check_void_line(json, number, *event);
    } else {
      line.closing = std::make_unique<Closing>(read_closing(json, event->manifest()));
      line.kind = LogLine::Kind::kClosing;
    }
  } catch (const BadData& bad) {
    line.fault = unreadable(number, bad.reason, bad.message);
  }
  return line;
}

// Games and signatures push each other out of the CPU's caches, so all of one kind are done first.
std::vector<LogLine> check_lines(std::span<const NumberedLine> lines, const Event* event,
                                 const Registry& games, Seals seals) {
  std::vector<LogLine> checked;
  checked.reserve(lines.size());
  for (const auto [number, text] : lines)
    checked.push_back(check_line(text, number, event, games, std::max(seals, Seals::kAssumed)));
  if (seals != Seals::kChecked) return checked;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (checked[index].was_costly || checked[index].kind == LogLine::Kind::kUnreadable) continue;
    if (event == nullptr || !is_sound_and_sealed(checked[index], *event))
      checked[index] = check_line(lines[index].text, lines[index].number, event, games);
  }
  return checked;
}

LogLine trusted_line(const Record& record, std::vector<std::size_t> winners, const Event& event) {
  LogLine line{.digest = seal_digest(record), .winners = std::move(winners)};
  describe(line, record, event);
  return line;
}

LogLine trusted_line(const MemberLine& member, const Event& event) {
  return {.kind = LogLine::Kind::kMember,
          .digest = member.digest(event.digest()),
          .signature = member.signature,
          .member = std::make_unique<MemberLine>(member)};
}

LogLine trusted_line(const VoidLine& voided, const Event& event) {
  return {.kind = LogLine::Kind::kGame,
          .digest = voided.digest(event.digest()),
          .signature = voided.signature,
          .slot = voided.slot,
          .ending = Ending{Ending::Kind::kVoided, 0, std::string(VoidLine::kCause), voided.time},
          .is_void_line = true};
}

}  // namespace playproof
