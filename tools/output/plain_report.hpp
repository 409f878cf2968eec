// Verdicts in words, for a reader who knows no cryptography.
#pragma once

#include <array>
#include <string>

#include "playproof/verify.hpp"
#include "tools/system/failure.hpp"

namespace playproof {

void print_verdict(Verdict verdict);
// "  Label   text", wrapped under itself.
void print_field(std::string_view label, std::string_view text);
void print_report(const std::string& source, const Report& report, const std::string& duplicate_of);

// The first row holds the titles. A column of numbers is aligned to the right.
void print_table(const std::vector<std::vector<std::string>>& cells);

// Breaks text at spaces into lines of at most `width` columns, and within a longer word.
std::vector<std::string> wrap(std::string_view text, std::size_t width);
// "calc-1", or "blackjack-1 (rounds 20)".
std::string rules_text(const std::string& rules, const Options& options);

// The end of a key's text, since its start is the ID, which anyone can copy.
std::string key_ending(const std::array<std::uint8_t, 32>& key);

// Counts verdicts, for the summary and the exit status.
class Tally {
 public:
  void add(Verdict verdict) { ++counts_[static_cast<std::size_t>(verdict)]; }
  std::size_t total() const;
  // "3 valid, 1 invalid".
  std::string text() const;
  ExitStatus exit_status() const;

 private:
  std::array<std::size_t, 6> counts_{};
};

// Reports what could not be read, and gives the exit status of `verify` or `audit`.
ExitStatus conclude_run(const Tally& tally, const std::vector<std::string>& failures,
                        std::string_view if_nothing);

}  // namespace playproof
