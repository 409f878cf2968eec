// What an `exec:` program is told, and what it may answer. docs/bots.md gives the protocol.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "tools/kit/view/seats.hpp"

namespace playproof {

// An `exec:` seat as the user gave it.
struct ProgramSeat {
  std::string command;             // Empty for a seat that is no program.
  std::vector<std::string> files;  // What it may read besides.
};

constexpr std::size_t kUsualMemoryMib = 512;

struct ProgramLimits {
  std::chrono::milliseconds move{1000};
  std::chrono::milliseconds startup{5000};
};
// For `play`, where no event sets a limit.
constexpr ProgramLimits kRelaxedLimits{std::chrono::seconds(10), std::chrono::seconds(5)};

// Each is a line, with its newline.
constexpr std::string_view kHelloLine = "{\"protocol\":1,\"type\":\"hello\"}\n";
// Only the rules, the options and the names are passed on.
std::string start_line(const Header& header, std::size_t seat);
std::string turn_line(const Rules& rules, std::size_t seat, const Table& table, const View& view,
                      std::span<const Played> unseen);
std::string end_line(const GameEnd& end, const Rules& rules);

// The move in a program's answer. Throws Forfeit.
Move parse_answer(std::string_view line, const Rules& rules, const View& view);

}  // namespace playproof
