#include "libverify/record/deal.hpp"

#include "libverify/record/canonical.hpp"

namespace playproof {

std::string_view deal_name(const Deal& deal) {
  constexpr std::array<std::string_view, 4> kNames{"decks", "keyed", "shared", "committed"};
  return kNames.at(deal.index());
}

Seed derive_seed(const Header& header, const std::optional<SlotSecret>& secret) {
  ByteWriter out;
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal)) {
    out.text(shared->phrase);
    out.text(header.rules);
    out.options(header.options);
    return Hasher("seed/shared").add(out.bytes()).digest();
  }
  encode_header(out, header, HeaderUse::kSeed);
  if (std::holds_alternative<CommittedDeal>(header.deal)) {
    if (!secret) throw std::invalid_argument("a committed deal needs its secret");
    out.raw(*secret);
  }
  return Hasher("seed/header").add(out.bytes()).digest();
}

std::unique_ptr<Game> dealt_game(const Rules& rules, const Header& header, const Seed& seed) {
  const std::size_t seats = header.seats.size();
  const auto* listed = std::get_if<ListedDeal>(&header.deal);
  return rules.start(header.options, listed != nullptr ? Dealer(listed->decks, seats)
                                                       : Dealer(seed, seats, header.shuffle_order));
}

decltype(KeyedDeal::seed_check) seed_check(const Seed& seed) {
  return first_bytes<4>(Hasher("seed-check").add(seed).digest());
}

Digest commit_to(const SlotSecret& secret) {
  return Hasher("slot-commitment").add(secret).digest();
}

std::optional<SlotSecret> opened_secret(const Record& record) {
  return record.ending ? record.ending->secret : std::nullopt;
}

EventId event_id(const PublicKey& referee, const Digest& manifest) {
  return first_bytes<16>(Hasher("event-id").add(referee.bytes).add(manifest).digest());
}

std::optional<EventId> event_of(const Header& header) {
  const auto* committed = std::get_if<CommittedDeal>(&header.deal);
  if (committed == nullptr || !header.referee_key) return std::nullopt;
  return event_id(*header.referee_key, committed->manifest);
}

Digest game_identity(const Record& record, const Seed& seed) {
  Record bare;
  bare.header.rules = record.header.rules;
  bare.header.options = record.header.options;
  bare.header.shuffle_order = record.header.shuffle_order;
  bare.header.seats.resize(record.header.seats.size());
  bare.moves = record.moves;
  const bool listed = std::holds_alternative<ListedDeal>(record.header.deal);
  if (listed) bare.header.deal = record.header.deal;
  return Hasher("game").add(listed ? Seed{} : seed).add(encode(bare)).digest();
}

}  // namespace playproof
