#include "tests/support/season_process.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tools/posix/process/clock.hpp"

namespace playproof::test {

SeasonProcess::SeasonProcess() : began(now()) {
  key_of(100).save(path("ref.key"));
  key_of(1).save(path("a.key"));
  write("members.txt", cat("샘플 A ", key_of(1).public_key().text(), "\nSample B\n"));
  write_season({{-10, 3600}});
}

SeasonProcess::~SeasonProcess() {
  if (running_) run("kill -9 $(cat server.pid)");
}

void SeasonProcess::write_season(const std::vector<Dates>& events, int attempts) const {
  nlohmann::json season{{"name", "Winter"}, {"members", "members.txt"}};
  for (const Dates& dates : events) {
    season["events"].push_back({{"name", cat("Week ", season["events"].size() + 1)},
                                {"rules", "calc-1"},
                                {"attempts", attempts},
                                {"opens", format_time(began + dates.opens)},
                                {"closes", format_time(began + dates.closes)}});
  }
  // In one step, since the server may read it at any time.
  write("season.new", season.dump());
  std::rename(path("season.new").c_str(), path("season.json").c_str());
}

void SeasonProcess::launch_server(const std::string& flags) {
  ok(cat("rm -f server.*; (", server_command, "--listen 127.0.0.1:0 ", flags,
         " & echo $! >server.pid; wait $!; echo $? >server.status) >server.out 2>server.err &\n"
         "until [ -s server.pid ]; do sleep 0.001; done"));
  running_ = true;
}

bool SeasonProcess::is_serving() {
  if (!read("server.status").empty()) throw std::runtime_error(read("server.err"));
  const std::string out = read("server.out");
  if (std::ranges::count(out, '\n') < 2) return false;
  const Lines lines = lines_of(out);
  web = Address::parse(replaced(lines[0], "serving on ", ""));
  terminal = Address::parse(replaced(lines[1], "listening on ", ""));
  return true;
}

void SeasonProcess::start_server(const std::string& flags) {
  launch_server(flags);
  wait_until([&] { return is_serving(); }, "the server start");
}

void SeasonProcess::stop_server(const std::string& signal_name) {
  ok(cat("kill -", signal_name, " $(cat server.pid)"));
  await_exit(signal_name == "KILL" ? 137 : 0);
}

void SeasonProcess::await_exit(int status) {
  ok("timeout 60 sh -c 'until [ -s server.status ]; do sleep 0.002; done'");
  running_ = false;
  EXPECT_EQ(read("server.status"), cat(status, '\n')) << read("server.err");
}

void SeasonProcess::wait_for_news(const std::string& text) const {
  wait_until([&] { return read("server.err").find(text) != std::string::npos; }, text);
}

InvitationSecret SeasonProcess::invite(const std::string& arguments) const {
  const std::string link =
      ok("playproof season invite winter --json " + arguments).object()["link"];
  const JsonDocument secret(cat('"', link.substr(link.rfind('=') + 1), '"'));
  return secret.root().hex<InvitationSecret>();
}

std::string SeasonProcess::claim(const InvitationSecret& secret, std::uint64_t key_number) const {
  const auto answer = nlohmann::json::parse(
      ask(web, "POST", "/claim", write_claim(secret, key_of(100).public_key(), key_of(key_number)))
          .body);
  return answer.value("reason", answer.at("type").get<std::string>());
}

std::string SeasonProcess::log_name(int position) {
  return cat("logs/event-", cat(1000 + position).substr(1), ".jsonl");
}

nlohmann::json SeasonProcess::audit_log(int position) const {
  return run("playproof audit --json --referee ref.key.pub winter/" + log_name(position)).object();
}

SeasonProcess::Member::Member(std::uint64_t key_number, const std::string& name,
                              const Registry& games)
    : key(key_of(key_number)), seat(games, key, name, key_of(100).public_key()) {}

std::string SeasonProcess::Member::join(const Address& server, const std::string& from,
                                        std::string_view headers) {
  seat.reconnected();
  try {
    socket.emplace(server, from, headers).converse(seat);
    socket->send(seat.join());
    next = socket->converse(seat);
    if (next != RemoteSeat::Next::kSaveStart) return "";
    socket->send(seat.ready());
    next = socket->converse(seat);
    return "";
  } catch (const TurnedAway& turned_away) {
    return turned_away.reason;
  }
}

void SeasonProcess::Member::move() {
  socket.value().send(seat.move(legal_moves(seat.view()).front()));
  next = socket.value().converse(seat);
}

void SeasonProcess::Member::finish() {
  while (next == RemoteSeat::Next::kMove) move();
}

}  // namespace playproof::test
