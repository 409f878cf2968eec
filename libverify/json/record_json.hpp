// A record as JSON: a replay file, or a line of a log.
#pragma once

#include "libverify/json/json.hpp"
#include "libverify/json/json_writer.hpp"
#include "playproof/record.hpp"

namespace playproof {

// These throw BadData. They check the spelling; the verifier checks the rest.
std::uint64_t format_version(const Json& json, std::uint64_t newest);
PublicKey read_public_key(const Json& json);
std::int64_t read_time(const Json& json);
Record read_record(const Json& json, const Registry& games);

// In a real-time game, a number stands for that many ticks without input.
std::string recorded_moves_json(std::span<const Move> moves, const Rules& rules);
std::string write_record(const Record& record, const Rules& rules, Layout layout);

}  // namespace playproof
