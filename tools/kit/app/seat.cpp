#include "tools/kit/app/seat.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/deal.hpp"

namespace playproof::app {
namespace {

using StopKind = Seat::Stop::Kind;

constexpr unsigned kMostRetries = 4;
constexpr unsigned kFirstPauseMs = 200;
constexpr unsigned kMostDoublings = 5;

Seat::Orders stop_for(StopKind kind, Message words) {
  return {.stop = Seat::Stop{kind, std::move(words)}};
}

}  // namespace

Seat::Seat(const Registry& games, const SecretKey& key, Wish wish)
    : games_(&games),
      key_(&key),
      wish_(std::move(wish)),
      remote_(games, key, wish_.name, wish_.referee) {
  if (wish_.start) remote_.resume(*wish_.start);
}

void Seat::connecting() {
  remote_.reconnected();
  awaits_manifest_ = true;
}

Seat::Orders Seat::received(std::string_view line) {
  try {
    return awaits_manifest_ ? greet(trim(line)) : follow(remote_.receive(trim(line)));
  } catch (const TurnedAway& refusal) {
    return refused(refusal);
  } catch (const BadReferee& fault) {
    return stop_for(StopKind::kDistrusted, fault.message);
  }
}

Seat::Orders Seat::greet(std::string_view line) {
  // A seat with a game takes no other event's manifest, so a fresh one reads it first.
  RemoteSeat reader(*games_, *key_, {}, wish_.referee);
  reader.receive(line);
  const Event& event = reader.event();
  Orders orders{.stop = mismatch(event)};
  if (event.manifest().season && (!orders.stop || orders.stop->kind != StopKind::kNotWished))
    orders.manifest = KeptManifest{event.id(), std::string(line)};
  if (!orders.stop) {
    if (wish_.wants_link && event.manifest().is_open() && !link_key_) {
      link_key_ = std::make_unique<SecretKey>(link_key(own_link(*key_, wish_.referee)));
      remote_ = RemoteSeat(*games_, *link_key_, wish_.name, wish_.referee);
      if (wish_.start) remote_.resume(*wish_.start);
    }
    remote_.receive(line);
    awaits_manifest_ = false;
  }
  return orders;
}

std::string Seat::link() const {
  const std::string& site = remote_.hello().site;
  return link_key_ && !site.empty()
             ? invitation_link(site, wish_.referee, own_link(*key_, wish_.referee))
             : "";
}

std::optional<Seat::Stop> Seat::mismatch(const Event& event) const {
  if (wish_.rules != nullptr && wish_.rules != &event.rules()) {
    return Stop{StopKind::kNotWished, msg("that event plays {rules}, not {wanted}",
                                          event.rules().name, wish_.rules->name)};
  }
  if (wish_.event && wish_.event != event.id()) {
    return Stop{StopKind::kNotWished,
                msg("that referee runs the event {id}, not the one given with --event",
                    to_hex(event.id()))};
  }
  if (wish_.season.empty()) return std::nullopt;
  const auto& place = event.manifest().season;
  const Message stranger = msg("it runs an event that is not of this season");
  if (!place) return Stop{StopKind::kDistrusted, stranger};
  if (to_hex(place->id) != wish_.season) return Stop{StopKind::kNotWished, stranger};
  if (place->position != wish_.position) {
    return Stop{remote_.start() ? StopKind::kSeeLog : StopKind::kRefused,
                msg("that event has closed"), "event-over"};
  }
  if (remote_.start() && event_of(remote_.start()->header) != event.id())
    return Stop{StopKind::kDistrusted, msg("it now runs another event than this game's")};
  return std::nullopt;
}

Seat::Orders Seat::follow(RemoteSeat::Step step) {
  switch (step.next) {
    case RemoteSeat::Next::kJoin:
      was_greeted_ = true;
      return {.is_greeted = true, .send = remote_.join()};
    case RemoteSeat::Next::kSaveStart:
      return start_is_kept_ ? kept(true) : Orders{.start = remote_.start()};
    case RemoteSeat::Next::kMove:
    case RemoteSeat::Next::kRun:
      failures_ = 0;
      refusal_.reset();
      return {.is_turn = true,
              .remark = remote_.was_overtaken()
                            ? msg("You moved from another client meanwhile, so that move counts.")
                            : Message()};
    case RemoteSeat::Next::kConclude:
      return end(verify(remote_.final_record(), *games_, {.referee = wish_.referee}));
    default:
      return {.send = std::move(step.reply)};
  }
}

Seat::Orders Seat::kept(bool has_worked) {
  start_is_kept_ = has_worked;
  if (has_worked) return {.send = remote_.ready()};
  return stop_for(StopKind::kNotKept, msg("the start line could not be saved, so no card was asked "
                                          "for; connect again once it can be"));
}

Seat::Orders Seat::refused(const TurnedAway& refusal) {
  const std::string& reason = refusal.reason;
  const Message meaning = meaning_of_refusal(reason, remote_.has_game());
  const bool has_ended = remote_.start() && (reason == "no-event" || reason == "event-over" ||
                                             reason == "no-such-game" || reason == "retired-key");
  refusal_ = Stop{
      has_ended ? StopKind::kSeeLog : StopKind::kRefused,
      meaning ? msg("the referee refused ({reason}): {why}", reason, meaning) : refusal.message,
      reason, refusal.message};
  const bool may_pass = reason == "paused" || reason == "busy" || reason == "idle";
  return may_pass && may_retry() ? retry(reason) : Orders{.stop = refusal_};
}

Seat::Orders Seat::lost(Message why) {
  if (may_retry()) return retry({});
  if (refusal_) return {.stop = refusal_};
  return stop_for(was_greeted_ && remote_.has_game() ? StopKind::kLost : StopKind::kUnreachable,
                  std::move(why));
}

// Only a game that exists is joined again, so no attempt ever begins unasked.
bool Seat::may_retry() const {
  return remote_.has_game() && (wish_.never_gives_up || (was_greeted_ && failures_ < kMostRetries));
}

Seat::Orders Seat::retry(std::string reason) {
  const unsigned least = kFirstPauseMs << std::min(failures_, kMostDoublings);
  // At random, so that a restarted server does not get everyone at once.
  const std::chrono::milliseconds pause(least + randombytes_uniform(least / 4));
  return {.retry = Retry{pause, failures_++ == 0, std::move(reason)}};
}

Seat::Orders Seat::conclude(std::string_view manifest, std::string_view line) {
  connecting();
  Orders greeting = received(manifest);
  return awaits_manifest_ ? greeting : end(verify(line, *games_, {.referee = wish_.referee}));
}

Seat::Orders Seat::end(Report report) const {
  if (report.reason == reason::kRulesFailed)
    return stop_for(StopKind::kRefused, message_of(report));
  const Message fault = remote_.discrepancy(report);
  if (!fault) return {.end = std::move(report)};
  Orders orders = stop_for(StopKind::kDistrusted, fault);
  if (report.record) orders.disputed = std::move(report);
  return orders;
}

Seat::Orders Seat::impossible_table() {
  return stop_for(StopKind::kDistrusted, msg("it showed a table that this game cannot have"));
}

}  // namespace playproof::app
