#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

bool flag(const Fields& fields, std::string_view key) {
  const auto value = fields.find(key);
  return value && value->boolean();
}

Seat read_seat(const Json& json) {
  const Fields fields = json.fields({"name", "player", "bot"});
  Seat seat;
  seat.name = nfc(fields["name"].text());
  if (flag(fields, "player")) seat.kind = Seat::Kind::kPlayer;
  if (const auto bot = fields.find("bot")) {
    if (seat.kind == Seat::Kind::kPlayer)
      json.refuse("{place} cannot be both the player and a bot");
    seat.kind = Seat::Kind::kBot;
    seat.bot = bot->text();
  }
  return seat;
}

// Returns the secret, which JSON shows beside its commitment but which belongs to the ending.
std::optional<SlotSecret> read_deal(const Json& json, const Rules& rules, Header& header) {
  const auto kind_given = json.peek("kind");
  const std::string_view kind = kind_given ? kind_given->text() : "decks";
  std::optional<SlotSecret> secret;
  if (kind == "decks") {
    ListedDeal listed;
    for (const Json& deck : json.fields({"kind", "decks", "shuffle_order"})["decks"].items()) {
      const auto cards = deck.cards(rules);
      listed.decks.emplace_back(cards.begin(), cards.end());
    }
    header.deal = std::move(listed);
  } else if (kind == "keyed") {
    const Fields fields = json.fields({"kind", "nonce", "seed_check", "shuffle_order"});
    header.deal = KeyedDeal{fields["nonce"].hex<Nonce>(),
                            fields["seed_check"].hex<decltype(KeyedDeal::seed_check)>()};
  } else if (kind == "shared") {
    header.deal = SharedDeal{nfc(json.fields({"kind", "seed", "shuffle_order"})["seed"].text())};
  } else if (kind == "committed") {
    const Fields fields =
        json.fields({"kind", "manifest", "slot", "commitment", "nonce", "secret", "shuffle_order"});
    const auto nonce = fields.find("nonce");
    header.deal =
        CommittedDeal{fields["manifest"].hex<Digest>(),
                      static_cast<std::uint64_t>(fields["slot"].integer(1, kMaxSlot)),
                      fields["commitment"].hex<Digest>(), nonce ? nonce->hex<Nonce>() : Nonce{}};
    if (const auto opened = fields.find("secret")) secret = opened->hex<SlotSecret>();
  } else {
    kind_given->refuse("{place} must be keyed, shared, committed or decks");
  }
  const auto shuffle_order = json.peek("shuffle_order");
  header.shuffle_order = shuffle_order && shuffle_order->boolean();
  return secret;
}

StandIn read_stand_in(const Json& json) {
  const Fields fields = json.fields({"seat", "from_move", "bot", "cause"});
  return {static_cast<std::size_t>(fields["seat"].integer(1, kMaxSeats) - 1),
          static_cast<std::size_t>(fields["from_move"].integer(1, INT32_MAX) - 1),
          std::string(fields["bot"].text()), std::string(fields["cause"].text())};
}

Ending read_result(const Json& json, bool is_timed) {
  const Fields fields = json.fields({"scores", "ending", "seat", "cause", "elapsed_ms"});
  Ending ending;
  if (is_timed || fields.find("elapsed_ms"))
    ending.elapsed_ms = fields["elapsed_ms"].integer(is_timed ? 0 : 1, UINT32_MAX);
  for (const Json& score : fields["scores"].items()) ending.scores.push_back(score.score());
  const auto kind = fields.find("ending");
  if (!kind) {
    if (fields.find("seat") || fields.find("cause"))
      json.refuse("{place} lacks the key \"ending\"");
    return ending;
  }
  for (const auto early : {Ending::Kind::kForfeit, Ending::Kind::kAbandoned, Ending::Kind::kVoided,
                           Ending::Kind::kCut}) {
    if (kind->text() == ending_name(early)) ending.kind = early;
  }
  if (ending.kind == Ending::Kind::kFinished)
    kind->refuse("{place} must be forfeit, abandoned, voided or cut");
  ending.seat = static_cast<std::size_t>(fields["seat"].integer(1, kMaxSeats) - 1);
  ending.cause = fields["cause"].text();
  return ending;
}

void read_signatures(const Json& json, Record& record) {
  const std::string_view sealer = record.header.referee_key ? "referee" : "player";
  for (const Json& item : json.items()) {
    const Fields fields = item.fields({"by", "moves", "signature"});
    const auto signature = fields["signature"].base64<Signature>();
    const std::string_view by = fields["by"].text();
    const auto moves = fields.find("moves");
    if (by == sealer && !moves && !record.seal) {
      record.seal = signature;
    } else if (by == "player" && moves && !record.move_signature && !record.seal) {
      record.move_signature =
          MoveSignature{static_cast<std::size_t>(moves->integer(0, INT32_MAX)), signature};
    } else {
      item.refuse("{place} is not a signature that the record's keys call for");
    }
  }
}

}  // namespace

std::uint64_t format_version(const Json& json, std::uint64_t newest) {
  const auto version = json.peek("playproof");
  if (!version) {
    throw BadData(reason::kMalformed,
                  msg("it is not a Playproof file: it has no \"playproof\" key"));
  }
  const auto number = static_cast<std::uint64_t>(version->integer(1, INT64_MAX));
  if (number > newest) {
    throw BadData(reason::kNewerFormat, msg("it is in format {version}, and this release reads up "
                                            "to format {newest}; get a newer one",
                                            number, newest));
  }
  return number;
}

PublicKey read_public_key(const Json& json) {
  const auto bytes = json.base64<std::array<std::uint8_t, 42>>();
  if (bytes[0] != 'E' || bytes[1] != 'd') json.refuse("{place} must be a minisign public key");
  return {first_bytes<8>(ByteView(bytes).subspan(2)), first_bytes<32>(ByteView(bytes).subspan(10))};
}

std::int64_t read_time(const Json& json) {
  const auto time = parse_time(json.text());
  if (!time) json.refuse("{place} must be a time in UTC, such as 2026-12-25T09:30:00Z");
  return *time;
}

Record read_record(const Json& json, const Registry& games) {
  Record record;
  Header& header = record.header;
  header.version = format_version(json, kNewestRecordVersion);
  const Fields fields =
      json.fields({"playproof", "rules", "options", "certified", "timed", "keys", "seats", "deal",
                   "moves", "stand_ins", "result", "time", "signatures"});
  const Rules& rules = find_rules(games, fields["rules"].text());
  header.rules = rules.id();
  header.packed = rules.packed;
  if (const auto options = fields.find("options")) header.options = options->options();
  header.certified = flag(fields, "certified");
  header.timed = flag(fields, "timed");
  if (const auto listed = fields.find("keys")) {
    const Fields keys = listed->fields({"player", "referee"});
    if (const auto key = keys.find("player")) header.player_key = read_public_key(*key);
    if (const auto key = keys.find("referee")) header.referee_key = read_public_key(*key);
  }
  const std::vector<Json> seats = fields["seats"].items();
  header.seats.reserve(seats.size());
  for (const Json& seat : seats) header.seats.push_back(read_seat(seat));
  const auto secret = read_deal(fields["deal"], rules, header);
  record.moves = fields["moves"].moves(rules);
  if (const auto stand_ins = fields.find("stand_ins")) {
    for (const Json& item : stand_ins->items()) record.stand_ins.push_back(read_stand_in(item));
  }

  const auto time = fields.find("time");
  if (const auto result = fields.find("result")) {
    record.ending = read_result(*result, header.timed);
    record.ending->secret = secret;
    if (time) record.ending->time = read_time(*time);
  } else if (time || secret) {
    json.refuse("{place} has a time or a secret, but lacks the key \"result\"");
  }
  if (const auto signatures = fields.find("signatures")) read_signatures(*signatures, record);
  return record;
}

}  // namespace playproof
