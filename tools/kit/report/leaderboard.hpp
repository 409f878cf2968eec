// Ranks the valid, certified games of a thread, comparing only like with like.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "playproof/verify.hpp"
#include "tools/kit/report/copies.hpp"
#include "tools/kit/report/words.hpp"
#include "tools/kit/view/blind_scale.hpp"

namespace playproof {

class Leaderboard {
 public:
  // Whether a key signed a game whose deal and moves another key signed too.
  enum class Shared : std::uint8_t { kNone, kThisGame, kAnotherGame };

  struct Row {
    std::size_t rank = 0;
    std::vector<std::string> places;  // At least one.
    std::string claimed_name;
    std::optional<std::string> player;
    PublicKey key;
    Score score = 0;
    bool won = false;
    bool lost = false;
    Shared shared = Shared::kNone;
    Message note;
    std::optional<Rarity> rarity;
    Copies::Id id{};
    std::vector<std::uint8_t> record;  // Encoded, which keeps a long board small.
    std::size_t arrival = 0;

    bool same_moves() const { return shared != Shared::kNone; }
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
    // For the top of a board whose scores rest on the players' word.
    Message banner() const;
  };

  struct Board {
    Group group;
    std::vector<Row> rows;  // Best first.
    bool has_twin = false;  // Another board's phrase only looks like this one's.

    Message caveat() const;
    const BlindScale* scale() const;  // Null if no row has one.
    // What the scale means, and the rows' different notes, which board_cells() refers to by number.
    std::vector<Message> notes() const;
  };

  // False if the item does not rank. A member has one row, under `latest_key`, whichever key
  // signed.
  bool add(const Report& report, const Copies::Id& id, const Message& note,
           const std::optional<Rarity>& rarity,
           const std::optional<decltype(PublicKey::bytes)>& latest_key = {});
  std::vector<Board> boards(const Copies& copies, const Naming& naming) const;

 private:
  using Key = decltype(PublicKey::bytes);
  struct Entries {
    std::map<Key, Row> best;
    std::map<Copies::Tag, Key> first_signers;  // Of each game on a shared deal.
    std::set<Copies::Tag> shared_games;
    std::set<Key> sharers;
  };
  std::map<Group, Entries> groups_;
  std::size_t arrivals_ = 0;
};

Cells board_cells(const Leaderboard::Board& board, const Voice& voice);

}  // namespace playproof
