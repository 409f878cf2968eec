#include "libverify/record/canonical.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/packing.hpp"

namespace playproof {
namespace {

enum Flag : unsigned {
  kCertified = 1,
  kShuffleOrder = 2,
  kPlayerKey = 4,
  kRefereeKey = 8,
  kPacked = 16,
  kTimed = 32
};
// Follows the three Seat::Kind values, and keeps a code short.
constexpr unsigned kSameBotAgain = 3;
constexpr std::string_view kBotName = "Bot ";

void encode_seats(ByteWriter& out, const std::vector<Seat>& seats) {
  out.number(seats.size());
  for (std::size_t index = 0; index < seats.size(); ++index) {
    const Seat& seat = seats[index];
    const bool is_bot = seat.kind == Seat::Kind::kBot;
    const bool again = is_bot && index > 0 && seats[index - 1].bot == seat.bot;
    out.number(again ? kSameBotAgain : static_cast<unsigned>(seat.kind));
    const bool unnamed =
        is_bot && seat.name.starts_with(kBotName) && seat.name == default_bot_name(index);
    out.text(unnamed ? std::string_view() : seat.name);
    if (is_bot && !again) out.text(seat.bot);
  }
}

std::vector<Seat> decode_seats(ByteReader& in) {
  std::vector<Seat> seats(in.size(kMaxSeats));
  for (std::size_t index = 0; index < seats.size(); ++index) {
    Seat& seat = seats[index];
    const std::uint64_t kind = in.number(index > 0 ? kSameBotAgain : kSameBotAgain - 1);
    seat.kind = kind == kSameBotAgain ? Seat::Kind::kBot : static_cast<Seat::Kind>(kind);
    seat.name = in.text();
    if (seat.kind != Seat::Kind::kBot) continue;
    if (seat.name.empty()) seat.name = default_bot_name(index);
    seat.bot = kind == kSameBotAgain ? seats[index - 1].bot : in.text();
  }
  return seats;
}

void encode_deal(ByteWriter& out, const Deal& deal, HeaderUse use) {
  out.number(deal.index());
  if (const auto* listed = std::get_if<ListedDeal>(&deal)) {
    out.number(listed->decks.size());
    for (const auto& deck : listed->decks) {
      out.number(deck.size());
      out.raw(deck);
    }
  } else if (const auto* keyed = std::get_if<KeyedDeal>(&deal)) {
    out.raw(keyed->nonce);
    out.raw(use == HeaderUse::kSeed ? decltype(keyed->seed_check){} : keyed->seed_check);
  } else if (const auto* shared = std::get_if<SharedDeal>(&deal)) {
    out.text(shared->phrase);
  } else {
    const auto& committed = std::get<CommittedDeal>(deal);
    out.raw(committed.manifest);
    out.number(committed.slot);
    out.raw(committed.commitment);
    out.raw(committed.nonce);
  }
}

Deal decode_deal(ByteReader& in) {
  switch (in.number(std::variant_size_v<Deal> - 1)) {
    case 0: {
      ListedDeal listed;
      listed.decks.resize(in.count());
      for (auto& deck : listed.decks) {
        const ByteView cards = in.raw(in.count());
        deck.assign(cards.begin(), cards.end());
      }
      return listed;
    }
    case 1:
      return KeyedDeal{in.array<Nonce>(), in.array<decltype(KeyedDeal::seed_check)>()};
    case 2:
      return SharedDeal{in.text()};
    default:
      return CommittedDeal{in.array<Digest>(), in.number(kMaxSlot), in.array<Digest>(),
                           in.array<Nonce>()};
  }
}

Header decode_header(ByteReader& in) {
  Header header;
  header.version = in.number(UINT32_MAX);
  if (header.version == 0 || header.version > kNewestRecordVersion) {
    throw BadData(header.version == 0 ? reason::kMalformed : reason::kNewerFormat,
                  msg("it is in format {version}, and this release reads up to format {newest}",
                      header.version, kNewestRecordVersion));
  }
  const std::uint64_t flags = in.number(kCertified | kShuffleOrder | kPlayerKey | kRefereeKey |
                                        (header.version > 1 ? kPacked | kTimed : 0U));
  header.timed = (flags & kTimed) != 0;
  header.packed = (flags & kPacked) != 0;
  header.certified = (flags & kCertified) != 0;
  header.shuffle_order = (flags & kShuffleOrder) != 0;
  header.rules = in.text();
  header.options = in.options();
  const auto key = [&] {
    return PublicKey{in.array<decltype(PublicKey::id)>(), in.array<decltype(PublicKey::bytes)>()};
  };
  if ((flags & kPlayerKey) != 0) header.player_key = key();
  if ((flags & kRefereeKey) != 0) header.referee_key = key();
  header.seats = decode_seats(in);
  header.deal = decode_deal(in);
  return header;
}

void encode_ending(ByteWriter& out, const std::optional<Ending>& ending, const Header& header) {
  out.number(ending ? static_cast<unsigned>(ending->kind) : 0U);
  if (!ending) return;
  if (ending->kind != Ending::Kind::kFinished) {
    out.number(ending->seat);
    out.text(ending->cause);
  }
  out.number(ending->time ? static_cast<std::uint64_t>(*ending->time) + 1 : 0);
  if (header.timed) out.number(ending->elapsed_ms);
  if (ending->secret) out.raw(*ending->secret);
  for (const Score score : ending->scores) out.signed_number(score);
}

std::optional<Ending> decode_ending(ByteReader& in, const Header& header) {
  const std::uint64_t kind = in.number(static_cast<unsigned>(Ending::Kind::kCut));
  if (kind == 0) return std::nullopt;
  Ending ending;
  ending.kind = static_cast<Ending::Kind>(kind);
  if (ending.kind != Ending::Kind::kFinished) {
    ending.seat = in.size(kMaxSeats);
    ending.cause = in.text();
  }
  if (const std::uint64_t time = in.number(kLastTime + 1); time != 0) {
    ending.time = static_cast<std::int64_t>(time - 1);
  }
  if (header.timed) ending.elapsed_ms = in.number(UINT32_MAX);
  if (std::holds_alternative<CommittedDeal>(header.deal)) ending.secret = in.array<SlotSecret>();
  ending.scores.resize(header.seats.size());
  for (Score& score : ending.scores) score = in.signed_number();
  return ending;
}

void encode_stand_ins(ByteWriter& out, const std::vector<StandIn>& stand_ins) {
  out.number(stand_ins.size());
  for (const StandIn& stand_in : stand_ins) {
    out.number(stand_in.seat);
    out.number(stand_in.after_moves);
    out.text(stand_in.bot);
    out.text(stand_in.cause);
  }
}

std::vector<StandIn> decode_stand_ins(ByteReader& in) {
  std::vector<StandIn> stand_ins(in.size(kMaxSeats));
  for (StandIn& stand_in : stand_ins)
    stand_in = {in.size(kMaxSeats), in.size(INT32_MAX), in.text(), in.text()};
  return stand_ins;
}

std::vector<Move> decode_moves(ByteReader& in) {
  std::vector<Move> moves;
  while (const std::uint64_t move = in.number(UINT16_MAX))
    moves.push_back(static_cast<Move>(move - 1));
  return moves;
}

void encode_until_move(ByteWriter& out, const Record& record, std::size_t moves) {
  encode_header(out, record.header);
  out.numbers_from_one(std::span(record.moves).first(moves));
}

void encode_until_seal(ByteWriter& out, const Record& record) {
  if (record.header.packed) {
    encode_header(out, record.header);
    pack_moves(out, record.moves);
  } else {
    encode_until_move(out, record, record.moves.size());
    out.number(0U);
  }
  if (record.header.version >= 2) encode_stand_ins(out, record.stand_ins);
  encode_ending(out, record.ending, record.header);
  out.number(record.move_signature ? record.move_signature->moves + 1 : 0);
  if (record.move_signature) out.raw(record.move_signature->signature);
}

Digest own_moves_digest(const Record& record, std::size_t moves, std::span<const std::size_t> own) {
  const bool covers_rivals = record.header.version == 1;
  ByteWriter out;
  // A run has one seat, and is signed anew every second.
  if (record.header.timed) pack_moves(out, std::span(record.moves).first(moves));
  for (const std::size_t position : record.header.timed ? own.first(0) : own) {
    out.number(position);
    if (!covers_rivals) out.number(record.moves[position]);
  }
  const Digest common = moves_digest(record, covers_rivals ? moves : 0);
  return Hasher("own-moves").add(common).add(out.bytes()).digest();
}

}  // namespace

std::string default_bot_name(std::size_t seat) {
  return cat(kBotName, seat + 1);
}

std::string_view ending_name(Ending::Kind kind) {
  constexpr std::array<std::string_view, 5> kNames{"finished", "forfeit", "abandoned", "voided",
                                                   "cut"};
  return kNames.at(static_cast<std::size_t>(kind) - 1);
}

void encode_header(ByteWriter& out, const Header& header, HeaderUse use) {
  out.number(header.version);
  out.number((header.certified ? kCertified : 0U) | (header.shuffle_order ? kShuffleOrder : 0U) |
             (header.player_key ? kPlayerKey : 0U) | (header.referee_key ? kRefereeKey : 0U) |
             (header.packed ? kPacked : 0U) | (header.timed ? kTimed : 0U));
  out.text(header.rules);
  out.options(header.options);
  for (const auto* key : {&header.player_key, &header.referee_key}) {
    if (!*key) continue;
    out.raw(use == HeaderUse::kSeed ? decltype(PublicKey::id){} : (*key)->id);
    out.raw((*key)->bytes);
  }
  encode_seats(out, header.seats);
  encode_deal(out, header.deal, use);
}

Bytes encode(const Record& record) {
  ByteWriter out;
  encode_until_seal(out, record);
  out.number(record.seal ? 1U : 0U);
  if (record.seal) out.raw(*record.seal);
  return out.take();
}

Record decode(ByteView bytes) {
  ByteReader in(bytes);
  Record record;
  record.header = decode_header(in);
  record.moves = record.header.packed ? unpack_moves(in) : decode_moves(in);
  if (record.header.version >= 2) record.stand_ins = decode_stand_ins(in);
  record.ending = decode_ending(in, record.header);
  if (const std::uint64_t moves = in.number(UINT32_MAX); moves != 0) {
    record.move_signature =
        MoveSignature{static_cast<std::size_t>(moves - 1), in.array<Signature>()};
  }
  if (in.number(1) != 0) record.seal = in.array<Signature>();
  if (!std::ranges::equal(encode(record), bytes)) {
    throw BadData(reason::kMalformed, msg("its bytes are not the one spelling that a record has"));
  }
  return record;
}

Digest seal_digest(const Record& record) {
  ByteWriter out;
  encode_until_seal(out, record);
  return Hasher("record").add(out.bytes()).digest();
}

Digest moves_digest(const Record& record, std::size_t moves) {
  ByteWriter out;
  encode_until_move(out, record, moves);
  return Hasher("record").add(out.bytes()).digest();
}

const std::optional<PublicKey>& sealing_key(const Header& header) {
  return header.referee_key ? header.referee_key : header.player_key;
}

void seal(Record& record, const SecretKey& key) {
  const auto& expected = sealing_key(record.header);
  if (!expected || !expected->same_key(key.public_key())) {
    throw std::invalid_argument("the header does not name this key as the one that seals it");
  }
  record.seal = sign(key, "seal", seal_digest(record));
}

SignatureCheck check_seal(const PublicKey& key, const Digest& digest, const Signature& signature) {
  return check_signature(key, "seal", digest, signature);
}

SignatureCheck check_seal(const Record& record, const Digest& digest) {
  return check_seal(*sealing_key(record.header), digest, *record.seal);
}

MoveSignature sign_moves(const Record& record, std::span<const std::size_t> own,
                         const SecretKey& key) {
  return {record.moves.size(),
          sign(key, "moves", own_moves_digest(record, record.moves.size(), own))};
}

SignatureCheck check_moves(const Record& record, std::span<const std::size_t> own,
                           const MoveSignature& signature) {
  if (signature.moves > record.moves.size()) return SignatureCheck::kBad;
  return check_signature(*record.header.player_key, "moves",
                         own_moves_digest(record, signature.moves, own), signature.signature);
}

}  // namespace playproof
