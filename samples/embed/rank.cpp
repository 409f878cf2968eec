// Checks and ranks the codes in a thread: rank-thread < samples/thread.txt
#include <iostream>
#include <iterator>
#include <playproof/scan.hpp>

int main() {
  playproof::Scan scan(playproof::builtin_games());
  scan.read("thread", std::string(std::istreambuf_iterator(std::cin), {}));

  for (const auto& warning : scan.take_warnings()) std::cerr << warning << '\n';
  for (const auto& item : scan.take_items())
    std::cout << item.source << ": " << to_string(item.report.verdict) << '\n';
  for (const auto& board : scan.boards()) {
    std::cout << '\n' << board.title << '\n';
    for (const auto& row : board.rows)
      std::cout << row.rank << ". " << row.name << ' ' << playproof::format_score(row.score)
                << '\n';
    std::cout << board.caveat << '\n';
  }
}
