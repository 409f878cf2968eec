#include "libverify/verifier/examine.hpp"

#include "common/cat.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/ending_words.hpp"
#include "libverify/record/pace.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/record/stand_ins.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

using MaybeFault = std::optional<Judgement>;

MaybeFault setup_fault(const Header& header, const Rules& rules) {
  if (header.player_key && header.referee_key && header.player_key->same_key(*header.referee_key)) {
    return Judgement{reason::kSelfRefereed, msg("one key is both the player and the referee")};
  }
  if (!header.certified) return {};
  if (std::holds_alternative<ListedDeal>(header.deal)) {
    return Judgement{reason::kChosenDeck,
                     msg("it is marked certified, but its cards were picked by hand")};
  }
  const auto& locked = rules.certified;
  const auto is_that_bot = [](const Seat& seat, const std::string& bot) { return seat.bot == bot; };
  if (!locked || header.options != locked->options ||
      header.shuffle_order != locked->shuffle_order ||
      header.seats[0].kind != Seat::Kind::kPlayer ||
      !std::ranges::equal(std::span(header.seats).subspan(1), locked->bots, is_that_bot)) {
    return Judgement{reason::kWeakerSetup,
                     msg("it is marked certified, but was not played on the game's locked set-up")};
  }
  return {};
}

MaybeFault deal_fault(const Record& record, const Seed& seed) {
  const auto* keyed = std::get_if<KeyedDeal>(&record.header.deal);
  if (keyed != nullptr && keyed->seed_check != seed_check(seed)) {
    return Judgement{
        reason::kCopiedDeal,
        msg("its cards were dealt for another key, name or set-up, so the game is a copy")};
  }
  const auto* committed = std::get_if<CommittedDeal>(&record.header.deal);
  if (committed != nullptr && committed->commitment != commit_to(*record.ending->secret)) {
    return Judgement{
        reason::kFalseOpening,
        msg("the secret opened at the end is not the one that the referee committed to")};
  }
  return {};
}

// Replays the moves, and lists in `own` those that a move signature must cover.
MaybeFault moves_fault(const Record& record, Match& match, Report& report,
                       std::vector<std::size_t>& own) {
  const Names& names = match.rules().moves;
  std::array<const Bot*, kMaxSeats> bots{};
  for (std::size_t seat = 0; seat < record.header.seats.size(); ++seat)
    bots.at(seat) = match.rules().find_bot(record.header.seats[seat].bot);
  auto stand_in = record.stand_ins.begin();
  match.expect(record.moves);
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    const Move move = record.moves[index];
    const auto fault = [&](Reason reason, Message message) {
      report.move = index + 1;
      return Judgement{reason, std::move(message)};
    };
    if (match.game().over()) {
      return fault(
          reason::kMovesAfterEnd,
          msg("move {number} ({move}) comes after the end of the game", index + 1, names[move]));
    }
    const std::size_t seat = match.game().turn();
    const Seat::Kind kind = record.header.seats[seat].kind;
    if (stand_in != record.stand_ins.end() && stand_in->after_moves == index) {
      if (stand_in->seat != seat) {
        return fault(reason::kFalseEnding,
                     msg("seat {seat} forfeits at move {number}, which was not its turn",
                         stand_in->seat + 1, index + 1));
      }
      bots[seat] = match.rules().find_bot((stand_in++)->bot);
    }
    if (bots[seat] != nullptr) {
      // Not play_bot(): with the recorded move, the CPU need not wait for the bot's to go on.
      const Move honest = match.ask(*bots[seat]);
      if (honest == move && match.play(record.moves[index])) continue;
      if (!match.play(honest))
        throw std::logic_error(cat("the bot ", bots[seat]->name, " made an illegal move"));
      return fault(
          reason::kPuppetBot,
          msg("move {number} ({move}) is not the bot's own: {bot} in seat {seat} plays {honest}",
              index + 1, names[move], bots[seat]->name, seat + 1, names[honest]));
    }
    if (!match.play(move)) {
      return fault(reason::kIllegalMove,
                   msg("move {number} ({move}) by seat {seat} is illegal: {rule}", index + 1,
                       names[move], seat + 1, match.view().why_illegal(move)));
    }
    if (kind == Seat::Kind::kPlayer && record.header.referee_key) own.push_back(index);
  }
  return {};
}

// The seal covers the player's signature too, so whoever sealed a bad one answers for it.
MaybeFault consent_fault(const Record& record, std::span<const std::size_t> own, Report& report) {
  if (!record.seal || !record.header.player_key || !record.header.referee_key) return {};
  const auto& signature = record.move_signature;
  if (signature && !own.empty() && signature->moves <= own.back()) {
    report.move = *std::ranges::lower_bound(own, signature->moves) + 1;
    return Judgement{
        reason::kUnsignedMove,
        msg("move {number} is in the player's name, but not signed by them", *report.move)};
  }
  if (signature && check_moves(record, own, *signature) == SignatureCheck::kGood) return {};
  return Judgement{
      reason::kUnsignedMove,
      msg("the player that it names did not sign this game, or not these moves as their own")};
}

MaybeFault ending_fault(const Record& record, const Match& match, const Report& report) {
  const Ending& ending = *record.ending;
  if (ending.kind == Ending::Kind::kFinished) {
    if (!match.game().over()) {
      return Judgement{
          reason::kFalseEnding,
          plural("it gives a final result, but after its {count} move the game is not over",
                 "it gives a final result, but after its {count} moves the game is not over",
                 record.moves.size())};
    }
  } else if (match.game().over() || match.game().turn() != ending.seat ||
             (match.bot_to_move() && ending.kind != Ending::Kind::kVoided)) {
    return Judgement{reason::kFalseEnding,
                     msg("it ends as {ending} on seat {seat}, which had no move to make",
                         ending_words(ending.kind), ending.seat + 1)};
  }
  const unsigned rate = match.rules().ticks_per_second;
  if (record.header.timed &&
      timing_of(record.moves.size(), rate, static_cast<std::int64_t>(ending.elapsed_ms)) !=
          Timing::kInTime) {
    return Judgement{reason::kOffPace,
                     msg("its ticks take {played} ms, which does not fit the {elapsed} ms on the "
                         "referee's clock",
                         ms_of_ticks(record.moves.size(), rate), ending.elapsed_ms)};
  }
  const auto [stated, real] = std::ranges::mismatch(ending.scores, report.scores);
  if (stated == ending.scores.end()) return {};
  return Judgement{reason::kWrongScore,
                   msg("it gives seat {seat} the score {stated}, but the moves give {real}",
                       stated - ending.scores.begin() + 1, *stated, *real)};
}

// Plays the game again, and puts what comes out in the report.
MaybeFault game_fault(const Record& record, const Rules& rules, Seals seals, Report& report) {
  if (record.header.referee_key && !record.ending) {
    check_header(record.header, rules);  // A start line: its cards are still secret.
    if (auto fault = setup_fault(record.header, rules)) return fault;
    return seals == Seals::kAssumedWithStarts ? std::nullopt : consent_fault(record, {}, report);
  }
  try {
    Match match(rules, record.header, opened_secret(record));
    report.seed = match.seed();
    if (auto fault = setup_fault(record.header, rules)) return fault;
    if (auto fault = deal_fault(record, match.seed())) return fault;
    std::vector<std::size_t> own;
    if (auto fault = moves_fault(record, match, report, own)) return fault;
    if (auto fault = consent_fault(record, own, report)) return fault;
    report.scores = match.scores();
    report.finished = match.game().over();
    report.winners = winners_of(match, record.stand_ins);
    return record.ending ? ending_fault(record, match, report) : std::nullopt;
  } catch (const Dealer::BadDeck& deck) {
    if (deck.missing) throw BadData(reason::kMalformed, message_of(deck));
    return Judgement{reason::kBadDeck, message_of(deck)};
  }
}

MaybeFault signature_fault(SignatureCheck check, bool by_referee) {
  switch (check) {
    case SignatureCheck::kGood:
      return {};
    case SignatureCheck::kWeakKey:
      return Judgement{reason::kWeakKey,
                       by_referee
                           ? msg("the referee's key is one for which anyone can make signatures")
                           : msg("the key is one for which anyone can make signatures")};
    case SignatureCheck::kNotCanonical:
      return Judgement{
          reason::kNonCanonicalSignature,
          by_referee
              ? msg("the referee's signature was rewritten after signing, by someone unknown")
              : msg("the signature was rewritten after signing, by someone unknown")};
    default:
      return Judgement{reason::kBadSignature,
                       by_referee
                           ? msg("the referee's signature does not match: the record was altered "
                                 "after signing, or never signed with that key, by someone unknown")
                           : msg("the signature does not match: the record was altered after "
                                 "signing, or never signed with that key, by someone unknown")};
  }
}

// Whether the seal fits once the stated scores are put back to the real ones.
bool only_scores_were_edited(const Record& record, const Report& report) {
  if (!record.ending || report.scores.empty() || record.ending->scores == report.scores)
    return false;
  Record restored = record;
  restored.ending->scores = report.scores;
  return check_seal(restored, seal_digest(restored)) == SignatureCheck::kGood;
}

std::optional<std::size_t> only_player_seat(const Header& header) {
  const auto& seats = header.seats;
  if (std::ranges::count(seats, Seat::Kind::kPlayer, &Seat::kind) != 1) return std::nullopt;
  return std::ranges::find(seats, Seat::Kind::kPlayer, &Seat::kind) - seats.begin();
}

void conclude_sound(Report& report, const Record& record) {
  const auto& ending = record.ending;
  if (!record.seal) {
    conclude(report, reason::kUnsigned,
             report.finished || ending
                 ? msg("the moves are legal, but nobody signed the record")
                 : msg("the moves are legal so far, but nobody signed the record"));
  } else if (!ending) {
    conclude(report, reason::kUnfinished,
             msg("the game was begun and signed, but has no result yet"));
  } else if (ending->kind == Ending::Kind::kVoided) {
    conclude(report, reason::kVoided,
             msg("the referee voided this game, so it counts for nothing"));
  } else if (!record.stand_ins.empty()) {
    conclude(
        report, reason::kOk,
        plural("the record is sound; seat {seats} forfeited, and a built-in bot played on for it",
               "the record is sound; seats {seats} forfeited, and built-in bots played on for them",
               record.stand_ins.size(),
               join(record.stand_ins, ", ", [](const StandIn& each) { return each.seat + 1; })));
  } else if (ending->kind == Ending::Kind::kCut) {
    conclude(report, reason::kOk,
             msg("the run was cut ({cause}), which accuses nobody; every move until then is legal, "
                 "and the score is right",
                 cause_words(ending->cause)));
  } else if (ending->kind == Ending::Kind::kFinished) {
    conclude(report, reason::kOk,
             msg("the signature holds, every move is legal and the score is right"));
  } else {
    conclude(report, reason::kOk,
             msg("the record is sound, but seat {seat} did not finish ({ending}: {cause}), which "
                 "is a loss, not cheating",
                 ending->seat + 1, ending_words(ending->kind), cause_words(ending->cause)));
  }
}

void judge_sealed(const Record& record, SignatureCheck seal, MaybeFault fault, Report& report) {
  const Header& header = record.header;
  if (const auto forged = signature_fault(seal, header.referee_key.has_value())) {
    if (!only_scores_were_edited(record, report)) {
      conclude(report, forged->reason, forged->message);
      return;
    }
    report.seat = only_player_seat(header);
    report_altered_claim(report, verbatim(report.seat ? cat(report.scores[*report.seat])
                                                      : join(report.scores, ", ")));
    return;
  }
  // A referee's fault must not appear under the player's name.
  report.attributed = !(fault && header.referee_key);
  report.seat = only_player_seat(header);
  if (!fault) {
    conclude_sound(report, record);
    return;
  }
  // A referee answers even for an illegal move: it accepted the move, and it could have brought
  // one about by showing the player other cards than it dealt.
  report.at_fault = sealing_key(header);
  // Anyone can sign as a referee, so the words name the key and not the office.
  if (header.referee_key) {
    fault->message = msg("{fault}; the key {key} signed this as referee, and answers for it",
                         fault->message, header.referee_key->text());
  }
  conclude(report, fault->reason, fault->message);
}

}  // namespace

void blame_nobody(Report& report, Reason reason, Message message) {
  conclude(report, reason, std::move(message));
  report.attributed = false;
  report.player.reset();
  report.at_fault.reset();
}

void report_altered_claim(Report& report, const Message& signed_score) {
  blame_nobody(
      report, reason::kAlteredClaim,
      msg("altered after signing, by someone unknown; the signed score is {score}", signed_score));
}

Report examine(Record record, const Registry& games, Digest* digest, Seals seals) {
  return catching_bad_data([&] {
    const Rules& rules = find_rules(games, record.header.rules);
    check_body(record, rules);
    Report report{.high_score = rules.high_score, .real_time = rules.ticks_per_second > 0};
    MaybeFault fault = game_fault(record, rules, seals, report);
    const Digest sealed = seal_digest(record);
    if (digest != nullptr) *digest = sealed;
    if (record.seal && seals != Seals::kChecked && !fault) {
      report.attributed = true;
      report.verdict = Verdict::kUnproven;
    } else if (record.seal) {
      judge_sealed(record,
                   seals == Seals::kChecked ? check_seal(record, sealed) : SignatureCheck::kGood,
                   std::move(fault), report);
    } else if (fault) {
      conclude(report, fault->reason, fault->message);
    } else {
      conclude_sound(report, record);
    }
    report.record = std::move(record);
    return report;
  });
}

Report verify(Record record, const Registry& games, const Policy& policy) {
  Report report = examine(std::move(record), games);
  apply_policy(report, policy);
  return report;
}

}  // namespace playproof
