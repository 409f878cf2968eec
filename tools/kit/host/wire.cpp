#include "tools/kit/host/wire.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/view/table_json.hpp"

namespace playproof::wire {
namespace {

constexpr std::size_t kMostLegalMoves = 1024;  // As many as a MoveList holds.

JsonObject refusal_object(const Refused& refused) {
  JsonObject object;
  return object.text("type", "refused")
      .text("reason", refused.reason)
      .text("message", refused.message);
}

struct Writer {
  const Rules& rules;
  JsonObject object;

  JsonObject& type(std::string_view name) { return object.text("type", name); }

  void operator()(const Join& join) {
    type("join").number("protocol", 1).text("key", join.key.text()).text("name", join.name);
    if (join.slot != 0) object.number("slot", join.slot);
    object.text("challenge", to_hex(join.challenge)).text("signature", to_base64(join.signature));
    object.text("client", to_hex(join.client));
    if (join.is_retry) object.json("retry", "true");
    if (join.is_unnamed) object.json("unnamed", "true");
  }
  void operator()(const Accept& accept) {
    type("accept")
        .text("nonce", to_hex(accept.nonce))
        .text("signature", to_base64(accept.signature));
  }
  void operator()(const Ready& /*ready*/) { type("ready"); }
  void operator()(const Play& play) {
    type("move").text("move", rules.moves[play.move]).text("signature", to_base64(play.signature));
  }
  void operator()(const Ticks& ticks) {
    type("ticks")
        .json("moves", recorded_moves_json(ticks.moves, rules))
        .text("signature", to_base64(ticks.signature));
    if (ticks.is_last) object.json("last", "true");
  }
  void operator()(const Run& run) { type("run").text("secret", to_hex(run.secret)); }
  void operator()(const Taken& taken) { type("taken").number("ticks", taken.ticks); }
  void operator()(const Hello& hello) {
    type("hello")
        .number("protocol", 1)
        .text("challenge", to_hex(hello.challenge))
        .number("grace_seconds", hello.grace_seconds);
    if (!hello.title.empty()) object.text("title", hello.title).number("closes", hello.closes);
    if (!hello.site.empty()) object.text("site", hello.site);
  }
  void operator()(const Offer& offer) {
    type("offer").number("slot", offer.slot).text("commitment", to_hex(offer.commitment));
    object.text("name", offer.name).text("signature", to_base64(offer.signature));
  }
  void operator()(const Start& start) {
    type("start").json("record", write_record(start.record, rules, Layout::kLine));
  }
  void operator()(const Turn& turn) {
    type("turn")
        .json("played", played_json(turn.played, rules))
        .json("view", table_json(turn.view, rules));
    object.number("signed_moves", turn.last_signature.moves)
        .text("signature", to_base64(turn.last_signature.signature));
    object.json("legal", moves_json(turn.legal, rules));
  }
  void operator()(const End& end) {
    type("end").json("record", write_record(end.record, rules, Layout::kLine));
  }
  void operator()(const Refused& refused) { object = refusal_object(refused); }
  void operator()(const Unknown& /*unknown*/) { type("unknown"); }
};

template <typename Message>
std::string line_of(const Message& message, const Rules& rules) {
  Writer writer{rules, JsonObject()};
  std::visit(writer, message);
  return writer.object.close() + '\n';
}

std::string_view type_of(const Json& json) {
  const auto type = json.peek("type");
  if (!type) json.refuse("{place} is not an object with a \"type\"");
  const auto protocol = json.peek("protocol");
  if (protocol && protocol->integer(1, INT64_MAX) != 1) {
    throw BadData(reason::kNewerFormat,
                  msg("it uses a newer protocol than 1, which this release speaks"));
  }
  return type->text();
}

std::string read_name(const Json& json) {
  check_name(json.text(), msg("the name"));
  return std::string(json.text());
}

Turn read_turn(const Json& json, const Rules& rules) {
  const Fields fields =
      json.fields_among_others({"type", "played", "view", "signed_moves", "signature", "legal"});
  const std::size_t seats = rules.certified->bots.size() + 1;
  Turn turn{read_played(fields["played"], rules, seats),
            read_table(fields["view"], rules),
            {static_cast<std::size_t>(fields["signed_moves"].integer(0, INT32_MAX)),
             fields["signature"].base64<Signature>()}};
  if (rules.view_of && !turn.view.seats.empty() && turn.view.seats.size() != seats)
    fields["view"].refuse("{place} has the wrong number of seats");
  turn.legal = fields["legal"].moves(rules);
  const std::vector<Move>& legal = turn.legal;
  if (legal.empty() || legal.size() > kMostLegalMoves ||
      std::ranges::adjacent_find(legal, std::greater_equal()) != legal.end()) {
    fields["legal"].refuse("{place} must list 1 to {most} moves, in the game's own order",
                           kMostLegalMoves);
  }
  return turn;
}

Record read_game(const Json& json, const Rules& rules, const Registry& games) {
  Record record = read_record(json.fields_among_others({"type", "record"})["record"], games);
  if (record.header.rules != rules.id()) json.refuse("{place} holds a game of other rules");
  return record;
}

}  // namespace

std::string write(const FromPlayer& message, const Rules& rules) {
  return line_of(message, rules);
}

std::string write(const FromReferee& message, const Rules& rules) {
  return line_of(message, rules);
}

std::string write(const Refused& refused) {
  return refusal_object(refused).close() + '\n';
}

Refused no_event() {
  return {"no-event", msg("no event of this season is open now").english()};
}

FromPlayer read_from_player(std::string_view line, const Rules& rules) {
  const JsonDocument document(line);
  const Json json = document.root();
  const std::string_view type = type_of(json);
  if (type == "join") {
    const Fields fields =
        json.fields_among_others({"type", "protocol", "key", "name", "slot", "challenge",
                                  "signature", "client", "retry", "unnamed"});
    const auto slot = fields.find("slot");
    const auto client = fields.find("client");
    const auto retry = fields.find("retry");
    return Join{read_public_key(fields["key"]),
                read_name(fields["name"]),
                fields["challenge"].hex<Challenge>(),
                static_cast<std::uint64_t>(slot ? slot->integer(1, kMaxSlot) : 0),
                fields["signature"].base64<Signature>(),
                client ? client->hex<Challenge>() : Challenge(),
                retry && retry->boolean(),
                fields.find("unnamed") && fields["unnamed"].boolean()};
  }
  if (type == "accept") {
    const Fields fields = json.fields_among_others({"type", "nonce", "signature"});
    return Accept{fields["nonce"].hex<Nonce>(), fields["signature"].base64<Signature>()};
  }
  if (type == "move") {
    const Fields fields = json.fields_among_others({"type", "move", "signature"});
    return Play{read_move(fields["move"], rules), fields["signature"].base64<Signature>()};
  }
  if (type == "ticks") {
    const Fields fields = json.fields_among_others({"type", "moves", "signature", "last"});
    return Ticks{fields["moves"].moves(rules), fields["signature"].base64<Signature>(),
                 fields.find("last") && fields["last"].boolean()};
  }
  if (type != "ready")
    json.peek("type")->refuse("{place} must be join, accept, ready, move or ticks");
  return Ready{};
}

std::optional<Refused> read_refusal(const Json& json) {
  if (type_of(json) != "refused") return std::nullopt;
  const Fields fields = json.fields_among_others({"type", "reason", "message"});
  return Refused{printable(fields["reason"].text()), printable(fields["message"].text())};
}

FromReferee read_from_referee(std::string_view line, const Rules& rules, const Registry& games) {
  const JsonDocument document(line);
  const Json json = document.root();
  const std::string_view type = type_of(json);
  if (auto refused = read_refusal(json)) return *refused;
  if (type == "start") return Start{read_game(json, rules, games)};
  if (type == "end") return End{read_game(json, rules, games)};
  if (type == "hello") {
    const Fields fields = json.fields_among_others(
        {"type", "protocol", "challenge", "grace_seconds", "title", "closes", "site"});
    const auto title = fields.find("title");
    return Hello{fields["challenge"].hex<Challenge>(),
                 static_cast<std::uint64_t>(fields["grace_seconds"].integer(0, INT32_MAX)),
                 title ? read_name(*title) : "", title ? fields["closes"].integer(0, kLastTime) : 0,
                 fields.find("site") ? printable(fields["site"].text()) : ""};
  }
  if (type == "offer") {
    const Fields fields =
        json.fields_among_others({"type", "slot", "commitment", "name", "signature"});
    return Offer{static_cast<std::uint64_t>(fields["slot"].integer(1, kMaxSlot)),
                 fields["commitment"].hex<Digest>(), read_name(fields["name"]),
                 fields["signature"].base64<Signature>()};
  }
  if (type == "run") return Run{json.fields_among_others({"secret"})["secret"].hex<SlotSecret>()};
  if (type == "taken")
    return Taken{static_cast<std::size_t>(
        json.fields_among_others({"ticks"})["ticks"].integer(0, INT32_MAX))};
  if (type != "turn") return Unknown{};
  return read_turn(json, rules);
}

Digest join_digest(const Digest& manifest, const Challenge& referees, const Join& join) {
  ByteWriter rest;
  rest.number(join.slot);
  rest.text(join.name);
  return Hasher("join")
      .add(manifest)
      .add(referees)
      .add(join.challenge)
      .add(join.key.id)
      .add(join.key.bytes)
      .add(rest.bytes())
      .digest();
}

Digest offer_digest(const Digest& manifest, const Challenge& players, const Offer& offer) {
  ByteWriter rest;
  rest.number(offer.slot);
  rest.text(offer.name);
  return Hasher("offer")
      .add(manifest)
      .add(players)
      .add(offer.commitment)
      .add(rest.bytes())
      .digest();
}

}  // namespace playproof::wire
