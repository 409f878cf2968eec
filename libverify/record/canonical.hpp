// A record's one binary spelling, and the hashes and signatures over it.
#pragma once

#include "libverify/record/bytes.hpp"
#include "playproof/record.hpp"

namespace playproof {

constexpr std::uint64_t kNewestRecordVersion = 2;
constexpr std::uint64_t kMaxSlot = (std::uint64_t{1} << 53) - 1;  // Exact in any JSON reader.

// The name that a bot has unless it is given one. It costs no bytes.
std::string default_bot_name(std::size_t seat);

// "finished", "forfeit", "abandoned" or "voided".
std::string_view ending_name(Ending::Kind kind);

// For a seed, its own check and the keys' IDs are zeros: a key under another ID is the same key,
// and must get the same deck.
enum class HeaderUse : std::uint8_t { kRecord, kSeed };
void encode_header(ByteWriter& out, const Header& header, HeaderUse use = HeaderUse::kRecord);
Bytes encode(const Record& record);
// Throws BadData unless the bytes are exactly what encode() gives for the result.
Record decode(ByteView bytes);

// What the seal signs: every byte before it.
Digest seal_digest(const Record& record);
// Of the header and the first `moves` moves.
Digest moves_digest(const Record& record, std::size_t moves);
// The key that seals a record with this header.
const std::optional<PublicKey>& sealing_key(const Header& header);

SignatureCheck check_seal(const Record& record, const Digest& digest);
SignatureCheck check_seal(const PublicKey& key, const Digest& digest, const Signature& signature);
// `own` lists which moves are the player's. A player cannot know the turn order before the end, so
// without it a referee could pass off a move in the player's name as a bot's and get it signed.
// From version 2 on, the other moves are not read.
MoveSignature sign_moves(const Record& record, std::span<const std::size_t> own,
                         const SecretKey& key);
SignatureCheck check_moves(const Record& record, std::span<const std::size_t> own,
                           const MoveSignature& signature);

}  // namespace playproof
