#include "tests/support/referee.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"

namespace playproof::test {
namespace {

constexpr std::string_view kReferee = "playproof referee event.json --key ref.key --out log ";

}  // namespace

RefereeProcess::RefereeProcess() {
  key_of(100).save(path("ref.key"));
  key_of(1).save(path("a.key"));
  key_of(2).save(path("b.key"));
  write("players.txt", cat("샘플 A ", key_of(1).public_key().text(), "\nSample B ",
                           key_of(2).public_key().text(), '\n'));
  write_event();
}

RefereeProcess::~RefereeProcess() {
  if (running_) run("kill -9 $(cat referee.pid)");
}

void RefereeProcess::write_event(const std::string& more, const std::string& rules_name) const {
  write("event.json", cat(R"({"name": "Weekly", "rules": ")", rules_name, '"',
                          more.empty() ? "" : ", ", more, '}'));
}

void RefereeProcess::start_referee(const std::string& flags, const std::string& before) {
  ok(cat(
      "rm -f referee.*; (", before, kReferee, "--listen 127.0.0.1:0 ", flags,
      " & echo $! >referee.pid; wait $!; echo $? >referee.status) >referee.out 2>referee.err &"));
  wait_until(
      [&] {
        return (read("referee.out").ends_with('\n') && !read("referee.pid").empty()) ||
               !read("referee.status").empty();
      },
      "the referee listen");
  const std::string line = read("referee.out");
  if (!line.starts_with("listening on ")) throw std::runtime_error(read("referee.err"));
  running_ = true;
  address = Address::parse(std::string(trim(line).substr(line.rfind(' ') + 1)));
}

void RefereeProcess::stop_referee(const std::string& signal_name) {
  ok(cat("kill -", signal_name, " $(cat referee.pid)"));
  wait_until([&] { return !read("referee.status").empty(); }, "the referee stop");
  running_ = false;
  EXPECT_EQ(read("referee.status"), signal_name == "KILL" ? "137\n" : "0\n") << read("referee.err");
}

nlohmann::json RefereeProcess::close_and_audit(const std::string& flags) {
  if (running_) stop_referee();
  ok(cat(kReferee, "--close"));
  return run("playproof audit log --json --referee ref.key.pub " + flags).object();
}

std::string RefereeProcess::connect(const std::string& through) const {
  return cat("playproof play --connect ", through.empty() ? address.text() : through,
             " --referee ref.key.pub ");
}

RefereeProcess::Client::Client(const Address& address, std::uint64_t key_number)
    : key(key_of(key_number)),
      seat(builtin_games(), key, "Sample", key_of(100).public_key()),
      socket(address, key_of(100).public_key()) {
  socket.converse(seat);
}

void RefereeProcess::Client::begin() {
  socket.send(seat.join());
  socket.converse(seat);
  socket.send(seat.ready());
  socket.converse(seat);
}

std::string RefereeProcess::Client::refusal() {
  return nlohmann::json::parse(socket.receive()).value("reason", "none");
}

}  // namespace playproof::test
