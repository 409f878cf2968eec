#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {
namespace {

std::string seat_json(const Seat& seat) {
  JsonObject object;
  object.text("name", seat.name);
  if (seat.kind == Seat::Kind::kPlayer) object.json("player", "true");
  if (seat.kind == Seat::Kind::kBot) object.text("bot", seat.bot);
  return object.close();
}

std::string deal_json(const Record& record, const Rules& rules) {
  const Deal& deal = record.header.deal;
  JsonObject object;
  if (const auto* listed = std::get_if<ListedDeal>(&deal)) {
    object.json("decks", json_list(listed->decks, [&](const std::vector<Card>& deck) {
                  return json_list(deck, [&](Card card) { return json_text(rules.cards[card]); });
                }));
  } else {
    object.text("kind", deal_name(deal));
  }
  if (const auto* keyed = std::get_if<KeyedDeal>(&deal)) {
    object.text("nonce", to_hex(keyed->nonce)).text("seed_check", to_hex(keyed->seed_check));
  } else if (const auto* shared = std::get_if<SharedDeal>(&deal)) {
    object.text("seed", shared->phrase);
  } else if (const auto* committed = std::get_if<CommittedDeal>(&deal)) {
    object.text("manifest", to_hex(committed->manifest)).number("slot", committed->slot);
    object.text("commitment", to_hex(committed->commitment));
    if (committed->nonce != Nonce{}) object.text("nonce", to_hex(committed->nonce));
    if (const auto secret = opened_secret(record)) object.text("secret", to_hex(*secret));
  }
  if (record.header.shuffle_order) object.json("shuffle_order", "true");
  return object.close();
}

std::string stand_in_json(const StandIn& stand_in) {
  JsonObject object;
  object.number("seat", stand_in.seat + 1).number("from_move", stand_in.after_moves + 1);
  return object.text("bot", stand_in.bot).text("cause", stand_in.cause).close();
}

std::string result_json(const Ending& ending, bool is_timed) {
  JsonObject object;
  object.json("scores", json_list(ending.scores, [](Score score) { return cat('"', score, '"'); }));
  if (ending.kind != Ending::Kind::kFinished) {
    object.text("ending", ending_name(ending.kind)).number("seat", ending.seat + 1);
    object.text("cause", ending.cause);
  }
  if (is_timed) object.number("elapsed_ms", ending.elapsed_ms);
  return object.close();
}

std::string signatures_json(const Record& record) {
  std::vector<std::string> list;
  if (const auto& by_player = record.move_signature) {
    list.push_back(JsonObject()
                       .text("by", "player")
                       .number("moves", by_player->moves)
                       .text("signature", to_base64(by_player->signature))
                       .close());
  }
  if (record.seal) {
    list.push_back(JsonObject()
                       .text("by", record.header.referee_key ? "referee" : "player")
                       .text("signature", to_base64(*record.seal))
                       .close());
  }
  return cat('[', join(list, ","), ']');
}

}  // namespace

std::string recorded_moves_json(std::span<const Move> moves, const Rules& rules) {
  std::string list = "[";
  for (auto move = moves.begin(); move != moves.end();) {
    if (move != moves.begin()) list += ',';
    const auto input = rules.ticks_per_second == 0
                           ? move
                           : std::find_if(move, moves.end(), [](Move each) { return each != 0; });
    list += input == move ? json_text(rules.moves[*move]) : cat(input - move);
    move = std::max(input, move + 1);
  }
  return list + ']';
}

std::string write_record(const Record& record, const Rules& rules, Layout layout) {
  const Header& header = record.header;
  JsonObject object(layout);
  object.number("playproof", header.version).text("rules", header.rules);
  if (!header.options.empty()) object.json("options", json_options(header.options));
  if (header.certified) object.json("certified", "true");
  if (header.timed) object.json("timed", "true");
  if (header.player_key || header.referee_key) {
    JsonObject keys;
    if (header.player_key) keys.text("player", header.player_key->text());
    if (header.referee_key) keys.text("referee", header.referee_key->text());
    object.json("keys", keys.close());
  }
  object.json("seats", json_list(header.seats, seat_json)).json("deal", deal_json(record, rules));
  object.json("moves", recorded_moves_json(record.moves, rules));
  if (!record.stand_ins.empty())
    object.json("stand_ins", json_list(record.stand_ins, stand_in_json));
  if (record.ending) {
    object.json("result", result_json(*record.ending, header.timed));
    if (record.ending->time) object.text("time", format_time(*record.ending->time));
  }
  if (record.move_signature || record.seal) object.json("signatures", signatures_json(record));
  return object.close();
}

std::string replay_file(const Record& record, const Rules& rules) {
  return write_record(record, rules, Layout::kFile);
}

}  // namespace playproof
