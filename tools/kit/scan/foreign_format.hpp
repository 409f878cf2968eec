#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libverify/record/judgement.hpp"
#include "tools/kit/scan/text_window.hpp"

namespace playproof {

// The replays and codes that another program writes of a game. Nobody signed them, so none of
// this may give `valid`.
class ForeignFormat {
 public:
  // How far before a mark codes_at() may look.
  static constexpr std::size_t kLookBack = 512;

  struct Codes {
    std::vector<Judgement> judged;
    std::size_t end = 0;  // No mark before this needs another look.
  };

  virtual ~ForeignFormat() = default;

  virtual bool is_replay(std::string_view start_of_file) const = 0;
  virtual Report check_replay(std::string_view file, const Registry& games) const = 0;
  // "FILE is a replay of ...", for a command that does not read it.
  virtual Message what_a_replay_is(const std::string& file) const = 0;

  // A byte that each of its codes holds, and that begins no spelling of ours.
  virtual char mark() const = 0;
  // The codes around the mark at `offset`, and no earlier than `earliest`.
  virtual Codes codes_at(TextWindow& window, std::size_t earliest, std::size_t offset) const = 0;
};

}  // namespace playproof
