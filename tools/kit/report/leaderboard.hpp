// Ranks the valid, certified games of a thread, comparing only like with like.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "playproof/verify.hpp"
#include "tools/kit/report/words.hpp"

namespace playproof {

class Leaderboard {
 public:
  struct Row {
    std::size_t rank = 0;
    std::string source;
    std::string claimed_name;
    std::optional<std::string> player;
    PublicKey key;
    Score score = 0;
    bool won = false;
    bool same_moves = false;  // Another key has the same deal and moves.
    Digest game{};
    std::size_t arrival = 0;

    const std::string& name() const { return player ? *player : claimed_name; }
  };

  struct Group {
    std::string rules;
    Options options;
    std::string deal;
    std::string phrase;
    std::string event;
    Assurance assurance = Assurance::kSelfSigned;

    auto operator<=>(const Group&) const = default;
    Message title() const;
    // What the ranking leaves open.
    Message caveat() const;
  };

  struct Board {
    Group group;
    std::vector<Row> rows;  // Best first.
  };

  // False if the item does not rank.
  bool add(const std::string& source, const Report& report);
  std::vector<Board> boards() const;

 private:
  struct Signers {
    decltype(PublicKey::bytes) first;
    bool several;
  };
  std::map<Group, std::map<decltype(PublicKey::bytes), Row>> best_;
  std::map<Digest, Signers> shared_games_;
  std::size_t arrivals_ = 0;
};

Cells board_cells(const Leaderboard::Board& board, const Voice& voice);

}  // namespace playproof
