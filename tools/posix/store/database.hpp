// One connection to an SQLite file. Every member throws CommandError.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace playproof {

class Database {
 public:
  using Value = std::variant<std::uint64_t, std::string_view>;
  struct Row {
    std::string_view text(int column) const;
    std::uint64_t number(int column) const;
    sqlite3_stmt* statement;
  };
  using TakeRow = std::function<bool(const Row&)>;  // False to stop.

  // The file must exist, so that its maker chooses who may read it.
  explicit Database(std::string path);

  void run_script(const char* statements);
  // `statement` must be a literal. `take` may not run the same one.
  void run(const char* statement, std::initializer_list<Value> values = {},
           const TakeRow& take = {});
  // Of the first row's first column.
  std::optional<std::string> text(const char* statement, std::initializer_list<Value> values = {});
  std::uint64_t number(const char* statement);

 private:
  void check(int result) const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> prepared_;
};

}  // namespace playproof
