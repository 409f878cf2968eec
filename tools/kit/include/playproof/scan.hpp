// Finds, checks and ranks the codes in any text, as `playproof verify` does. Link playproof::kit.
//
//   playproof::Scan scan(playproof::builtin_games());
//   scan.read("thread.html", bytes);
//   for (const auto& item : scan.take_items())
//     std::cout << item.source << ": " << to_string(item.report.verdict) << '\n';
//   for (const auto& board : scan.boards())
//     std::cout << board.title << " is led by " << board.rows[0].name << '\n';
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/verify.hpp"

namespace playproof {

class Scan {
 public:
  struct Item {
    std::string source;  // "NAME:LINE", or the name alone where the file is one replay.
    Report report;
    // The source of an earlier item with the same deal and moves. Either may be the copy.
    std::string duplicate_of;
    std::string note;  // What a reader should weigh beside the verdict, if anything.
  };

  // A key's best valid, certified game.
  struct Row {
    std::size_t rank = 0;  // From 1; equal scores share one.
    std::string name;      // The roster's if the policy has one, and else the signer's own claim.
    PublicKey key;
    Score score = 0;
    bool won = false;
    bool same_moves = false;  // It signed a game here whose deal and moves another key signed too.
    std::string source;
    std::vector<std::string> places;  // `source`, and wherever else the game was found.
    std::string note;
  };

  // Games are compared only within one rule set, options, kind of deal and assurance.
  struct Board {
    std::string title;
    std::string caveat;     // What the ranking leaves open. Show it with the rows.
    std::vector<Row> rows;  // Best first.
  };

  // `games` must outlive the scan.
  explicit Scan(const Registry& games, Policy policy = {});
  Scan(Scan&& other) noexcept;
  Scan& operator=(Scan&& other) noexcept;
  ~Scan();

  // For the files that are opened from now on, as `verify --encoding` does. Throws
  // std::invalid_argument for a name that iconv does not know.
  void set_encoding(std::string name);

  // A whole file as it was saved.
  void read(std::string name, std::string_view bytes);
  // The same in pieces of any size. Without an open file, feed() throws std::logic_error.
  void open(std::string name);
  void feed(std::string_view bytes);
  void close();

  // What was found since the last call, in order. The boards do not need it to be kept.
  std::vector<Item> take_items();
  // What was passed over, and why. Show these, or a fake may go unmentioned.
  std::vector<std::string> take_warnings();

  std::vector<Board> boards() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Reads `NAME PUBLIC-KEY` lines, or a spreadsheet's export, for Policy::roster. Adds to `warnings`
// what it was unsure of. Throws std::invalid_argument, which names `file` and the line.
Roster read_roster(const std::string& file, std::string_view bytes,
                   std::vector<std::string>& warnings);
// The same for a file that is not in UTF-8 and has no BOM, such as one in "cp949".
Roster read_roster(const std::string& file, std::string_view bytes,
                   std::vector<std::string>& warnings, const std::string& encoding);

}  // namespace playproof
